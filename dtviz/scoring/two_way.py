"""Scores of splits into two branches, however the first branch was chosen."""

from dataclasses import dataclass

import numpy as np

from dtviz.arrays import Bools, Floats, Ints
from dtviz.scoring.contenders import least_share
from dtviz.scoring.groups import Groups
from dtviz.scoring.impurity import information
from dtviz.scoring.splits import UNDECIDED
from dtviz.scoring.totals import TIE


@dataclass(frozen=True)
class TwoWay:
    """One item per candidate."""

    gain: Floats
    large_enough: Bools
    _weights: tuple[Floats, Floats]
    _missing_first: Bools | None = None

    def split_info(self, places: Ints) -> Floats:
        """Rows that neither branch holds, the missing ones, count as a third outcome."""
        first, second = (weights[places] for weights in self._weights)
        return -(information(first) + information(second) + information(1 - first - second))

    def missing(self, places: Ints, incomplete: Bools) -> Ints | int:
        """The branch of the missing values, where one was chosen."""
        if self._missing_first is None:
            return UNDECIDED
        return np.where(incomplete, ~self._missing_first[places], UNDECIDED)


def score_two_way(
    groups: Groups, segments: Ints, lengths: Ints, first: Floats, least: Floats | float
) -> TwoWay:
    """`first` has the known sums of the first branch: `lengths` candidates for each segment.

    Each branch needs `least` rows.
    """
    batch = groups.batch
    bar = np.repeat(least_share(groups, segments, least), lengths)
    best_side = batch.settings.missing_rule == "best-side" and groups.incomplete.any()
    parent = (groups.whole if best_side else groups.known).take(segments, axis=1)
    cost = np.repeat(batch.cost(parent), lengths)
    both = np.repeat(parent, lengths, axis=1)

    def score(one: Floats) -> TwoWay:
        other = both - one
        gain = cost - batch.cost(one)
        gain -= batch.cost(other)
        large = np.minimum(one[batch.size_row], other[batch.size_row]) >= bar
        return TwoWay(gain, large, (one[0], other[0]))

    last = score(first)
    if not best_side:
        return last
    gaps = parent - groups.known.take(segments, axis=1)
    lead = score(first + np.repeat(gaps, lengths, axis=1))
    better = lead.large_enough & ((lead.gain > last.gain + TIE) | ~last.large_enough)
    weight = np.where(better, lead._weights[0], last._weights[0])
    gain = np.where(better, lead.gain, last.gain)
    return TwoWay(gain, last.large_enough | better, (weight, 1 - weight), better)
