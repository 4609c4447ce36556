"""A table's cells before they are typed, whatever format they came from."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import is_
from typing import TypeAlias

import numpy as np

from dtviz.arrays import Array, Bools, Floats, Ints
from dtviz.table.model import Kind, Note
from dtviz.table.notation import NUMBERS, Scale
from dtviz.table.spelling import clean

UNNAMED = "#"
"""The name given to a first column that has none."""


@dataclass(frozen=True, eq=False)
class Texts:
    """A column as its distinct texts, so that typing costs per value and not per row.

    The empty text is a missing value. Every text occurs, unless the source declared its categories.
    """

    name: str
    texts: Sequence[str]
    codes: Ints
    declared: Kind | None = None
    _readings: dict[Scale, Floats] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, name: str, cells: Iterable[str]) -> "Texts":
        seen: dict[str, int] = {}
        codes = np.array([seen.setdefault(cell, len(seen)) for cell in cells], np.intp)
        return cls(name, list(seen), codes).cleaned()

    def cleaned(self) -> "Texts":
        joined = "|".join(["", *self.texts, ""])
        plain = joined.isascii() and joined.isprintable() and "| " not in joined
        return self if plain and " |" not in joined else self.respelt(clean)

    def respelt(self, change: Callable[[str], str]) -> "Texts":
        """With each text changed. Texts that become equal merge."""
        texts = list(map(change, self.texts))
        if all(map(is_, texts, self.texts)):
            return self
        seen: dict[str, int] = {}
        places = np.array([seen.setdefault(text, len(seen)) for text in texts], np.intp)
        return replace(self, texts=list(seen), codes=places[self.codes])

    def take(self, rows: Ints) -> "Texts":
        codes = self.codes[rows]
        if self.declared:
            return replace(self, codes=codes)
        used = np.bincount(codes, minlength=len(self.texts)) > 0
        texts = [text for text, kept in zip(self.texts, used.tolist(), strict=True) if kept]
        return replace(self, texts=texts, codes=(np.cumsum(used) - 1)[codes])

    def without(self, marks: Collection[str]) -> "Texts":
        if not any(mark in self.texts for mark in marks):
            return self
        return self.respelt(lambda text: "" if text in marks else text)

    def spelt(self) -> "Texts":
        return self

    def cells(self) -> list[str]:
        return np.array(self.texts, object)[self.codes].tolist()

    def readings(self, scale: Scale) -> Floats:
        """Shape (texts, 2): each text in the scale's two notations."""
        if scale not in self._readings:
            self._readings[scale] = np.array(list(map(scale.read, self.texts))).reshape(-1, 2)
        return self._readings[scale]

    def rough(self, scale: Scale) -> Floats:
        """By text: one of its readings, for where it does not matter which."""
        return np.fmin(*self.readings(scale).T)

    def readable(self, scale: Scale) -> Bools:
        return ~np.isnan(self.rough(scale))

    @cached_property
    def filled(self) -> Bools:
        """By text: whether it is a value."""
        return np.fromiter(map(bool, self.texts), bool, len(self.texts))

    @cached_property
    def tally(self) -> Ints:
        """By text: how many rows have it. A missing value counts for none."""
        return np.bincount(self.codes, minlength=len(self.texts)) * self.filled

    @property
    def blank(self) -> Bools:
        if self.filled.all():
            return np.zeros(len(self.codes), bool)
        return self.codes == self.filled.argmin()

    def first(self, chosen: Bools) -> tuple[int, str]:
        """The first row that has one of the chosen texts, and its text."""
        row = int(chosen[self.codes].argmax())
        return row, self.texts[self.codes[row]]


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column that arrived as numbers or dates. Its text is fetched only if it is needed."""

    name: str
    values: Array
    """Finite or NaN, in any numeric type."""
    fetch: Callable[[], Texts]
    notation: str = ""
    """The decimal mark that the cells showed."""
    marks: frozenset[str] = frozenset()
    """The words that stood for a missing value."""
    scale: Scale = NUMBERS

    def take(self, rows: Ints) -> "Numbers":
        return replace(self, values=self.values[rows], fetch=lambda: self.fetch().take(rows))

    def spelt(self) -> Texts:
        return self._texts

    @cached_property
    def _texts(self) -> Texts:
        column = replace(self.fetch(), name=self.name)
        return column.without({column.texts[code] for code in np.unique(column.codes[self.blank])})

    @property
    def blank(self) -> Bools:
        return np.isnan(self.values)


Column: TypeAlias = Texts | Numbers


@dataclass(frozen=True, eq=False)
class Grid:
    """Named columns, and what their source says about how to read them."""

    columns: dict[str, Column]
    rows: Ints
    """The number of each row in its source, for messages."""
    notes: list[Note] = field(default_factory=list)
    """Every stage of reading adds its decisions to this one list."""
    custom: str = "point"
    """The decimal mark that is usual in such a source."""
    marks: frozenset[str] = frozenset()
    """Words that the source is known to write for a missing value."""
    index: str | None = None
    """The column that the source itself holds as row labels."""
    target_last: bool = False
    """Whether the format puts the target in the last column."""
    lines: Callable[[], Sequence[str] | None] = lambda: None
    """Each row as a line of plain CSV, if the source has it so."""
    shown: dict[Scale, set[str]] = field(default_factory=dict)
    """The notations that the columns prove, once some column has needed them."""

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, rows: Ints) -> "Grid":
        columns = {name: column.take(rows) for name, column in self.columns.items()}
        return replace(self, columns=columns, rows=self.rows[rows], lines=lambda: None)

    def where(self, kept: Bools) -> "Grid":
        return self if kept.all() else self.take(np.flatnonzero(kept))

    def note(self, key: str, **facts: str | int) -> None:
        self.notes.append(Note(key, facts))

    def place(self, row: int, column: str) -> str:
        return f'Row {self.rows[row]}, column "{column}"'
