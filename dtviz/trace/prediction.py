"""What a tree answers for new rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.parallel import each
from dtviz.scoring.flow import Flow
from dtviz.trace.tree import Tree

_BLOCK = 1 << 15
EQUALLY_LIKELY = 1e-9


@dataclass(frozen=True)
class Prediction:
    tree: Tree
    rows: int
    ends: Flow
    """Where the rows came to rest: each at one node, or in fractions at several."""

    @classmethod
    def of(cls, tree: Tree, x: Floats) -> "Prediction":
        def settle(start: int) -> Flow:
            rows = np.arange(start, min(start + _BLOCK, x.shape[1]))
            return Flow.join([flow[np.flatnonzero(ends)] for flow, ends in tree.descend(x, rows)])

        blocks = each(settle, range(0, x.shape[1], _BLOCK), elements=x.size)
        return cls(tree, x.shape[1], Flow.join(blocks))

    @cached_property
    def estimates(self) -> Floats:
        """Shape (rows, classes) of probabilities, or (rows, 1) of predicted numbers."""
        ends, amounts = self.ends, self.ends.amounts(None)
        columns = [
            np.bincount(ends.rows, column.take(ends.nodes) * amounts, self.rows)
            for column in self.tree.estimate.T
        ]
        return np.column_stack(columns)

    @cached_property
    def classes(self) -> Ints:
        """A row at one node takes that node's class; a spread row the first most probable one."""
        classes = np.empty(self.rows, dtype=np.intp)
        classes[self.ends.rows] = self.tree.predicted.take(self.ends.nodes)
        if len(self.ends) > self.rows:
            spread = np.bincount(self.ends.rows) > 1
            mixed = self.estimates[spread]
            classes[spread] = (mixed >= mixed.max(axis=1, keepdims=True) - EQUALLY_LIKELY).argmax(
                axis=1
            )
        return classes
