"""Each leaf as a rule: how many rows it covers, and how far its answer can be trusted."""

from dataclasses import dataclass

import numpy as np

from dtviz.analysis.decision import Decision
from dtviz.analysis.intervals import Estimate, Units, student, wilson
from dtviz.table.model import Table
from dtviz.trace.node import Node
from dtviz.trace.prediction import Prediction
from dtviz.trace.trace import Trace

MOST_RULES = 12


@dataclass(frozen=True)
class Evidence:
    rows: float
    support: float
    confidence: Estimate
    """The share of the rows that have the rule's class, or the mean of their target."""


@dataclass(frozen=True)
class Rule:
    leaf: Node
    answer: int | None
    """Its class, under the cutoff if there is one."""
    training: Evidence
    test: Evidence | None


def main_rules(trace: Trace, decision: Decision, test: Table | None) -> list[Rule]:
    """Those that cover the most training rows."""
    tree = trace.final
    leaves = sorted(trace.root.leaves(), key=lambda leaf: -leaf.size)[:MOST_RULES]
    leaves = [leaf for leaf in leaves if leaf.size]
    classes = decision.classes(tree.estimate, tree.predicted)
    answers = [None if trace.schema.regression else int(classes[leaf.index]) for leaf in leaves]
    training = _counted(leaves, answers, trace.table) or list(map(_recorded, leaves, answers))
    tested = [*_counted(leaves, answers, test), *[None] * len(leaves)]
    return list(map(Rule, leaves, answers, training, tested))


def _counted(leaves: list[Node], answers: list[int | None], table: Table | None) -> list[Evidence]:
    if table is None:
        return []
    ends, everyone, found = Prediction.of(leaves[0].tree, table.x).ends, Units.of(table), []
    for leaf, answer in zip(leaves, answers, strict=True):
        own = ends[np.flatnonzero(ends.nodes == leaf.index)]
        units, y = (
            Units(own.amounts(everyone.weights), own.amounts(everyone.sizes)),
            table.y[own.rows],
        )
        confidence = Estimate()
        if answer is not None:
            confidence = units.share(y == answer)
        elif len(own):
            mean = units.average(y)
            confidence = student(mean, units.average((y - mean) ** 2), units.effective_rows + 1e-9)
        rows = float(units.sizes.sum())
        found.append(Evidence(rows, rows / everyone.rows, confidence))
    return found


def _recorded(leaf: Node, answer: int | None) -> Evidence:
    """From the totals that a trace keeps without its rows."""
    tree = leaf.tree
    if answer is None:
        deviation = float(tree.totals.deviation(tree.settings)[leaf.index])
        confidence = student(float(leaf.prediction), deviation**2, leaf.size)
    else:
        confidence = wilson(float(tree.estimate[leaf.index, answer]), leaf.size)
    return Evidence(leaf.size, leaf.size / float(tree.totals.size[0]), confidence)
