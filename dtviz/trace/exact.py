"""Sets of training rows and their sums in exact fractions, from which formulas are built.

A number in the table stands for the shortest decimal that reads back as it: 0.1 is 1/10.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

import numpy as np

from dtviz.arrays import Array, Bools, Floats, Ints
from dtviz.scoring.sample import Sample


def exact(number: float) -> Fraction:
    return Fraction(repr(float(number)))


@dataclass(frozen=True)
class Tally:
    size: Fraction
    """Rows, fractions of rows included."""
    weight: Fraction
    counts: tuple[Fraction, ...] = ()
    """The weight of each class."""
    total: Fraction = Fraction(0)
    """Σwy of a numeric target."""
    squares: Fraction = Fraction(0)
    """Σwy²."""

    @property
    def mean(self) -> Fraction:
        return self.total / self.weight

    @property
    def variance(self) -> Fraction:
        return self.squares / self.weight - self.mean**2


class Ledger:
    """A table's weights and numeric target as integers over a common denominator."""

    def __init__(self, sample: Sample) -> None:
        self.sample, table = sample, sample.table
        self._sizes = np.ones(len(table), np.int64) if table.counts is None else table.counts
        self._weights, self._weight_unit = self._sizes, Fraction(1)
        if table.weights is not None:
            weights, self._weight_unit = _integers(table.weights)
            self._weights = weights * self._sizes.astype(object)

    @cached_property
    def _targets(self) -> tuple[Array, Fraction]:
        return _integers(self.sample.table.y)

    def tally(self, portions: Iterable[tuple[Fraction, Ints]]) -> Tally:
        size = weight = total = squares = Fraction(0)
        counts = [Fraction(0)] * len(self.sample.table.schema.classes)
        for fraction, rows in portions:
            weights, unit = self._weights[rows], fraction * self._weight_unit
            size += fraction * int(self._sizes[rows].sum())
            if counts:
                classes = self.sample.classes[rows]
                for c in np.unique(classes).tolist():
                    factor = unit * self.sample.class_weights[c]
                    counts[c] += factor * int(weights[classes == c].sum())
            else:
                y, y_unit = self._targets[0][rows], self._targets[1]
                products = y if weights.max() == weights.min() == 1 else weights.astype(object) * y
                weight += unit * int(weights.sum())
                total += unit * y_unit * products.sum()
                squares += unit * y_unit**2 * (products * y).sum()
        return Tally(size, sum(counts, weight), tuple(counts), total, squares)


def _integers(numbers: Floats) -> tuple[Array, Fraction]:
    distinct, index = np.unique(numbers, return_inverse=True)
    decimals = [Decimal(repr(number)) for number in distinct.tolist()]
    exponent = min(int(number.as_tuple().exponent) for number in decimals)
    integers = np.array([int(number.scaleb(-exponent)) for number in decimals], dtype=object)
    return integers[index], Fraction(10) ** exponent


@dataclass(frozen=True)
class RowSet:
    """Training rows, each whole or in a fraction."""

    ledger: Ledger
    portions: tuple[tuple[Fraction, Ints], ...]
    """Rows that are here in the same fraction. No portion is empty."""

    @cached_property
    def rows(self) -> Ints:
        """Positions in the table, ascending."""
        return np.sort(np.concatenate([np.zeros(0, np.intp), *(r for _, r in self.portions)]))

    @cached_property
    def fractions(self) -> dict[int, Fraction]:
        """The rows that are here only in part."""
        return {row: part for part, rows in self.portions if part != 1 for row in rows.tolist()}

    @cached_property
    def tally(self) -> Tally:
        return self.ledger.tally(self.portions)

    def __len__(self) -> int:
        return sum(len(rows) for _, rows in self.portions)

    def __add__(self, other: "RowSet") -> "RowSet":
        return RowSet(self.ledger, self.portions + other.portions)

    def __mul__(self, share: Fraction) -> "RowSet":
        return RowSet(self.ledger, tuple((share * f, rows) for f, rows in self.portions if share))

    def where(self, keep: Bools) -> "RowSet":
        """`keep` has one item for each of `rows`."""
        kept = ((f, rows[keep[np.searchsorted(self.rows, rows)]]) for f, rows in self.portions)
        return RowSet(self.ledger, tuple((f, rows) for f, rows in kept if len(rows)))


@dataclass(frozen=True)
class Partition:
    """How a test parts the rows of a node."""

    branches: tuple[RowSet, ...]
    """The rows that count in each branch when the test is scored."""
    known: RowSet
    """All of those together."""
    unknown: RowSet
    """The rows that lack the value and are left out of the score, to be spread in fractions."""
    placed: RowSet
    """The rows that lack the value and were put into a branch whole."""

    @cached_property
    def shares(self) -> tuple[Fraction, ...]:
        """Each branch's part of the known weight, and so of every unknown row."""
        known, equal = self.known.tally.weight, Fraction(1, len(self.branches))
        return tuple(branch.tally.weight / known if known else equal for branch in self.branches)

    @cached_property
    def children(self) -> tuple[RowSet, ...]:
        if not len(self.unknown):
            return self.branches
        pairs = zip(self.branches, self.shares, strict=True)
        return tuple(branch + self.unknown * share for branch, share in pairs)
