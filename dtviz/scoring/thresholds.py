"""Candidates that cut an ordered attribute between two neighbouring values."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtviz.arrays import Bools, Floats, Ints, runs
from dtviz.scoring.contenders import Contenders
from dtviz.scoring.groups import Groups
from dtviz.scoring.splits import Shape, Splits
from dtviz.scoring.two_way import score_two_way

_WEKA_GAP = 1e-5
_WEKA_LARGEST_MINIMUM = 25


def thresholds(groups: Groups) -> Iterator[Contenders]:
    """One place after each group."""
    segments, lengths = np.arange(len(groups.nodes)), np.diff(groups.starts)
    scores = score_two_way(groups, segments, lengths, groups.upto, _least_rows(groups))

    def splits(places: Ints, owners: Ints) -> Splits:
        above = groups.code(places, following=True)
        presence = above == groups.batch.sample.ranking.missing
        return Splits.make(
            len(places),
            groups.columns[owners],
            np.where(presence, Shape.PRESENCE, Shape.THRESHOLD),
            below=groups.code(places),
            above=above,
            missing=scores.missing(places, groups.incomplete[owners]),
        )

    contenders = scores.contenders(groups, segments, groups.starts, _cuts(groups), splits)
    if groups.batch.settings.weka:
        tried = np.add.reduceat(contenders.admissible, groups.starts[:-1])
        penalty = np.log2(np.maximum(tried, 1)) / groups.batch.totals.weight[groups.nodes]
        contenders = replace(contenders, penalty=penalty)
    yield contenders


def _least_rows(groups: Groups) -> Floats | float:
    """J48 asks each side for a tenth of the known rows per class, up to 25."""
    batch = groups.batch
    least = batch.settings.least_side
    if not batch.settings.weka:
        return least
    known = groups.known[batch.size_row] * batch.totals.size[groups.nodes]
    scaled = 0.1 * known / len(batch.sample.table.schema.classes)
    return np.where(scaled <= least, least, np.minimum(scaled, _WEKA_LARGEST_MINIMUM))


def _cuts(groups: Groups) -> Bools:
    """Which groups have a cut after them."""
    settings = groups.batch.settings
    cuts = np.ones(groups.starts[-1], dtype=bool)
    if settings.cuts == "boundary":
        classes = groups.batch.by_class(groups.own) > 0
        cuts[:-1] = np.count_nonzero(classes[:, 1:] | classes[:, :-1], axis=0) > 1
    if settings.weka:
        inner = runs(groups.starts[:-1], np.maximum(groups.values - 1, 0))
        columns = np.repeat(groups.columns, np.maximum(groups.values - 1, 0))
        ranking = groups.batch.sample.ranking
        below = ranking.value(columns, groups.code(inner))
        above = ranking.value(columns, groups.code(inner, following=True))
        cuts[inner] &= below + _WEKA_GAP < above
    lasts = groups.starts[1:] - 1
    before_missing = lasts[groups.incomplete & (groups.values > 0)] - 1
    cuts[before_missing] = settings.missing_rule == "best-side"
    cuts[lasts] = False
    return cuts
