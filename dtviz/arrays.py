"""The kinds of array that the stages exchange, and arrays that hold many runs end to end."""

from enum import EnumType, IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]


class _QuickToProbe(EnumType):
    """NumPy probes an operand's class for hooks. Python 3.11's enums take 6 µs to deny them."""

    __getattr__ = type.__getattribute__


class Code(IntEnum, metaclass=_QuickToProbe):
    """A named value that arrays hold as a small integer."""

    @property
    def key(self) -> str:
        """Its name in trace files and in the wording catalogues."""
        return self.name.lower()


def offsets(lengths: Ints) -> Ints:
    """Where each of several runs starts when they are laid end to end, and where the last ends."""
    starts = np.zeros(len(lengths) + 1, dtype=np.intp)
    lengths.cumsum(out=starts[1:])
    return starts


def runs(starts: Ints, lengths: Ints) -> Ints:
    """The concatenation of `range(start, start + length)` for each pair."""
    ends = offsets(lengths)
    return np.repeat(starts - ends[:-1], lengths) + np.arange(ends[-1])


def first_best(values: Floats, starts: Ints, tolerance: Floats, rank: Ints | None = None) -> Ints:
    """In each non-empty run, the index of the first value within `tolerance` of the largest.

    First is by position, or by the lowest `rank`.
    """
    bar = np.maximum.reduceat(values, starts[:-1]) - tolerance
    good = np.flatnonzero(values >= np.repeat(bar, starts[1:] - starts[:-1]))
    if len(good) == len(bar):
        return good
    firsts = np.searchsorted(good, starts)
    return good[
        firsts[:-1]
        if rank is None
        else first_best(-rank[good].astype(float), firsts, 0 * tolerance)
    ]


def sums_by(index: Ints, amounts: Floats, count: int) -> Floats:
    """The sum of the amounts at each index below `count`; in floats even when there are none."""
    return np.bincount(index, amounts, count).astype(float, copy=False)
