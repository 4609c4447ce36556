"""A node of a tree: a view of the trace's arrays."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.errors import DtvizError, suggest
from dtviz.scoring.batch import Batch
from dtviz.scoring.bounds import chi_square
from dtviz.scoring.filling import common_values
from dtviz.scoring.flow import Flow
from dtviz.scoring.splits import Switch
from dtviz.trace.candidate import Candidate
from dtviz.trace.condition import Condition
from dtviz.trace.display import Displayed
from dtviz.trace.exact import Partition, RowSet, Tally, exact
from dtviz.trace.listing import Curve, Listing
from dtviz.trace.reasons import Stop, Verdict
from dtviz.trace.routing import Forks
from dtviz.trace.split import Split, pack, unpack
from dtviz.trace.tree import Tree

if TYPE_CHECKING:
    from dtviz.trace.trace import Trace


@dataclass(frozen=True, eq=False, repr=False)
class Node(Displayed):
    trace: "Trace"
    tree: Tree
    index: int
    parent: "Node | None" = None

    def __repr__(self) -> str:
        what = f"tests {self.split.attribute.name!r}" if self.split else repr(self.prediction)
        return f"<Node {self.id}: {what}, weight {self.weight:g}>"

    # Its place in the tree

    @property
    def id(self) -> int:
        """Its number in the tree as grown, level by level from 0. Pruning does not change it."""
        return int(self.tree.ids[self.index])

    @property
    def depth(self) -> int:
        return int(self.tree.depth[self.index])

    @cached_property
    def children(self) -> tuple["Node", ...]:
        first, arity = int(self.tree.first[self.index]), int(self.tree.arity[self.index])
        return tuple(Node(self.trace, self.tree, first + k, self) for k in range(arity))

    @property
    def is_leaf(self) -> bool:
        return not self.tree.arity[self.index]

    @property
    def branch(self) -> int:
        """Which child of its parent it is."""
        return self.index - int(self.tree.first[self.parent.index]) if self.parent else 0

    @property
    def lineage(self) -> list["Node"]:
        """The nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def condition(self) -> Condition | None:
        """What leads here from the parent."""
        return self.parent._conditions[self.branch] if self.parent else None

    @property
    def path(self) -> tuple[Condition, ...]:
        return tuple(node.condition for node in self.lineage if node.condition)

    def walk(self, cut: Collection[int] = ()) -> Iterator["Node"]:
        """Its subtree, each node before its children, and not below the ids in `cut`."""
        stack = [self]
        while stack:
            yield (node := stack.pop())
            if node.id not in cut:
                stack.extend(reversed(node.children))

    def leaves(self, cut: Collection[int] = ()) -> list["Node"]:
        return [node for node in self.walk(cut) if node.is_leaf or node.id in cut]

    # Its totals, in floats

    @property
    def size(self) -> float:
        """Rows, fractions included. It differs from `weight` only under row or class weights."""
        return float(self.tree.totals.size[self.index])

    @property
    def weight(self) -> float:
        return float(self.tree.totals.weight[self.index])

    @property
    def counts(self) -> dict[str, float]:
        """The weight of each class; empty for a numeric target."""
        values = self.tree.totals.value[self.index].tolist()
        return dict(zip(self.tree.schema.classes, values, strict=False))

    @property
    def impurity(self) -> float:
        return float(self.tree.totals.impurity[self.index])

    @property
    def errors(self) -> float:
        """The training weight outside its class."""
        return float(self.tree.errors[self.index])

    @property
    def prediction(self) -> str | float:
        if self.tree.settings.regression:
            return float(self.tree.estimate[self.index, 0])
        return self.tree.schema.classes[self.tree.predicted[self.index]]

    @property
    def tied_classes(self) -> tuple[str, ...]:
        """The most frequent classes, if there are several."""
        leading = np.flatnonzero(self.tree.leading[self.index])
        return tuple(self.tree.schema.classes[c] for c in leading if len(leading) > 1)

    # Its decision

    @property
    def stop(self) -> Stop:
        return Stop(self.tree.stop[self.index])

    @cached_property
    def split(self) -> Split | None:
        if self.is_leaf:
            return None
        tree, index = self.tree, self.index
        split = unpack(
            tree.splits, index, self.trace.shown[self.id], tree.schema, tree.settings.strict
        )
        if tree.given and tree.given.unseen[index] >= 0:
            return replace(split, unseen=int(tree.given.unseen[index]))
        return split

    @cached_property
    def _conditions(self) -> tuple[Condition, ...]:
        return self.split.conditions if self.split else ()

    @property
    def forced(self) -> bool:
        return self.id in self.trace.forced

    @property
    def grown(self) -> "Node":
        """This node as it was grown, before any pruning."""
        return self.trace.node(self.id)

    def recorded(self) -> list[Candidate]:
        """The candidates that the trace holds without its rows."""
        split, listed = self.grown.split, self.trace.contests.at(self.id, self.grown.depth)
        return [replace(c, chosen=True) if c.split == split else c for c in listed]

    def bests(self) -> list[Candidate]:
        """Each attribute's best candidate, and a forced one. A constant attribute has none."""
        return [c for c in self.recorded() if c.leading or c.chosen]

    @property
    def best(self) -> Candidate | None:
        """The greedy choice, whether or not it was made."""
        return next((c for c in self.bests() if c.verdict is Verdict.BEST), None)

    @property
    def chosen(self) -> Candidate | None:
        return next((c for c in self.bests() if c.chosen), None)

    def candidates(
        self, attribute: str | None = None, top: int | None = None
    ) -> Iterator[Candidate]:
        """Every candidate, of one attribute or of all; with `top`, only the best few.

        A node that stopped before any search has none. A trace without rows gives what it saved.
        """
        if self.trace.table is None or not self.recorded():
            column = self._column(attribute)
            return (c for c in self.recorded() if column in (None, c.split.column))
        return self.listing(attribute).candidates(top)

    def curve(self, attribute: str) -> Curve:
        return self.listing(attribute).curve()

    def listing(self, attribute: str | None = None) -> Listing:
        node = self.grown
        totals = node.tree.totals[node.index : node.index + 1]
        flow, column = node._flow(), self._column(attribute)
        return Listing(self.trace.sample, flow, totals, self.bests(), column)

    def _column(self, attribute: str | None) -> int | None:
        names = [item.name for item in self.tree.schema.attributes]
        if attribute is not None and attribute not in names:
            raise DtvizError(f'There is no attribute "{attribute}". {suggest(attribute, names)}')
        return None if attribute is None else names.index(attribute)

    # Its rows, in exact fractions

    @property
    def members(self) -> RowSet:
        for node in self.lineage:  # from the top down, so that depth costs no recursion
            members = node._members
        return members

    @cached_property
    def _members(self) -> RowSet:
        if self.parent is None:
            return self.trace.everyone
        return self.parent._partition.children[self.branch]

    @cached_property
    def _partition(self) -> Partition:
        assert self.split
        fills = self.tree.fills
        return self._parted(self.split, None if fills is None else fills[self.index][None])

    @property
    def rows(self) -> Ints:
        """Its rows' positions in `trace.table`."""
        return self.members.rows

    @property
    def tally(self) -> Tally:
        if self.trace.table is not None:
            return self.members.tally
        size, weight = exact(self.size), exact(self.weight)
        if not self.tree.settings.regression:
            return Tally(size, weight, tuple(map(exact, self.counts.values())))
        totals = self.tree.totals[self.index : self.index + 1]
        mean, spread = exact(totals.value[0, 0]), exact(totals.deviation(self.tree.settings)[0])
        return Tally(size, weight, (), weight * mean, weight * (mean**2 + spread**2))

    def partition(self, split: Split) -> Partition:
        """How a candidate's test would part this node's rows."""
        self.members  # noqa: B018
        fills = self.fills(split.column)[None] if self.tree.settings.fills else None
        return self._parted(split, fills)

    def fills(self, column: int) -> Floats:
        """Under the `common` rules, what replaces a missing value: in general, then by class."""
        batch = Batch(
            self.trace.sample, self._flow(), self.tree.totals[self.index : self.index + 1]
        )
        return common_values(batch, np.array([column]))[0]

    def chi_square(self, split: Split) -> tuple[float, int, float]:
        """The statistic, the degrees of freedom and the p-value of a test's children."""
        counts = np.array([child.tally.counts for child in self.partition(split).children], float)
        statistic, freedom, p = chi_square(counts, np.array([0, len(counts)]))
        return float(statistic[0]), int(freedom[0]), float(p[0])

    def _parted(self, split: Split, fills: Floats | None) -> Partition:
        members, sample, schema = self._members, self.trace.sample, self.tree.schema
        splits = pack([split])
        arity = splits.arity(schema)
        forks = Forks(Switch(splits, schema.attributes, split.strict), arity * 0, arity, fills)
        branches = forks.branches(Flow.enter(members.rows), sample.table.x, sample.classes)
        gaps = np.isnan(sample.table.x[split.column, members.rows])
        return Partition(
            tuple(members.where(branches == branch) for branch in range(arity[0])),
            members.where(branches >= 0),
            members.where(branches < 0),
            members.where(gaps & (branches >= 0)),
        )

    def _flow(self) -> Flow:
        portions = self.members.portions
        flows = [
            Flow.enter(r, 0, None if f == 1 else np.full(len(r), float(f))) for f, r in portions
        ]
        return Flow.join(flows)
