"""The training rows at the nodes of the final tree, found on demand."""

from dataclasses import dataclass, field

import numpy as np

from dtviz.scoring.flow import Flow
from dtviz.trace.node import Node
from dtviz.trace.trace import Trace


@dataclass(frozen=True, eq=False)
class Flows:
    trace: Trace
    _known: dict[int, Flow] = field(default_factory=dict)

    def at(self, node: Node) -> Flow:
        sample, known = self.trace.sample, self._known
        if not known:
            known[0] = Flow.enter(np.arange(len(sample.table)))
        for step in node.lineage[1:]:
            if step.index not in known and step.parent:
                below = node.tree.forks.train(known[step.parent.index], sample)
                for child in step.parent.children:
                    known[child.index] = below[np.flatnonzero(below.nodes == child.index)]
        return known[node.index]
