"""Grow again a tree that was grown elsewhere, to find the rivals of each of its splits."""

from dataclasses import replace

import numpy as np

from dtviz.arrays import Bools, Ints
from dtviz.engine.growth import Grower
from dtviz.scoring.contenders import Found
from dtviz.scoring.flow import Flow
from dtviz.scoring.sample import Sample
from dtviz.scoring.splits import UNDECIDED
from dtviz.scoring.totals import Totals
from dtviz.trace.candidate import Judged, Rounds
from dtviz.trace.reasons import Stop, Verdict
from dtviz.trace.trace import Trace
from dtviz.trace.tree import Tree

_SLACK = 1000
"""In tolerances. The other program rounded its scores its own way."""


def follow(sample: Sample, model: Tree) -> Trace:
    """`model` has the totals of the sample's rows, and a branch for missing values everywhere.

    A node counts as forced where the model passed over a better split.
    """
    follower = _Follower(sample, model)
    tree = replace(follower.grow(), given=model.given)
    return Trace(tree, tree, Rounds(follower.rounds), frozenset(follower.beaten), rows=sample)


class _Follower(Grower):
    def __init__(self, sample: Sample, model: Tree) -> None:
        super().__init__(sample, {}, record=True)
        self.model, self.beaten = model, list[int]()
        totals = model.totals
        cost = totals.weight * totals.impurity
        drop = cost - np.bincount(model.parent[1:], cost[1:], len(model))
        gains = drop / totals.weight
        self.gains = np.where(gains > totals.tolerance(sample.settings), gains, 0.0)

    def _stops(self, totals: Totals) -> Ints:
        inner = self.model.arity[self.model.levels[len(self.levels)]] > 0
        return np.where(inner, Stop.NONE, super()._stops(totals)).astype(np.int8)

    def _choose(self, flow: Flow, totals: Totals, ids: Ints) -> tuple[Found, Ints]:
        judged, stop = self._contest(flow, totals)
        made = self._made(flow, ids)
        stop[stop == Stop.NONE] = Stop.MODEL
        stop[made.node] = Stop.NONE
        bar = np.full(len(ids), np.nan)
        bar[made.node] = made.gain + _SLACK * totals.tolerance(self.sample.settings)[made.node]
        rivals = judged.found
        better = rivals.admissible & (rivals.gain > bar[rivals.node])
        self.beaten += np.unique(ids[rivals.node[better]]).tolist()
        judged = _entered(judged, made, better)
        self.rounds.append(
            replace(judged, found=replace(judged.found, node=ids[judged.found.node]))
        )
        return made, stop

    def _made(self, flow: Flow, ids: Ints) -> Found:
        """The model's splits. Like a rival, one names a branch only for missing values it met."""
        nodes = np.flatnonzero(self.model.arity[ids])
        splits = self.model.splits[ids[nodes]]
        values = self.sample.table.x[self.model.splits.column[ids][flow.nodes], flow.rows]
        gaps = np.bincount(flow.nodes[np.isnan(values)], minlength=len(ids))[nodes] > 0
        splits = replace(splits, missing=np.where(gaps, splits.missing, UNDECIDED))
        none = np.zeros(len(nodes))
        return Found(splits, nodes, self.gains[ids[nodes]], none, none == 0, none)


def _entered(judged: Judged, made: Found, better: Bools) -> Judged:
    """The contests with the model's splits in them. Each wins, unless a rival is `better`.

    One that is as good as its attribute's best takes that one's place.
    """
    rivals = judged.found
    nodes = 1 + max(rivals.node.max(initial=0), made.node.max(initial=0))
    column = np.full(nodes, -1)
    column[made.node] = made.splits.column
    own = rivals.splits.column == column[rivals.node]
    beaten = np.bincount(rivals.node[better], minlength=nodes) > 0
    leading = np.bincount(rivals.node[better & own], minlength=nodes) == 0
    verdict = judged.verdict.copy()
    won = (column >= 0) & ~beaten
    verdict[won[rivals.node] & (verdict == Verdict.BEST)] = Verdict.TIED
    kept = np.flatnonzero(~own | better)
    found = Found.join([rivals[kept], made])
    return Judged(
        judged.sample,
        found,
        np.concatenate([verdict[kept], np.where(beaten[made.node], Verdict.LOWER, Verdict.BEST)]),
        np.zeros(len(found), dtype=bool),
        np.concatenate([np.ones(len(kept), dtype=bool), leading[made.node]]),
    )
