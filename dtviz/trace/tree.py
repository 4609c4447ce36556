"""A tree in arrays. Nodes are numbered level by level, so the tests alone fix its shape."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from dtviz.arrays import Bools, Floats, Ints, first_best, offsets, runs, sums_by
from dtviz.scoring.flow import Flow
from dtviz.scoring.sample import Sample
from dtviz.scoring.splits import NO_BRANCH, Splits, Switch
from dtviz.scoring.totals import TIE, Totals, add_up
from dtviz.settings import Settings
from dtviz.table.model import Schema
from dtviz.trace.reasons import Stop
from dtviz.trace.routing import Forks


@dataclass(frozen=True)
class Given:
    """What a model or an exercise lays down for each node, in place of what its rows would give."""

    estimate: Floats
    missing: Ints
    """The branch of a missing value, whether or not a training row lacked it."""
    unseen: Ints
    """The branch of a category that the table did not have, or `NO_BRANCH`."""

    def __getitem__(self, nodes: Ints) -> "Given":
        return Given(self.estimate[nodes], self.missing[nodes], self.unseen[nodes])


@dataclass(frozen=True, eq=False)
class Tree:
    schema: Schema
    settings: Settings
    splits: Splits
    fills: Floats | None
    totals: Totals
    stop: Ints
    ids: Ints
    """Each node's number in the tree as grown."""
    given: Given | None = None

    def __len__(self) -> int:
        return len(self.splits)

    @cached_property
    def drawn(self) -> bool:
        """Whether an exercise gave it ready drawn. Ask the tree before pruning."""
        return bool((self.stop == Stop.GIVEN).any())

    @cached_property
    def arity(self) -> Ints:
        return self.splits.arity(self.schema)

    @cached_property
    def first(self) -> Ints:
        return 1 + offsets(self.arity)[:-1]

    @cached_property
    def parent(self) -> Ints:
        """The root stands as its own parent."""
        return np.concatenate([[0], np.repeat(np.arange(len(self)), self.arity)])

    @cached_property
    def levels(self) -> list[slice]:
        bounds = [0, 1]
        while bounds[-1] < len(self):
            bounds.append(int(self.first[bounds[-1] - 1] + self.arity[bounds[-1] - 1]))
        return [slice(*span) for span in pairwise(bounds)]

    @cached_property
    def depth(self) -> Ints:
        return np.repeat(np.arange(len(self.levels)), [s.stop - s.start for s in self.levels])

    @cached_property
    def estimate(self) -> Floats:
        """Class probabilities, or the mean. An empty node has its parent's."""
        if self.given:
            return self.given.estimate
        totals = self.totals
        divisor = 1 if self.settings.regression else np.maximum(totals.weight, 1e-300)[:, None]
        estimate = totals.value / divisor
        for node in np.flatnonzero(totals.weight == 0).tolist():
            estimate[node] = estimate[self.parent[node]]
        return estimate

    @cached_property
    def answers_means(self) -> bool:
        """Of a regression tree. An imported one may hold medians, or clipped means."""
        means = self.totals.value
        noise = 1e-9 * np.abs(means).max()
        return not self.given or bool((np.abs(self.estimate - means) <= noise).all())

    @cached_property
    def leading(self) -> Bools:
        """Shape (nodes, classes): the most frequent classes."""
        slack = 0 if self.given else 1000 * TIE
        return self.estimate >= self.estimate.max(axis=1, keepdims=True) - slack

    @cached_property
    def predicted(self) -> Ints:
        """Each node's class."""
        predicted = self.leading.argmax(axis=1)
        if self.settings.class_tie == "parent":
            for node in np.flatnonzero(self.leading.sum(axis=1) > 1).tolist():
                inherited = predicted[self.parent[node]]
                if self.leading[node, inherited]:
                    predicted[node] = inherited
        return predicted

    @cached_property
    def errors(self) -> Floats:
        """The training weight that each node would misclassify as a leaf."""
        others = np.arange(self.totals.value.shape[1]) != self.predicted[:, None]
        return (self.totals.value * others).sum(axis=1)

    @cached_property
    def risk(self) -> Floats:
        """R(t): each node's part of the tree's training error or impurity, were it a leaf."""
        totals = self.totals
        cost = self.errors if self.settings.risk == "error" else totals.weight * totals.impurity
        return cost / totals.weight[0]

    @cached_property
    def forks(self) -> Forks:
        unseen = self.given.unseen if self.given else None
        switch = Switch(self.splits, self.schema.attributes, self.settings.strict, unseen)
        return Forks(switch, self.first, self.arity, self.fills)

    @cached_property
    def shares(self) -> Floats:
        """The part of a row with a missing value that each node gets from its parent."""
        if self.given and self.settings.missing_rule != "fractional":
            taken = self.first + self.given.missing
            return (np.arange(len(self)) == taken[self.parent]).astype(float)
        weight = self.totals.weight
        if self.settings.missing_rule != "best-side":
            return weight / np.maximum(weight[self.parent], 1e-300)
        # No training row lacked the value here. Take the largest branch, the last among equals.
        arity = self.arity[self.arity > 0][::-1]
        shares = np.zeros(len(self))
        shares[::-1][first_best(self.totals.size[:0:-1], offsets(arity), np.zeros(len(arity)))] = 1
        return shares

    @cached_property
    def missing_shares(self) -> Floats:
        """The part of a row that each node gets when it lacks the value that the parent tests."""
        inner = np.flatnonzero(self.arity)
        flow, unknown = Flow(0 * inner, inner), np.full((len(self.schema.attributes), 1), np.nan)
        moved = self.forks.advance(flow, self.forks.branches(flow, unknown), self.shares)
        parents = self.parent[moved.nodes]
        whole = np.bincount(parents)[parents] == 1
        return sums_by(moved.nodes, np.where(whole, 1.0, moved.amounts(None)), len(self))

    def descend(self, x: Floats, rows: Ints) -> Iterator[tuple[Flow, Bools]]:
        """Level by level: the entries there, and which of them go no further.

        A row ends at a leaf, or at a node where no branch takes its category.
        """
        flow, is_leaf = Flow.enter(rows), self._is_leaf
        while len(flow):
            ends = is_leaf.take(flow.nodes, mode="wrap")
            going = np.flatnonzero(~ends) if ends.any() else slice(None)
            moving = flow[going]
            branches = self._settled_forks.branches(moving, x)
            if branches.min(initial=0) < 0:
                ends[going] = branches == NO_BRANCH
            yield flow, ends
            flow = self.forks.advance(moving, branches, self.shares)

    @cached_property
    def _is_leaf(self) -> Bools:
        return self.arity == 0

    @cached_property
    def _settled_forks(self) -> Forks:
        """`forks`, told in advance where a missing value goes whole. It spares sharing it out."""
        whole, missing = np.flatnonzero(self.missing_shares == 1), self.splits.missing.copy()
        missing[self.parent[whole]] = whole - self.first[self.parent[whole]]
        switch = replace(self.forks.switch, splits=replace(self.splits, missing=missing))
        return replace(self.forks, switch=switch)

    def recount(self, sample: Sample) -> Totals:
        """The totals that these training rows give the nodes."""
        flow, parts = Flow.enter(np.arange(len(sample.table))), []
        for level in self.levels:
            parts.append(
                add_up(sample, flow.at(flow.nodes - level.start), level.stop - level.start)
            )
            flow = self.forks.train(flow[self.arity[flow.nodes] > 0], sample)
        return Totals.join(parts)

    def below(self, per_leaf: Floats, cut: Bools | None = None) -> Floats:
        """For each node, the sum over the leaves of its subtree. `cut` nodes count as leaves."""
        inner = self.arity > 0 if cut is None else (self.arity > 0) & ~cut
        sums = np.where(inner, 0.0, per_leaf)
        for upper, lower in reversed(list(pairwise(self.levels))):
            added = np.bincount(self.parent[lower] - upper.start, sums[lower], len(sums[upper]))
            sums[upper] += added * inner[upper]
        return sums

    def pruned(
        self, cut: Bools, reason: Stop = Stop.PRUNED, stand_in: Ints | None = None
    ) -> "Tree":
        """The `cut` nodes made leaves. `stand_in[n]` is the node that takes the place of node n."""
        stand_in = np.arange(len(self)) if stand_in is None else stand_in
        arity = np.where(cut, 0, self.arity)
        levels = [stand_in[:1]]
        while len(level := levels[-1]):
            levels.append(stand_in[runs(self.first[level], arity[level])])
        kept = np.concatenate(levels)
        inner = np.flatnonzero(arity[kept])
        return replace(
            self,
            splits=self.splits[kept[inner]].placed(inner, len(kept)),
            fills=None if self.fills is None else self.fills[kept],
            totals=self.totals[kept],
            stop=np.where(arity == self.arity, self.stop, reason)[kept],
            ids=self.ids[kept],
            given=self.given and self.given[kept],
        )
