"""Candidates that part the categories present at a node into two sets.

The first branch takes the smaller set or, of two equal ones, that with the first category.
Ties go to the smallest such set, and then to the one that comes first in a dictionary.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from dtviz.arrays import Bools, Floats, Ints, offsets, runs
from dtviz.scoring.contenders import Contenders
from dtviz.scoring.groups import Groups
from dtviz.scoring.splits import Shape, Splits
from dtviz.scoring.two_way import score_two_way

EXHAUSTIVE_VALUES = 12
"""Up to this many values every subset is tried; beyond, only the cuts of one ordering."""
_PLACES_AT_ONCE = 1 << 16
_POSITION_BITS = 14
"""Enough for the most categories that a table may have."""


def subsets(groups: Groups) -> Iterator[Contenders]:
    """For a mean or two classes the best subset is a cut of the ordering (Breiman et al., 1984)."""
    ordering_suffices = groups.batch.totals.value.shape[1] <= 2 and not groups.incomplete.any()
    many = groups.values > (0 if groups.shortcuts and ordering_suffices else EXHAUSTIVE_VALUES)
    if many.any():
        yield _cuts_of_ordering(groups, many)
    for values in np.unique(
        groups.values[~many & (groups.values + groups.incomplete > 1)]
    ).tolist():
        alike = np.flatnonzero(groups.values == values)
        step = _PLACES_AT_ONCE >> (values - 1)
        for start in range(0, len(alike), step):
            yield _all_subsets(groups, alike[start : start + step], values)


def _all_subsets(groups: Groups, segments: Ints, values: int) -> Contenders:
    """The segments have equally many values, and so share their list of subsets."""
    membership = _membership(values)
    width = len(membership)
    sums = groups.own.take(groups.starts[segments, None] + np.arange(values), axis=1)
    first = (sums.reshape(-1, values) @ membership.T).reshape(len(sums), -1)
    lengths = np.full(len(segments), width)
    scores = score_two_way(groups, segments, lengths, first, groups.batch.settings.least_side)
    exists = np.ones(first.shape[1], dtype=bool)
    exists[width - 1 :: width] = _presence_counts(groups)[segments]

    def splits(places: Ints, owners: Ints) -> Splits:
        second = membership[places % width].ravel() == 0
        return _splits(groups, owners, second, scores.missing(places, groups.incomplete[owners]))

    return scores.contenders(groups, segments, offsets(lengths), exists, splits)


@cache
def _membership(values: int) -> Floats:
    """A row per subset in the order of ties, none the complement of another; then the full set."""
    sets = [
        chosen
        for size in range(1, values // 2 + 1)
        for chosen in combinations(range(values), size)
        if 2 * size < values or chosen[0] == 0
    ]
    return np.array([np.isin(range(values), chosen) for chosen in [*sets, range(values)]], float)


def _cuts_of_ordering(groups: Groups, wanted: Bools) -> Contenders:
    segments, lengths = np.arange(len(wanted)), np.diff(groups.starts)
    owner = np.repeat(segments, lengths)
    order = _ordering(groups, owner)
    first = groups.reordered(order).upto
    scores = score_two_way(groups, segments, lengths, first, groups.batch.settings.least_side)
    start, values = groups.starts[owner], groups.values[owner]
    size = np.arange(len(order)) - start + 1
    exists = wanted[owner] & (size < values + _presence_counts(groups)[owner])
    place_of = np.empty_like(order)
    place_of[order] = np.arange(len(order))
    holds_first = place_of[start] < start + size
    flip = (size < values) & (2 * size + ~holds_first > values)

    def splits(places: Ints, owners: Ints) -> Splits:
        count = groups.values[owners]
        second = place_of[runs(groups.starts[owners], count)] > np.repeat(places, count)
        missing = scores.missing(places, groups.incomplete[owners])
        missing = np.where(flip[places] & (missing >= 0), 1 - missing, missing)
        return _splits(groups, owners, second ^ np.repeat(flip[places], count), missing)

    # As binary numbers with the first value foremost, sets in dictionary order are descending.
    digits = np.where(values <= EXHAUSTIVE_VALUES, values, 0)
    number = np.cumsum(bits := (1 << digits) >> (order - start + 1))
    number -= (number - bits)[start]
    number = np.where(flip, (1 << digits) - 1 - number, number)
    rank = np.where(
        digits > 0, (np.minimum(size, values - size) << EXHAUSTIVE_VALUES) - number, size
    )
    contenders = scores.contenders(groups, segments, groups.starts, exists, splits)
    return replace(contenders, precedence=rank)


def _ordering(groups: Groups, owner: Ints) -> Ints:
    """By mean target, or by share of the first of two classes, or else of the most frequent one."""
    counts = groups.batch.totals.value
    row = counts.argmax(axis=1)[groups.nodes[owner]] * (counts.shape[1] > 2)
    merit = groups.batch.by_class(groups.own)[row, np.arange(len(owner))]
    merit /= np.maximum(groups.own[0], 1e-30)
    # One integer sort, of segment, merit to nine digits and position, is quicker than a lexsort.
    level = np.rint((merit / max(np.abs(merit).max(), 1) + 1) * 2**29).astype(np.int64)
    level[(groups.starts[1:] - 1)[groups.incomplete]] = 2**30 + 1
    start = groups.starts[owner]
    keys = np.sort((owner << 31 | level) << _POSITION_BITS | np.arange(len(owner)) - start)
    return start + (keys & ((1 << _POSITION_BITS) - 1))


def _presence_counts(groups: Groups) -> Bools:
    """Where the full set makes a split too, because missing values can take the other branch."""
    return groups.incomplete & (groups.batch.settings.missing_rule == "best-side")


def _splits(groups: Groups, owners: Ints, second: Bools, missing: Ints) -> Splits:
    """`second` tells, for each known value of each owner, whether it takes the second branch."""
    count = groups.values[owners]
    start = offsets(count)[:-1]
    presence = ~np.logical_or.reduceat(second, start)
    return Splits.make(
        len(owners),
        groups.columns[owners],
        np.where(presence, Shape.PRESENCE, Shape.SUBSET),
        missing=missing,
        start=start,
        length=np.where(presence, 0, count),
        pool=2 * groups.code(runs(groups.starts[owners], count)) + second,
    )
