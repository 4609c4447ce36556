"""A typed table, as every later stage sees it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np

from dtviz.arrays import Array, Floats, Ints

EXAM_ROWS = 100
UNSEEN = -1
"""The code of a category that the training table did not have."""
_PYTHON_TYPES: dict[str, Callable[[str], object]] = {
    "integer": int,
    "floating": float,
    "boolean": "True".__eq__,
}


class Kind(StrEnum):
    NOMINAL = "nominal"
    ORDINAL = "ordinal"
    NUMERIC = "numeric"
    DATE = "date"
    """Held as days since 1970-01-01."""


@dataclass(frozen=True)
class Coding:
    """How an imported model sees a column. This settles which tests it can make."""

    levels: tuple[int, ...] = ()
    """Per category. Those of one level cannot be parted.

    A nominal level is tested against all the others, unless it is -1. An ordinal one is the last
    code that has it.
    """
    fill: float | None = None
    """The number or the level that a missing value is taken for."""
    scale: float = 1.0
    offset: float = 0.0
    """A number x is seen as scale·x + offset, in single precision."""


@dataclass(frozen=True)
class Attribute:
    """A column. Its categories stand as typed, in declared order or else as first seen."""

    name: str
    kind: Kind
    values: tuple[str, ...] = ()
    codes: tuple[tuple[str, str], ...] = ()
    """Pairs of a code in the file and the name under which it stands in `values`."""
    exact: bool = False
    """Whether other spellings of a category are other categories."""
    notation: str = ""
    """As the table showed it, if it did: point or comma for numbers, dmy or mdy for dates."""
    python_type: str = ""
    """For a DataFrame's target whose classes are no texts: "integer", "floating" or "boolean"."""
    coding: Coding | None = None

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Attribute":
        """The inverse of `dataclasses.asdict`."""
        codes = tuple((code, name) for code, name in saved.get("codes", ()))
        kind, values = Kind(saved["kind"]), tuple(saved["values"])
        typed: dict[str, Any] = {"kind": kind, "values": values, "codes": codes}
        if coding := saved.get("coding"):
            typed["coding"] = Coding(**{**coding, "levels": tuple(coding["levels"])})
        return cls(**{**saved, **typed})

    @property
    def categorical(self) -> bool:
        return self.kind in (Kind.NOMINAL, Kind.ORDINAL)


@dataclass(frozen=True)
class Schema:
    """All that is needed to read further rows the way the training rows were read."""

    attributes: tuple[Attribute, ...]
    target: Attribute
    identifier: str | None = None
    """The column that labels the rows."""
    missing: tuple[str, ...] = ()
    """What marks a missing value in every column, besides a blank and "?"."""
    ignored: tuple[str, ...] = ()
    """The columns that the user, or the user's pipeline, left out."""

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Schema":
        """The inverse of `dataclasses.asdict`."""
        return cls(
            tuple(map(Attribute.from_json, saved["attributes"])),
            Attribute.from_json(saved["target"]),
            saved.get("identifier"),
            tuple(saved.get("missing", ())),
            tuple(saved.get("ignored", ())),
        )

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.values

    @property
    def labels(self) -> Array:
        """The classes as they were given: numbers or booleans from a DataFrame, else texts."""
        if kind := self.target.python_type:
            return np.array(list(map(_PYTHON_TYPES[kind], self.classes)))
        return np.array(self.classes, dtype=object)

    @property
    def regression(self) -> bool:
        return not self.target.categorical


@dataclass(frozen=True)
class Note:
    """One assumption made in reading. `key` names its sentence in the `notes` catalogue."""

    key: str
    facts: Mapping[str, str | int] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Table:
    """Rows as numbers: a category is its index in `Attribute.values`, a missing value is NaN."""

    schema: Schema
    x: Floats
    """Shape (attributes, rows), C-contiguous."""
    y: Floats
    """One target per row. Only rows to classify may lack it."""
    counts: Ints | None = None
    """In a count table, how many rows each line stands for: 1 or more."""
    weights: Floats | None = None
    """Positive row weights. They enter scores, but not limits on size."""
    folds: Ints | None = None
    """Given cross-validation folds, numbered from 0."""
    labels: Sequence[str] | None = None
    """What to call each row, where that is not its position counted from 1."""
    unseen: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """The text behind each `UNSEEN` code, by (attribute, row)."""
    source: str = ""
    """The file's name without its folder; empty for a DataFrame."""
    notes: tuple[Note, ...] = ()
    unlabelled: Floats | None = None
    """The `x` of the training rows that were left out for lack of a target.

    A category that only they have is `UNSEEN`.
    """
    population: "Table | None" = None
    """The table from which these rows were drawn, as for one tree of a forest."""

    def __len__(self) -> int:
        return len(self.y)

    @property
    def exam_sized(self) -> bool:
        return len(self) <= EXAM_ROWS

    def label(self, row: int) -> str:
        return str(row + 1) if self.labels is None else self.labels[row]

    def take(self, rows: Ints) -> "Table":
        """The given rows, which keep their labels."""
        place = {int(row): index for index, row in enumerate(rows)} if self.unseen else {}
        return Table(
            self.schema,
            np.take(self.x, rows, axis=1),
            self.y[rows],
            counts=None if self.counts is None else self.counts[rows],
            weights=None if self.weights is None else self.weights[rows],
            folds=None if self.folds is None else self.folds[rows],
            labels=[self.label(row) for row in rows.tolist()],
            unseen={(a, place[row]): s for (a, row), s in self.unseen.items() if row in place},
            source=self.source,
            notes=self.notes,
            unlabelled=self.unlabelled,
        )
