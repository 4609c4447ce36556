"""The kinds of array that the stages exchange, and arrays that hold many runs end to end."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]


def offsets(lengths: Ints) -> Ints:
    """Where each of several runs starts when they are laid end to end, and where the last ends."""
    starts = np.zeros(len(lengths) + 1, dtype=np.intp)
    np.cumsum(lengths, out=starts[1:])
    return starts


def runs(starts: Ints, lengths: Ints) -> Ints:
    """The concatenation of `range(start, start + length)` for each pair."""
    ends = offsets(lengths)
    return np.repeat(starts - ends[:-1], lengths) + np.arange(ends[-1])


def first_best(values: Floats, starts: Ints, tolerance: Floats) -> Ints:
    """In each non-empty run, the index of the first value within `tolerance` of the largest."""
    bar = np.maximum.reduceat(values, starts[:-1]) - tolerance
    good = np.flatnonzero(values >= np.repeat(bar, np.diff(starts)))
    return good if len(good) == len(bar) else good[np.searchsorted(good, starts[:-1])]
