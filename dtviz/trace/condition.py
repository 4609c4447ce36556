"""What the rows of a branch, or of a whole path, have in common."""

from collections.abc import Iterable
from dataclasses import dataclass

from dtviz.table.model import Attribute


@dataclass(frozen=True)
class Condition:
    """On categories it has `values`; on numbers `low`, `high` or both; on mere presence, none."""

    attribute: Attribute
    values: tuple[str, ...] | None = None
    low: float | None = None
    high: float | None = None
    strict: bool = False
    """The interval is low ≤ x < high rather than low < x ≤ high."""
    known: bool = True
    """Whether any known value satisfies it."""
    missing: bool = False
    """Whether it takes the missing values, having been chosen for those of the training rows."""
    unseen: bool = False
    """Whether it also takes the categories that the table did not have."""

    def __and__(self, other: "Condition") -> "Condition":
        values = self.values if other.values is None else other.values
        if values is not None and self.values is not None:
            values = tuple(value for value in values if value in self.values)
        return Condition(
            self.attribute,
            values,
            max((c.low for c in (self, other) if c.low is not None), default=None),
            min((c.high for c in (self, other) if c.high is not None), default=None),
            self.strict or other.strict,
            self.known and other.known,
            self.missing and other.missing,
            self.unseen and other.unseen,
        )


def merged(path: Iterable[Condition]) -> tuple[Condition, ...]:
    """One condition per attribute, in the order of first mention."""
    by_name: dict[str, Condition] = {}
    for condition in path:
        name = condition.attribute.name
        by_name[name] = by_name[name] & condition if name in by_name else condition
    return tuple(by_name.values())
