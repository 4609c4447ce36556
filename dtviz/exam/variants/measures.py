"""What makes a tree hard to work by hand, or its solution open to dispute."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from dtviz.arrays import Floats
from dtviz.scoring.splits import Switch
from dtviz.trace.candidate import Candidate
from dtviz.trace.node import Node
from dtviz.trace.pruning import CostComplexity, Pessimistic, ReducedError
from dtviz.trace.reasons import Verdict
from dtviz.trace.split import pack
from dtviz.trace.trace import Trace

DIGITS = 9
"""Scores are compared rounded, so that a machine's last bits never decide."""
_CLOSE_ESTIMATES = 0.01
_RUNNING = (Verdict.BEST, Verdict.TIED, Verdict.LOWER)


def inner(trace: Trace) -> list[Node]:
    return [node for node in trace.nodes if not node.is_leaf]


def difficulty(trace: Trace) -> dict[str, int]:
    """Of the grown tree, by the names of the constraints."""
    return {
        "depth": depth(trace),
        "inner_nodes": inner_nodes(trace),
        "calculations": calculations(trace),
    }


def depth(trace: Trace) -> int:
    return len(trace.grown.levels) - 1


def inner_nodes(trace: Trace) -> int:
    return int(np.count_nonzero(trace.grown.arity))


def calculations(trace: Trace) -> int:
    """The whole table's impurity, and that of each mixed branch of each candidate."""
    return 1 + sum(map(_mixed_branches, inner(trace)))


def _mixed_branches(node: Node) -> int:
    """Among the rows that have the tested value."""
    table, rows = node.trace.sample.table, node.rows
    tests = [candidate.split for candidate in node.candidates()]
    cells = table.x[[test.column for test in tests]][:, rows].ravel()
    owners = np.repeat(np.arange(len(tests)), len(rows))
    switch = Switch(pack(tests), table.schema.attributes, node.trace.settings.strict)
    routed = np.array([owners, switch.branches(owners, cells), np.tile(table.y[rows], len(tests))])
    targets = set(map(tuple, routed.T[~np.isnan(cells)].tolist()))
    return sum(count > 1 for count in Counter(target[:2] for target in targets).values())


def empty_branches(trace: Trace) -> int:
    return int(np.count_nonzero(trace.grown.totals.weight == 0))


def groups(x: Floats) -> list[list[int]]:
    """The rows that agree on every attribute."""
    alike = defaultdict(list)
    for row, cells in enumerate(x.T):
        alike[cells.tobytes()].append(row)
    return list(alike.values())


def contradictions(x: Floats, y: Floats) -> int:
    return sum(len({y[row] for row in rows}) - 1 for rows in groups(x))


def lead(node: Node) -> float:
    """Of the best test over every other, and over not splitting at all.

    A numeric target has a unit, so there the lead is a share of the node's impurity.
    """
    best = node.best
    if best is None:
        return np.inf
    rivals = [c.score for c in node.bests() if c.verdict in (Verdict.TIED, Verdict.LOWER)]
    least = min(best.score - max(rivals, default=0), own_lead(node, best))
    return round(least / node.impurity if node.trace.schema.regression else least, DIGITS)


def own_lead(node: Node, best: Candidate) -> float:
    """Of an attribute's best test over its other thresholds or subsets."""
    settings, attribute = node.trace.settings, best.split.attribute
    if attribute.categorical and (settings.splits == "multiway" or len(attribute.values) < 3):
        return np.inf
    merits = sorted(
        candidate.score if settings.plain_ratio else candidate.gain
        for candidate in node.candidates(best.attribute, top=2)
        if candidate.admissible
    )
    return round(merits[-1] - merits[-2], DIGITS) if merits[1:] else np.inf


def tied_attributes(node: Node) -> int:
    """Those whose own best test is not unique."""
    return sum(own_lead(node, best) == 0 for best in node.bests() if best.verdict in _RUNNING)


def tied_classes(nodes: Iterable[Node]) -> int:
    return sum(bool(node.tied_classes) for node in nodes if not node.trace.schema.regression)


def tied_prunings(trace: Trace) -> int:
    match trace.pruning:
        case ReducedError(trials):
            return sum(trial.tied for trial in trials)
        case CostComplexity(steps, chosen, alpha):
            at_alpha = bool(alpha) and round(steps[chosen].alpha - (alpha or 0), DIGITS) == 0
            alphas = {round(step.alpha, DIGITS) for step in steps[1:]}
            return sum(len(step.cut) for step in steps) - len(alphas) + at_alpha
        case Pessimistic(visits):
            gaps = (v.leaf.expected - sum(leaf.expected for leaf in v.subtree) for v in visits)
            return sum(abs(gap) < _CLOSE_ESTIMATES for gap in gaps)
    return 0


def root_scores(trace: Trace) -> tuple[float, ...]:
    """No shuffle of rows, columns, values or classes changes these."""
    root = trace.node(0)
    return tuple(sorted(round(candidate.score, DIGITS) for candidate in root.bests()))


def rules(trace: Trace) -> frozenset[object]:
    """The tree without its counts, and whatever the order of its branches."""
    return frozenset(
        (
            tuple((c.attribute.name, frozenset(c.values or ()), c.low, c.high) for c in leaf.path),
            round(answer, DIGITS) if isinstance(answer := leaf.prediction, float) else answer,
        )
        for leaf in trace.root.leaves()
    )
