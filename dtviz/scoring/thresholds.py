"""Candidates that cut an ordered attribute between two neighbouring values."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtviz.arrays import Bools, Floats, Ints, runs
from dtviz.scoring.contenders import Contenders
from dtviz.scoring.groups import Groups
from dtviz.scoring.sample import Sample
from dtviz.scoring.splits import Shape, Splits
from dtviz.scoring.two_way import score_two_way
from dtviz.table.model import Coding

_WEKA_GAP = 1e-5
_SKLEARN_GAP = np.float32(1e-7)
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
    sample, settings = groups.batch.sample, groups.batch.settings
    cuts = np.ones(groups.starts[-1], dtype=bool)
    if settings.cuts == "boundary":
        classes = groups.batch.by_class(groups.own) > 0
        cuts[:-1] = np.count_nonzero(classes[:, 1:] | classes[:, :-1], axis=0) > 1
    if settings.weka or sample.coded:
        inner = runs(groups.starts[:-1], np.maximum(groups.values - 1, 0))
        columns = np.repeat(groups.columns, np.maximum(groups.values - 1, 0))
        below = sample.ranking.value(columns, groups.code(inner))
        above = sample.ranking.value(columns, groups.code(inner, following=True))
        cuts[inner] &= _apart(sample, columns, below, above)
    lasts = groups.starts[1:] - 1
    if groups.incomplete.any():
        before_missing = lasts[groups.incomplete & (groups.values > 0)] - 1
        cuts[before_missing] = settings.missing_rule == "best-side"
    cuts[lasts] = False
    return cuts


def _apart(sample: Sample, columns: Ints, below: Floats, above: Floats) -> Bools:
    """J48 and scikit-learn do not cut between values that are too close."""
    if not sample.coded:
        return below + _WEKA_GAP < above
    codings = [attribute.coding or Coding() for attribute in sample.table.schema.attributes]
    scale = np.array([coding.scale for coding in codings]).take(columns)
    offset = np.array([coding.offset for coding in codings]).take(columns)
    low, high = ((values * scale + offset).astype(np.float32) for values in (below, above))
    return low + _SKLEARN_GAP < high
