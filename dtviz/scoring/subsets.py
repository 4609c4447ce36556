"""Candidates that part the categories present at a node into two sets."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.scoring.contenders import Contenders
from dtviz.scoring.groups import Groups
from dtviz.scoring.splits import Shape, Splits
from dtviz.scoring.two_way import score_two_way

EXHAUSTIVE_VALUES = 12
"""Up to this many values every subset is tried; beyond, only the cuts of one ordering."""
_PLACES_AT_ONCE = 1 << 16


def subsets(groups: Groups) -> Iterator[Contenders]:
    """Segments with equally many values share their list of subsets, and go together."""
    for values in np.unique(groups.values[groups.values + groups.incomplete > 1]).tolist():
        alike = np.flatnonzero(groups.values == values)
        places = 1 << (values - 1) if values <= EXHAUSTIVE_VALUES else values
        step = max(1, _PLACES_AT_ONCE // places)
        for start in range(0, len(alike), step):
            yield _contenders(groups, alike[start : start + step], values)


def _contenders(groups: Groups, segments: Ints, values: int) -> Contenders:
    settings = groups.batch.settings
    members = groups.starts[segments, None] + np.arange(values)
    sums = groups.own.take(members, axis=1)
    if values <= EXHAUSTIVE_VALUES:
        first = (sums.reshape(-1, values) @ _membership(values).T).reshape(*sums.shape[:2], -1)
    else:
        order = np.argsort(_merit(groups, segments, sums), axis=1, kind="stable")
        first = np.take_along_axis(sums, order[None], axis=2).cumsum(axis=2)
    width = first.shape[2]
    lengths = np.full(len(segments), width)
    first = first.reshape(len(first), -1)
    scores = score_two_way(groups, segments, lengths, first, settings.least_side)
    # The last place holds every value: a split only when missing values take the other branch.
    exists = np.ones(first.shape[1], dtype=bool)
    exists[width - 1 :: width] = groups.incomplete[segments] & (
        settings.missing_rule == "best-side"
    )

    def splits(places: Ints, owners: Ints) -> Splits:
        run, choice = np.divmod(places, width)
        if values <= EXHAUSTIVE_VALUES:
            second = _membership(values)[choice] == 0
        else:
            second = np.argsort(order[run], axis=1) > choice[:, None]
        presence = choice == width - 1
        return Splits.make(
            len(places),
            groups.columns[owners],
            np.where(presence, Shape.PRESENCE, Shape.SUBSET),
            missing=scores.missing(places, groups.incomplete[owners]),
            start=np.arange(len(places)) * values,
            length=np.where(presence, 0, values),
            pool=(2 * groups.code(members[run]) + second).ravel(),
        )

    starts = np.arange(len(segments) + 1) * width
    admissible = exists & scores.large_enough
    return Contenders(
        groups, segments, starts, exists, admissible, scores.gain, scores.split_info, splits
    )


@cache
def _membership(values: int) -> Floats:
    """A row per subset, small ones first and none the complement of another, then the full set."""
    sets = [
        chosen
        for size in range(1, values // 2 + 1)
        for chosen in combinations(range(values), size)
        if 2 * size < values or chosen[0] == 0
    ]
    return np.array(
        [[value in s for value in range(values)] for s in [*sets, range(values)]], float
    )


def _merit(groups: Groups, segments: Ints, sums: Floats) -> Floats:
    """Each value's mean target, or its share of the node's most frequent class.

    For a mean or two classes, the best subset is a cut of this order (Breiman et al., 1984).
    """
    batch = groups.batch
    row = 1 + batch.totals.value[groups.nodes[segments]].argmax(axis=1)
    return np.round(sums[row, np.arange(len(segments))] / np.maximum(sums[0], 1e-30), 10)
