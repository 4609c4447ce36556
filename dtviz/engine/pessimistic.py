"""C4.5's pruning: compare pessimistic estimates of the errors, from the bottom up."""

from dataclasses import replace
from functools import cache
from typing import Literal

import numpy as np

from dtviz.arrays import Floats, sums_by
from dtviz.errors import DtvizError
from dtviz.progress import report_progress
from dtviz.scoring.bounds import estimated_errors
from dtviz.scoring.flow import Flow
from dtviz.scoring.sample import Sample
from dtviz.scoring.totals import add_up
from dtviz.trace.pruning import Estimate, Pessimistic, Visit
from dtviz.trace.reasons import Stop
from dtviz.trace.tree import Tree

_WEKA_SLACK = 0.1
_WEKA_EQUAL = 1e-6


def prune_pessimistic(tree: Tree, sample: Sample | None) -> tuple[Tree, Pessimistic]:
    report_progress("Pruning")
    pruner = _Pruner(tree, sample)
    pruner.run()
    pruned = tree.pruned(pruner.cut, stand_in=pruner.stand_in)
    if sample and any(visit.outcome == "raise" for visit in pruner.visits):
        pruned = _recounted(pruned, sample)
    return pruned, Pessimistic(tuple(pruner.visits), pruner.slack)


class _Pruner:
    """A *place* is a node of the given tree; raising puts one of its descendants there.

    Only raising needs the rows. Without it `flow` is None, and the counts are those of growth.
    """

    def __init__(self, tree: Tree, sample: Sample | None) -> None:
        self.tree, self._sample, self.settings = tree, sample, tree.settings
        self.slack = _WEKA_SLACK if self.settings.weka else 0.0
        self.cut = tree.arity == 0
        self.stand_in = np.arange(len(tree))
        self.visits: list[Visit] = []
        self._leaves: dict[int, tuple[Estimate, ...]] = {}
        self._expected = cache(lambda n, e: estimated_errors(n, e, self.settings))

    @property
    def sample(self) -> Sample:
        if self._sample is None:
            raise DtvizError(
                "Subtree raising needs the training rows: give them, or drop --raising."
            )
        return self._sample

    def run(self) -> None:
        everyone = Flow.enter(np.arange(len(self.sample.table))) if self.settings.raising else None
        pending: list[tuple[int, Flow | None, bool]] = [(0, everyone, False)]
        while pending:
            place, flow, children_done = pending.pop()
            node = int(self.stand_in[place])
            if self.cut[node]:
                self._leaves[place] = (self._estimate(node, flow),)
            elif not children_done:
                pending.append((place, flow, True))
                below = None if flow is None else self._step(flow.at(0 * flow.nodes + node))
                for child in reversed(self._places(node)):
                    own = None if below is None else below[below.nodes == child]
                    pending.append((child, own, False))
            elif self._decide(place, node, flow) == "raise":
                pending.append((place, flow, False))

    def _decide(self, place: int, node: int, flow: Flow | None) -> str:
        leaf = self._estimate(node, flow)
        branches = {child: self._leaves.pop(child) for child in self._places(node)}
        subtree = tuple(estimate for leaves in branches.values() for estimate in leaves)
        largest: int | None = None
        raised: tuple[Estimate, ...] = ()
        if flow is not None:
            weights = {c: sum(e.weight for e in leaves) for c, leaves in branches.items()}
            heaviest = max(c for c in weights if weights[c] > max(weights.values()) - _WEKA_EQUAL)
            largest = int(self.stand_in[heaviest])
            raised = self._through(largest, flow, branches[heaviest])
        outcome: Literal["keep", "prune", "raise"] = "keep"
        if self._no_worse((leaf,), subtree) and (not raised or self._no_worse((leaf,), raised)):
            outcome, self.cut[node] = "prune", True
        elif largest is not None and self._no_worse(raised, subtree):
            outcome, self.stand_in[place] = "raise", largest
        self._leaves[place] = (leaf,) if outcome == "prune" else subtree
        named = None if largest is None else int(self.tree.ids[largest])
        self.visits.append(Visit(leaf, subtree, outcome, named, raised))
        return outcome

    def _no_worse(self, smaller: tuple[Estimate, ...], larger: tuple[Estimate, ...]) -> bool:
        excess = sum(e.expected for e in smaller) - sum(e.expected for e in larger) - self.slack
        equal = _WEKA_EQUAL if self.settings.weka else 1e-9
        return excess < (equal if self.settings.prune_tie == "prune" else -equal)

    def _places(self, node: int) -> range:
        return range(self.tree.first[node], self.tree.first[node] + self.tree.arity[node])

    def _step(self, flow: Flow) -> Flow:
        return self.tree.forks.train(flow, self.sample)

    def _through(self, node: int, flow: Flow, leaves: tuple[Estimate, ...]) -> tuple[Estimate, ...]:
        """The `leaves` of `node` anew, once all these rows are sent through it."""
        flow, arrived = flow.at(0 * flow.nodes + node), []
        while len(flow):
            done = self.cut[flow.nodes]
            arrived.append(flow[done])
            flow = self._step(flow[~done])
            flow = flow.at(self.stand_in[flow.nodes])
        ends = Flow.join(arrived)
        nodes = np.searchsorted(self.tree.ids, sorted(leaf.node for leaf in leaves))
        counts = add_up(self.sample, ends.at(np.searchsorted(nodes, ends.nodes)), len(nodes)).value
        return tuple(map(self._from_counts, nodes.tolist(), counts))

    def _estimate(self, node: int, flow: Flow | None) -> Estimate:
        if flow is None:
            return self._from_counts(node, self.tree.totals.value[node])
        classes, amounts = self.sample.classes[flow.rows], flow.amounts(self.sample.weights)
        return self._from_counts(node, sums_by(classes, amounts, 1))

    def _from_counts(self, node: int, counts: Floats) -> Estimate:
        ascending = sorted(counts.tolist())
        weight, errors = float(sum(ascending)), float(sum(ascending[:-1]))
        if self.tree.given:
            errors = float(self.tree.errors[node])
        return Estimate(int(self.tree.ids[node]), weight, errors, self._expected(weight, errors))


def _recounted(tree: Tree, sample: Sample) -> Tree:
    """The same tests, with the totals of the rows that now reach each node."""
    totals = tree.recount(sample)
    refilled = (tree.arity == 0) & (np.abs(totals.weight - tree.totals.weight) > 1e-9)
    return replace(tree, totals=totals, stop=np.where(refilled, Stop.RAISED, tree.stop))
