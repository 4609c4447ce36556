"""Many tests at once, in arrays, and the branch that each gives a value."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from dtviz.arrays import Array, Bools, Code, Floats, Ints, offsets, runs
from dtviz.table.model import UNSEEN, Attribute, Schema

NO_BRANCH = -1
"""A category that no branch takes."""
UNDECIDED = -2
"""A missing value that the test itself does not place."""


class Shape(Code):
    LEAF = 0
    THRESHOLD = 1
    """Two branches, the low values first. An ordinal attribute is cut on its codes."""
    SUBSET = 2
    MULTIWAY = 3
    PRESENCE = 4
    """Known values against missing ones."""


@dataclass(frozen=True)
class Splits:
    """One item per test. Subsets keep their categories in a pool that all items share."""

    column: Ints
    shape: Ints
    threshold: Floats
    below: Ints
    above: Ints
    """The codes on either side of a cut. Only a test that is used or read gets its threshold."""
    missing: Ints
    """The branch that scored best for the missing values, or `UNDECIDED`."""
    start: Ints
    length: Ints
    pool: Ints = field(default_factory=lambda: np.zeros(0, np.int32))
    """From `start`, `length` categories as 2·code + branch."""

    @classmethod
    def make(cls, count: int, column: Any = 0, shape: Any = Shape.LEAF, **given: Any) -> "Splits":
        """`count` tests. Each field is one value for all, or an array."""
        return cls(
            np.full(count, column, np.int32),
            np.full(count, shape, np.int8),
            np.full(count, given.get("threshold", np.nan)),
            np.full(count, given.get("below", 0), np.int32),
            np.full(count, given.get("above", 0), np.int32),
            np.full(count, given.get("missing", UNDECIDED), np.int32),
            np.full(count, given.get("start", 0), np.intp),
            np.full(count, given.get("length", 0), np.int32),
            np.asarray(given.get("pool", ()), np.int32),
        )

    @classmethod
    def join(cls, parts: list["Splits"]) -> "Splits":
        joined = cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))
        if len(joined.pool):
            shifts = offsets(np.array([len(part.pool) for part in parts]))[:-1]
            joined.start[:] += np.repeat(shifts, [len(part) for part in parts])
        return joined

    def __len__(self) -> int:
        return len(self.column)

    def __getitem__(self, items: Array) -> "Splits":
        taken = replace(self, **{item.name: getattr(self, item.name)[items] for item in _PER_TEST})
        if not len(self.pool):
            return taken
        pool = self.pool[runs(taken.start, taken.length)]
        return replace(taken, start=offsets(taken.length)[:-1], pool=pool)

    def placed(self, items: Ints, count: int) -> "Splits":
        """`count` leaves, with these tests at the given items."""
        every = Splits.make(count, pool=self.pool)
        for item in _PER_TEST:
            getattr(every, item.name)[items] = getattr(self, item.name)
        return every

    def order(self, places: Ints | None = None) -> Ints:
        """Who wins a tie: the earlier column (or place of it), then two branches over many."""
        column = self.column if places is None else places[self.column]
        return 2 * column + (self.shape == Shape.MULTIWAY)

    def arity(self, schema: Schema) -> Ints:
        values = np.array([len(attribute.values) for attribute in schema.attributes] or [0])
        two_way = np.where(self.shape == Shape.LEAF, 0, 2)
        return np.where(self.shape == Shape.MULTIWAY, values[self.column], two_way)


_PER_TEST = fields(Splits)[:-1]


def by_sides(column: int, second: Bools, missing: Ints, *, ordered: bool) -> Splits:
    """Tests on one column. `second[test, code]` tells which categories take the second branch.

    Where they all go one way, the test parts them from the missing values.
    """
    count, width = second.shape
    firsts = width - second.sum(axis=1)
    presence = (firsts == 0) | (firsts == width)
    cut = ~presence & ordered & (second[:, 1:] >= second[:, :-1]).all(axis=1)
    subset = ~presence & ~cut
    return Splits.make(
        count,
        column,
        np.select([presence, cut], [Shape.PRESENCE, Shape.THRESHOLD], Shape.SUBSET),
        threshold=np.where(cut, firsts - 0.5, np.nan),
        missing=np.where(presence, 1, missing),
        start=offsets(subset * width)[:-1],
        length=subset * width,
        pool=(2 * np.arange(width) + second[subset]).ravel(),
    )


@dataclass(frozen=True)
class Switch:
    """Applies tests to values. Growth, prediction and explanation all come through here."""

    splits: Splits
    attributes: tuple[Attribute, ...]
    strict: bool
    unseen: Ints | None = None
    """Per test, the branch of a category that the table did not have. By default there is none."""

    def branches(self, tests: Ints, values: Floats) -> Ints:
        """The branch that test `tests[i]` gives `values[i]`, or `NO_BRANCH` or `UNDECIDED`."""
        exceeds = np.greater_equal if self.strict else np.greater
        # A test without a threshold holds NaN, and so starts from branch 0.
        branches = exceeds(values, self.splits.threshold.take(tests, mode="wrap")).astype(np.intp)
        gaps = np.isnan(values)
        if self._categorical:
            table, starts = self._lookup
            start = starts[tests]
            coded = np.flatnonzero((start >= 0) & ~gaps)
            branches[coded] = table[start[coded] + values[coded].astype(np.intp) - UNSEEN]
        if gaps.any():
            places = np.flatnonzero(gaps)
            branches[places] = self.splits.missing.take(tests.take(places))
        return branches

    @cached_property
    def _categorical(self) -> bool:
        return any(attribute.values for attribute in self.attributes)

    @cached_property
    def _lookup(self) -> tuple[Ints, Ints]:
        """For each test on categories, a run with the branch of `UNSEEN` and of every code."""
        splits = self.splits
        widths = np.array([a.categorical * (len(a.values) + 1) for a in self.attributes] or [0])
        lengths = widths[splits.column] * (splits.shape != Shape.LEAF)
        starts = offsets(lengths)
        table = np.full(starts[-1], NO_BRANCH, dtype=np.int32)
        zero = starts[:-1] - UNSEEN

        presence = splits.shape == Shape.PRESENCE
        table[runs(starts[:-1][presence], lengths[presence])] = 0

        whole = np.flatnonzero((lengths > 0) & (splits.shape != Shape.SUBSET) & ~presence)
        owner = np.repeat(whole, lengths[whole] - 1)
        codes = runs(np.zeros_like(whole), lengths[whole] - 1)
        cut = splits.threshold[owner]
        table[zero[owner] + codes] = np.where(np.isnan(cut), codes, codes > cut)

        members = splits.pool[runs(splits.start, splits.length)]
        table[np.repeat(zero, splits.length) + (members >> 1)] = members & 1
        if self.unseen is not None:
            table[starts[:-1][lengths > 0]] = self.unseen[lengths > 0]
        return table, np.where(lengths > 0, starts[:-1], -1)
