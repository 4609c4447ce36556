"""The one grower. It searches all the nodes of a level together, so depth costs no recursion."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from dtviz.arrays import Floats, Ints, offsets
from dtviz.engine import stopping
from dtviz.engine.forcing import Order, obey
from dtviz.engine.selection import judge
from dtviz.errors import DtvizError
from dtviz.progress import report_progress
from dtviz.scoring.batch import Batch
from dtviz.scoring.contenders import Found
from dtviz.scoring.cut_points import with_thresholds
from dtviz.scoring.filling import common_values
from dtviz.scoring.flow import Flow
from dtviz.scoring.sample import Sample
from dtviz.scoring.search import search
from dtviz.scoring.splits import Splits, Switch
from dtviz.scoring.totals import Totals, add_up
from dtviz.trace.candidate import Candidate, Judged, Rounds
from dtviz.trace.reasons import Stop, Verdict
from dtviz.trace.routing import Forks
from dtviz.trace.tree import Tree

MOST_NODES = 5_000_000
MOST_DEPTH = 10_000


@dataclass(frozen=True)
class _Level:
    totals: Totals
    stop: Ints
    splits: Splits
    fills: Floats
    benefit: Floats
    """Weight times gain: what the split takes off the whole tree's cost."""


@dataclass
class Grower:
    sample: Sample
    orders: Mapping[int, Order]
    record: bool
    levels: list[_Level] = field(default_factory=list)
    rounds: list[Judged] = field(default_factory=list)
    forced: dict[int, Candidate] = field(default_factory=dict)
    nodes: int = 0
    """In the finished levels, and so the id of the present level's first node."""

    def grow(self) -> Tree:
        flow, count = Flow.enter(np.arange(len(self.sample.table))), 1
        while count:
            if self.nodes + count > MOST_NODES or len(self.levels) > MOST_DEPTH:
                raise DtvizError(
                    f"The tree passes the limit of {MOST_NODES:,} nodes or {MOST_DEPTH:,} levels. "
                    "Set --max-depth or --min-leaf."
                )
            if self.record:
                report_progress(f"Growing level {len(self.levels)}: {len(flow):,} rows")
            flow, count = self._grow_level(flow, count)
        return self._tree()

    def _grow_level(self, flow: Flow, count: int) -> tuple[Flow, int]:
        """Settle `count` nodes, numbered from 0 in `flow`. Return the next level likewise."""
        sample, settings = self.sample, self.sample.settings
        totals = add_up(sample, flow, count)
        stop = self._stops(totals)
        ordered = [node - self.nodes for node in self.orders if 0 <= node - self.nodes < count]
        is_open = stop == Stop.NONE
        is_open[ordered] |= stop[ordered] > Stop.PURE
        opened = np.flatnonzero(is_open)
        flow = flow[np.flatnonzero(is_open[flow.nodes])]
        flow = flow.at((np.cumsum(is_open) - 1)[flow.nodes]).by_node()

        winners, stop[opened] = self._choose(flow, totals[opened], opened + self.nodes)
        fills = self._fills(flow, totals[opened], winners)
        children, arity = self._send_down(flow, winners, fills)
        if settings.chi_square is not None and len(winners):
            below = add_up(sample, children, int(arity.sum()))
            weak = np.zeros(len(opened), dtype=bool)
            weak[arity > 0] = stopping.insignificant(below, arity[arity > 0], settings.chi_square)
            weak &= ~np.isin(opened, ordered)
            stop[opened[weak]] = Stop.CHI_SQUARE
            winners = winners[~weak[winners.node]]
            children, arity = self._send_down(flow, winners, fills)

        inner = opened[winners.node]
        level_fills, benefit = np.zeros((count, fills.shape[1])), np.zeros(count)
        level_fills[opened], benefit[inner] = fills, winners.gain * totals.weight[inner]
        splits = winners.splits.placed(inner, count)
        self.levels.append(_Level(totals, stop, splits, level_fills, benefit))
        self.nodes += count
        return children, int(arity.sum())

    def _stops(self, totals: Totals) -> Ints:
        return stopping.before_search(totals, len(self.levels), self.sample.settings)

    def _contest(self, flow: Flow, totals: Totals) -> tuple[Judged, Ints]:
        """Each attribute's best candidate, and the reasons to stop that they give."""
        sample = self.sample
        judged = judge(sample, search(sample, flow, totals), totals.tolerance(sample.settings))
        return judged, stopping.after_search(judged, flow, totals, len(self.levels))

    def _choose(self, flow: Flow, totals: Totals, ids: Ints) -> tuple[Found, Ints]:
        """The splits to make, and why the other nodes stop."""
        judged, stop = self._contest(flow, totals)
        sample, found = self.sample, judged.found
        if self.record:
            self.rounds.append(replace(judged, found=replace(found, node=ids[found.node])))
        best = np.flatnonzero(judged.verdict == Verdict.BEST)
        winners = found[best[stop[found.node[best]] == Stop.NONE]]
        for number in filter(ids.__contains__, self.orders):
            node = int(np.searchsorted(ids, number))
            own, bests = flow[flow.nodes == node], found[np.flatnonzero(found.node == node)]
            order = self.orders[number]
            forced = obey(order, sample, own.at(0 * own.nodes), totals[node : node + 1], bests)
            self.forced[number], stop[node] = next(forced.candidates(np.array([0]))), Stop.NONE
            others = winners[np.flatnonzero(winners.node != node)]
            winners = Found.join([others, replace(forced.found, node=np.array([node]))])
        return replace(winners, splits=with_thresholds(sample, winners.splits)), stop

    def _fills(self, flow: Flow, totals: Totals, winners: Found) -> Floats:
        nodes = len(totals.size)
        if not self.sample.settings.fills:
            return np.zeros((nodes, 0))
        if not len(winners):
            return np.zeros((nodes, 1 + totals.value.shape[1]))
        columns = winners.splits.placed(winners.node, nodes).column
        return common_values(Batch(self.sample, flow, totals), columns)

    def _send_down(self, flow: Flow, winners: Found, fills: Floats) -> tuple[Flow, Ints]:
        schema, settings = self.sample.table.schema, self.sample.settings
        splits = winners.splits.placed(winners.node, len(fills))
        arity = splits.arity(schema)
        switch = Switch(splits, schema.attributes, settings.strict)
        forks = Forks(switch, offsets(arity)[:-1], arity, fills if settings.fills else None)
        moving = flow if len(winners) == len(fills) else flow[arity[flow.nodes] > 0]
        return forks.train(moving, self.sample), arity

    def _tree(self) -> Tree:
        levels, sample = self.levels, self.sample
        return Tree(
            sample.table.schema,
            sample.settings,
            Splits.join([level.splits for level in levels]),
            np.concatenate([level.fills for level in levels]) if sample.settings.fills else None,
            Totals.join([level.totals for level in levels]),
            np.concatenate([level.stop for level in levels]),
            np.arange(self.nodes),
        )


def grow(
    sample: Sample, orders: Mapping[int, Order], *, record: bool = True
) -> tuple[Tree, Rounds]:
    """The unpruned tree and its contests. A tree that no one will read needs no `record`."""
    grower = Grower(sample, orders, record)
    tree, numbers, most_leaves = grower.grow(), None, sample.settings.max_leaves
    for node, order in orders.items():
        if node not in grower.forced and record:
            why = "is empty or pure" if node < len(tree) else "does not exist"
            raise order.refuse(f"node {node} {why}.")
    if most_leaves is not None:
        benefit = np.concatenate([level.benefit for level in grower.levels])
        tree, numbers = stopping.best_first(tree, benefit, most_leaves)
    return tree, Rounds(grower.rounds, grower.forced, numbers)
