"""Send rows one level down. Growth, pruning, prediction and explanation share this routine."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtviz.arrays import Floats, Ints, runs
from dtviz.scoring.flow import Flow
from dtviz.scoring.sample import Sample
from dtviz.scoring.splits import UNDECIDED, Switch


@dataclass(frozen=True)
class Forks:
    """The tests of some nodes. Node n's children are `arity[n]` numbers from `first[n]`."""

    switch: Switch
    first: Ints
    arity: Ints
    fills: Floats | None = None
    """Per node, what replaces a missing value: in general, then in each class."""

    @cached_property
    def _columns(self) -> Ints:
        return self.switch.splits.column.astype(np.intp)

    def branches(self, flow: Flow, x: Floats, classes: Ints | None = None) -> Ints:
        """Each entry's branch. Only training rows come with their `classes`."""
        cells = self._columns.take(flow.nodes, mode="wrap")  # none wraps; it is the quickest mode
        cells *= x.shape[1]
        cells += flow.rows
        values = x.ravel().take(cells, mode="wrap")
        if self.fills is not None:
            gaps = np.flatnonzero(np.isnan(values))
            choice = 0 if classes is None else 1 + classes[flow.rows[gaps]]
            values[gaps] = self.fills[flow.nodes[gaps], choice]
        return self.switch.branches(flow.nodes, values)

    def advance(self, flow: Flow, branches: Ints, shares: Floats | None) -> Flow:
        """The entries at the children. One with no branch to take is left out.

        An undecided entry goes to every child, in the proportion `shares[child]`.
        """
        moved = flow.at(self.first.take(flow.nodes, mode="wrap") + branches)
        if not len(flow) or branches.min() >= 0:
            return moved
        moved, undecided = moved[branches >= 0], flow[branches == UNDECIDED]
        if not len(undecided):
            return moved
        assert shares is not None
        arity = self.arity[undecided.nodes]
        children = runs(self.first[undecided.nodes], arity)
        fractions = np.repeat(undecided.amounts(None), arity) * shares[children]
        spread = Flow(np.repeat(undecided.rows, arity), children, fractions)
        return Flow.join([moved, spread[fractions > 0]])

    def train(self, flow: Flow, sample: Sample) -> Flow:
        """`advance` for training rows: the shares are those of the rows that do take a branch."""
        branches = self.branches(flow, sample.table.x, sample.classes)
        if not len(flow) or branches.min() >= 0:
            return self.advance(flow, branches, None)
        parents, known = np.unique(flow.nodes), flow[branches >= 0]
        arity = self.arity[parents]
        children = runs(self.first[parents], arity)
        reached = self.first[known.nodes] + branches[branches >= 0]
        weights = np.bincount(reached, known.amounts(sample.weights), children.max() + 1)
        owner = np.repeat(np.arange(len(parents)), arity)
        total = np.bincount(owner, weights[children])[owner]
        shares = np.zeros(len(weights))
        shares[children] = np.divide(weights[children], total, 1 / arity[owner], where=total > 0)
        return self.advance(flow, np.where(branches < 0, UNDECIDED, branches), shares)
