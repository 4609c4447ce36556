"""Why each main split won, and how often it wins again when its rows are drawn anew."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from dtviz.analysis.flows import Flows
from dtviz.arrays import Floats, Ints
from dtviz.engine.selection import judge
from dtviz.scoring.cut_points import with_thresholds
from dtviz.scoring.flow import Flow
from dtviz.scoring.sample import Sample
from dtviz.scoring.search import search
from dtviz.scoring.totals import add_up
from dtviz.trace.candidate import Candidate
from dtviz.trace.node import Node
from dtviz.trace.reasons import Verdict
from dtviz.trace.trace import Trace

MAIN_NODES, RIVALS = 7, 2
MOST_DRAWS, LEAST_DRAWS = 200, 40
_CELLS = 15_000_000
"""Rows times attributes times draws, beyond which the draws are cut back."""
_ROWS_AT_ONCE = 500_000
_FIRST = (Verdict.BEST, Verdict.TIED)
_RUNNING = (*_FIRST, Verdict.LOWER)


@dataclass(frozen=True)
class Contest:
    node: Node
    winner: Candidate
    rivals: tuple[Candidate, ...]
    """The best tests on other attributes, and that on the most frequent usurper."""
    draws: int = 0
    wins: Counter[int] | None = None
    """By column, in how many draws it came first, alone or tied. None without the training rows."""
    thresholds: tuple[float, float] | None = None
    """Between these lies the winner's best threshold in 90 % of the draws."""

    @property
    def margin(self) -> float | None:
        """The lead over the best rival, as a share of the higher score. Negative if imposed."""
        if not self.rivals:
            return None
        own, other = self.winner.score, self.rivals[0].score
        tied = self.rivals[0].verdict is Verdict.TIED and self.winner.verdict is Verdict.BEST
        return 0.0 if tied or max(own, other) <= 0 else (own - other) / max(own, other)

    def share(self, candidate: Candidate) -> float:
        return self.wins[candidate.split.column] / self.draws if self.wins else np.nan


def audit(trace: Trace) -> list[Contest]:
    """Of the tests of the final tree that see the most weight."""
    tree, flows = trace.final, Flows(trace)
    inner = np.flatnonzero(tree.arity)
    heaviest = inner[np.argsort(-tree.totals.weight[inner], kind="stable")[:MAIN_NODES]]
    nodes, contests = {0: trace.root}, []
    for index in sorted(heaviest.tolist()):
        node = nodes[index]
        nodes.update((child.index, child) for child in node.children)
        if winner := node.chosen:
            contests.append(_contest(node, winner, None if trace.table is None else flows.at(node)))
    return contests


def _contest(node: Node, winner: Candidate, flow: Flow | None) -> Contest:
    column, trace = winner.split.column, node.trace
    others: dict[int, Candidate] = {}
    for rival in sorted(node.bests(), key=lambda c: (c.verdict not in _FIRST, -c.score)):
        if rival.split.column != column and rival.verdict in _RUNNING:
            others.setdefault(rival.split.column, rival)
    listed = list(others)[:RIVALS]
    if flow is None:
        return Contest(node, winner, tuple(others[own] for own in listed))
    draws = int(np.clip(_CELLS // trace.sample.table.x.size, LEAST_DRAWS, MOST_DRAWS))
    random = np.random.default_rng([trace.settings.seed, node.id])
    step = max(_ROWS_AT_ONCE // len(flow), 1)
    batches = [
        _redraw(trace.sample, flow, min(step, draws - done), column, random)
        for done in range(0, draws, step)
    ]
    winners, cuts = (np.concatenate(part) for part in zip(*batches, strict=True))
    wins = Counter(winners.tolist())
    usurpers = [own for own, _ in wins.most_common() if own in others][:1]
    rivals = tuple(others[own] for own in dict.fromkeys([*listed, *usurpers]))
    spread = None
    if winner.threshold is not None and len(cuts):
        low, high = np.quantile(cuts, [0.05, 0.95], method="nearest").tolist()
        spread = low, high
    return Contest(node, winner, rivals, draws, wins, spread)


def _redraw(
    sample: Sample, flow: Flow, draws: int, column: int, random: np.random.Generator
) -> tuple[Ints, Floats]:
    """Each draw's winning columns, and its best threshold on `column`.

    Every row enters a Poisson(1) number of times, which is what a bootstrap of the whole table
    does to a node. The draws are searched together, as if they were the nodes of one level.
    """
    sizes = 1.0 if sample.sizes is None else sample.sizes[flow.rows]
    times = random.poisson(sizes, (draws, len(flow))) / sizes
    draw, entry = np.nonzero(times)
    amounts = times[draw, entry] * flow.amounts(None)[entry]
    mixed = add_up(sample, Flow(flow.rows[entry], draw, amounts), draws).impurity > 0
    if not mixed.any():
        return np.zeros(0, np.intp), np.zeros(0)
    drawn = Flow(flow.rows[entry], (mixed.cumsum() - 1)[draw], amounts)[mixed[draw]]
    totals = add_up(sample, drawn, int(mixed.sum()))
    judged = judge(sample, search(sample, drawn, totals), totals.tolerance(sample.settings))
    splits = judged.found.splits
    own = np.flatnonzero((splits.column == column) & judged.found.admissible)
    cuts = with_thresholds(sample, splits[own]).threshold
    first = np.isin(judged.verdict, _FIRST)
    winners = np.unique(np.c_[judged.found.node, splits.column][first], axis=0)[:, 1]
    return winners, cuts[~np.isnan(cuts)]
