"""The candidates that an imported model has on a one-hot or an imputed column.

Here the groups are of one column, and their values are the levels of its `Coding`.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtviz.arrays import Bools, Floats, Ints
from dtviz.scoring.contenders import Contenders
from dtviz.scoring.groups import Groups
from dtviz.scoring.splits import UNDECIDED, Splits, by_sides
from dtviz.scoring.thresholds import thresholds
from dtviz.scoring.two_way import score_two_way
from dtviz.table.model import Attribute, Coding


def one_against_rest(groups: Groups) -> Iterator[Contenders]:
    """One place for each group. Two levels alone at a node give one test, not two."""
    segments, lengths = np.arange(len(groups.nodes)), np.diff(groups.starts)
    (_, coding), gaps = _column(groups), _has_gaps(groups)
    scores = score_two_way(groups, segments, lengths, groups.own, groups.batch.settings.least_side)
    level = _value(groups, groups.code(np.arange(groups.starts[-1])))
    exists = (level >= 0) & np.repeat(lengths > 1, lengths)
    pairs = groups.starts[:-1][lengths == 2]
    exists[pairs + 1] &= ~exists[pairs]

    def splits(places: Ints, owners: Ints) -> Splits:
        second = np.array(coding.levels) != level[places, None]
        missing = np.where(gaps[owners], coding.fill != level[places], UNDECIDED)
        return by_sides(groups.columns[0], second, missing, ordered=False)

    yield scores.contenders(groups, segments, groups.starts, exists, splits)


def imputed_thresholds(groups: Groups) -> Iterator[Contenders]:
    """The missing values go where the value that replaces them does."""
    (attribute, coding), gaps = _column(groups), _has_gaps(groups)
    [contenders] = thresholds(groups)

    def splits(places: Ints, owners: Ints) -> Splits:
        cuts = contenders.splits(places, owners)
        low = _value(groups, cuts.below)
        missing = np.where(gaps[owners], low < np.array(coding.fill), UNDECIDED)
        if not attribute.categorical:
            return replace(cuts, missing=missing)
        second = np.array(coding.levels) > low[:, None]
        return by_sides(groups.columns[0], second, missing, ordered=True)

    yield replace(contenders, splits=splits)


def _column(groups: Groups) -> tuple[Attribute, Coding]:
    attribute = groups.batch.sample.table.schema.attributes[groups.columns[0]]
    assert attribute.coding
    return attribute, attribute.coding


def _value(groups: Groups, codes: Ints) -> Floats:
    return groups.batch.sample.ranking.value(groups.columns[:1], codes)


def _has_gaps(groups: Groups) -> Bools:
    """Per segment, whether a value was missing before it was replaced."""
    flow, x = groups.batch.flow, groups.batch.sample.table.x
    return np.logical_or.reduceat(np.isnan(x[groups.columns[0]].take(flow.rows)), flow.starts[:-1])
