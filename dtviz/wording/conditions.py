"""Values, conditions and tests in words. Trees, charts, rules and sheets all use these."""

import re
from math import isnan

from dtviz.scoring.splits import Shape
from dtviz.table.model import Attribute, Kind
from dtviz.trace.condition import Condition
from dtviz.trace.split import Split
from dtviz.wording.language import Language


def value_text(language: Language, attribute: Attribute, value: float) -> str:
    """A cell of the table: a category as typed, a number in full, a date, or "?"."""
    if isnan(value):
        return "?"
    if attribute.categorical:
        return attribute.values[int(value)]
    return language.date(value) if attribute.kind is Kind.DATE else language.number(float(value))


def branch_text(language: Language, condition: Condition) -> str:
    """The label of an edge, without the attribute's name: "Sunny", "≤ 77,5", "{A, B}"."""
    if not condition.known:
        return language.text("conditions.missing")
    if excluded := _excluded(condition):
        text = excluded
    elif condition.values is not None:
        text = _set(condition.values)
    else:
        bounds = [f"{sign} {bound}" for sign, bound in _bounds(language, condition)]
        text = language.series(bounds) or language.text("conditions.known")
    return language.text("conditions.or_missing", text=text) if condition.missing else text


def condition_text(language: Language, condition: Condition) -> str:
    """ "Outlook = Sunny", "70 < Humidity ≤ 77,5", "Car ∈ {A, B}"."""
    name, values, bounds = condition.attribute.name, condition.values, _bounds(language, condition)
    if not condition.known:
        return language.text("conditions.is_missing", name=name)
    if excluded := _excluded(condition):
        text = f"{name} {excluded}"
    elif values is not None:
        sign = "∈ " if len(values) != 1 else "" if _is_comparison(values[0]) else "= "
        text = f"{name} {sign}{_set(values)}"
    elif len(bounds) == 2:
        text = f"{bounds[0][1]} {'≤' if condition.strict else '<'} {name} {' '.join(bounds[1])}"
    elif bounds:
        text = f"{name} {' '.join(bounds[0])}"
    else:
        text = language.text("conditions.is_known", name=name)
    return language.text("conditions.or_missing", text=text) if condition.missing else text


def split_text(language: Language, split: Split) -> str:
    """A test by its name: the attribute if every value has a branch, else its first condition."""
    if split.shape is Shape.MULTIWAY:
        return split.attribute.name
    return condition_text(language, split.conditions[0])


def _excluded(condition: Condition) -> str:
    """The rest of a one-hot column, as "≠ red". Of two values, the other one reads better."""
    attribute = condition.attribute
    if not condition.unseen or attribute.kind is not Kind.NOMINAL or len(attribute.values) < 3:
        return ""
    taken = set(condition.values or attribute.values)
    others = tuple(value for value in attribute.values if value not in taken)
    return f"{'≠' if len(others) == 1 else '∉'} {_set(others)}" if others else ""


def _is_comparison(value: str) -> bool:
    """A category such as "> 60" or "<=30" reads best straight after its attribute."""
    return bool(re.fullmatch(r"(?:[<>]=?|[≤≥]) ?[-+]?\d[^<>]*", value))


def _set(values: tuple[str, ...]) -> str:
    separator = "; " if any("," in value for value in values) else ", "
    return values[0] if len(values) == 1 else "{" + separator.join(values) + "}"


def _bounds(language: Language, condition: Condition) -> list[tuple[str, str]]:
    signs = ("≥", "<") if condition.strict else (">", "≤")
    return [
        (sign, value_text(language, condition.attribute, bound))
        for sign, bound in zip(signs, (condition.low, condition.high), strict=True)
        if bound is not None
    ]
