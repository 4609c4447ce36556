"""Candidate splits in arrays: all those of some segments, and the ones picked from them."""

from collections.abc import Callable
from dataclasses import dataclass, fields

import numpy as np

from dtviz.arrays import Array, Bools, Floats, Ints, first_best
from dtviz.scoring.groups import Groups
from dtviz.scoring.splits import Splits
from dtviz.scoring.totals import TIE


@dataclass(frozen=True)
class Found:
    """Scored candidates, one item each."""

    splits: Splits
    node: Ints
    gain: Floats
    split_info: Floats
    """Zero unless the criterion is the gain ratio."""
    admissible: Bools
    penalty: Floats
    """J48's charge for having tried many thresholds."""

    def __len__(self) -> int:
        return len(self.node)

    def __getitem__(self, items: Array) -> "Found":
        return Found(*(getattr(self, item.name)[items] for item in fields(self)))

    @classmethod
    def join(cls, parts: list["Found"]) -> "Found":
        empty = np.zeros(0)
        parts = parts or [cls(Splits.make(0), empty.astype(int), empty, empty, empty > 0, empty)]
        arrays = (np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)[1:])
        return cls(Splits.join([part.splits for part in parts]), *arrays)

    def score(self, criterion: str) -> Floats:
        """What selection maximises."""
        gain = self.gain - self.penalty
        return ratio(gain, self.split_info) if criterion == "gain-ratio" else gain


def ratio(gain: Floats, split_info: Floats) -> Floats:
    return np.divide(gain, split_info, out=np.zeros_like(gain), where=split_info > TIE)


@dataclass(frozen=True)
class Contenders:
    """A non-empty run of places for each of `segments`. Not every place holds a candidate."""

    groups: Groups
    segments: Ints
    starts: Ints
    exists: Bools
    admissible: Bools
    gain: Floats
    """In shares of the node, as the sums are."""
    split_info: Callable[[Ints], Floats]
    splits: Callable[[Ints, Ints], Splits]
    """The tests at the given places, which belong to the given segments."""
    penalty: Floats | None = None
    """Per run."""
    precedence: Ints | None = None
    """The order of ties, where it is not that of the places."""

    def every(self) -> Found:
        places = np.flatnonzero(self.exists)
        return self._found(places, np.searchsorted(self.starts, places, side="right") - 1)

    def best(self) -> Found:
        """Each segment's best admissible candidate, the first among equals.

        A segment with only inadmissible candidates gives the first of those.
        """
        batch, merit = self.groups.batch, self.gain
        if batch.settings.plain_ratio:
            merit = ratio(merit, self.split_info(np.arange(len(merit))))
        barred = np.flatnonzero(~self.admissible)
        merit = merit.copy()
        merit[barred] = self.exists[barred] - 3.0
        tolerance = batch.tolerance[self.groups.nodes[self.segments]]
        places = first_best(merit, self.starts, tolerance, self.precedence)
        run = np.flatnonzero(self.exists[places])
        return self._found(places[run], run)

    def _found(self, places: Ints, run: Ints) -> Found:
        batch, segments = self.groups.batch, self.segments[run]
        nodes = self.groups.nodes[segments]
        gain = self.gain[places]
        gain = np.where(gain > TIE, gain * batch.scale[nodes], 0.0)
        none = np.zeros(len(places))
        return Found(
            self.splits(places, segments),
            nodes,
            gain,
            self.split_info(places) if batch.settings.criterion == "gain-ratio" else none,
            self.admissible[places],
            none if self.penalty is None else self.penalty[run],
        )


def least_share(groups: Groups, segments: Ints, rows: Floats | float) -> Floats:
    """`rows` as a share of each segment's node, less a margin for rounding."""
    margin = 1e-6 if groups.batch.settings.weka else 1e-9 * rows
    return (rows - margin) / groups.batch.totals.size[groups.nodes[segments]]
