"""Scores of splits into two branches, however the first branch was chosen."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dtviz.arrays import Bools, Floats, Ints
from dtviz.scoring.contenders import Contenders, least_share
from dtviz.scoring.groups import Groups
from dtviz.scoring.impurity import centred_gain, information
from dtviz.scoring.splits import UNDECIDED, Splits
from dtviz.scoring.totals import TIE


@dataclass(frozen=True)
class TwoWay:
    """One item per candidate."""

    gain: Floats
    large_enough: Bools
    _first: Floats
    """The weight of the first branch."""
    _both: Floats | None = None
    """The weight of both branches, if that can be less than the node's."""
    _missing_first: Bools | None = None

    def split_info(self, places: Ints) -> Floats:
        """Rows that neither branch holds, the missing ones, count as a third outcome."""
        first = self._first[places]
        both = np.ones(len(first)) if self._both is None else self._both[places]
        return -(information(first) + information(both - first) + information(1 - both))

    def missing(self, places: Ints, incomplete: Bools) -> Ints:
        """The branch of the missing values, where one was chosen."""
        if self._missing_first is None:
            return np.full(len(places), UNDECIDED)
        return np.where(incomplete, ~self._missing_first[places], UNDECIDED)

    def contenders(
        self,
        groups: Groups,
        segments: Ints,
        starts: Ints,
        exists: Bools,
        splits: Callable[[Ints, Ints], Splits],
    ) -> Contenders:
        admissible = exists & self.large_enough
        return Contenders(
            groups, segments, starts, exists, admissible, self.gain, self.split_info, splits
        )


def score_two_way(
    groups: Groups, segments: Ints, lengths: Ints, first: Floats, least: Floats | float
) -> TwoWay:
    """`first` has the known sums of the first branch: `lengths` candidates for each segment.

    Each branch needs `least` rows.
    """
    batch = groups.batch
    unbound = batch.flow.fractions is None and np.max(least) <= 1
    bar = None if unbound else np.repeat(least_share(groups, segments, least), lengths)

    def large(size: Floats, other: Floats) -> Bools:
        """Without a limit that binds, any candidate is large enough: none has an empty branch."""
        return np.ones(len(size), bool) if bar is None else np.minimum(size, other) >= bar

    incomplete = groups.incomplete.any()
    if batch.centred and not incomplete:
        size = first[batch.size_row]
        enough = large(size, size if unbound else 1 - size)
        return TwoWay(centred_gain(batch.scored(first)), enough, first[0])

    best_side = incomplete and batch.settings.missing_rule == "best-side"
    parent = (groups.whole if best_side else groups.known).take(segments, axis=1)
    cost = np.repeat(batch.cost(parent), lengths)
    both = np.repeat(parent, lengths, axis=1)

    def score(one: Floats) -> TwoWay:
        other = both - one
        gain = cost - batch.cost(one)
        gain -= batch.cost(other)
        return TwoWay(gain, large(one[batch.size_row], other[batch.size_row]), one[0], both[0])

    last = score(first)
    if not best_side:
        return last
    gaps = parent - groups.known.take(segments, axis=1)
    lead = score(first + np.repeat(gaps, lengths, axis=1))
    better = lead.large_enough & ((lead.gain > last.gain + TIE) | ~last.large_enough)
    weight = np.where(better, lead._first, last._first)
    gain = np.where(better, lead.gain, last.gain)
    return TwoWay(gain, last.large_enough | better, weight, None, better)
