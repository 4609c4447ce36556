"""The parts of a condition that every language needs, before they are given its syntax."""

from datetime import datetime, timedelta

from dtviz.table.model import Attribute
from dtviz.trace.condition import Condition

_FLAGS = {"True": "1", "False": "0"}


def members(condition: Condition) -> tuple[bool, list[str]]:
    """Whether a value must be among some spellings or outside them, and those spellings."""
    attribute, taken = condition.attribute, set(condition.values or ())
    spellings = _spellings(attribute).items()
    return not condition.unseen, [s for s, v in spellings if (v in taken) != condition.unseen]


def _spellings(attribute: Attribute) -> dict[str, str]:
    """A category goes by its name and by its codes. Databases keep booleans as 1 and 0."""
    spellings = {value: value for value in attribute.values}
    if spellings.keys() <= _FLAGS.keys():
        spellings |= {_FLAGS[value]: value for value in attribute.values}
    return spellings | {code: name for code, name in attribute.codes if name in attribute.values}


def bounds(condition: Condition) -> list[tuple[str, float]]:
    signs = (">=", "<") if condition.strict else (">", "<=")
    pairs = zip(signs, (condition.low, condition.high), strict=True)
    return [(sign, bound) for sign, bound in pairs if bound is not None]


def moment(days: float) -> str:
    """In ISO form, to the millisecond: a number of days holds little more."""
    instant = datetime(1970, 1, 1) + timedelta(milliseconds=round(days * 86_400_000))
    return instant.isoformat(" ")
