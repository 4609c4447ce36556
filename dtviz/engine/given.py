"""A tree that an exercise gives, made into a trace and pruned like a grown one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtviz.arrays import Ints
from dtviz.engine.fit import pruned
from dtviz.errors import DtvizError
from dtviz.scoring.flow import Flow
from dtviz.scoring.sample import Sample
from dtviz.scoring.splits import NO_BRANCH
from dtviz.scoring.totals import Totals, add_up
from dtviz.settings import Settings
from dtviz.table.model import Schema, Table
from dtviz.trace.candidate import Candidate, Listed
from dtviz.trace.reasons import Stop, Verdict
from dtviz.trace.split import Split, pack
from dtviz.trace.trace import Trace
from dtviz.trace.tree import Given, Tree


@dataclass(frozen=True)
class Drawn:
    """One node. A tree is a sequence of these, level by level."""

    split: Split | None = None
    label: int = -1
    """The class written on a leaf."""
    targets: tuple[tuple[float, int], ...] = ()
    """What a leaf holds: pairs of a class or a number, and how many rows have it."""


def given_trace(
    nodes: Sequence[Drawn],
    schema: Schema,
    settings: Settings,
    table: Table | None = None,
    validation: Table | None = None,
) -> Trace:
    """The nodes get their totals from the table's rows, or else from the leaves' `targets`."""
    sample = None if table is None else Sample(table, settings)
    tree = _shaped(nodes, schema, settings)
    tree = replace(tree, totals=tree.recount(sample) if sample else _added_up(tree, nodes))
    tree = _labelled(tree, np.array([node.label for node in nodes]))
    _check(tree, sample, validation)
    tests = [
        [_candidate(tree, k, node.split)] if node.split else [] for k, node in enumerate(nodes)
    ]
    return pruned(
        Trace(
            tree,
            tree,
            Listed(tests),
            frozenset(np.flatnonzero(tree.arity).tolist()),
            rows=sample,
            validation=validation,
            source=table.source if table else "",
            notes=table.notes if table else (),
            saved_shown=tree.splits.threshold,
        )
    )


def _shaped(nodes: Sequence[Drawn], schema: Schema, settings: Settings) -> Tree:
    """With no totals yet."""
    inner = np.array([node.split is not None for node in nodes])
    splits = pack([node.split for node in nodes if node.split])
    none = np.zeros(len(nodes))
    return Tree(
        schema,
        settings,
        splits.placed(np.flatnonzero(inner), len(nodes)),
        None,
        Totals(none, none, none[:, None], none),
        np.where(inner, Stop.NONE, Stop.GIVEN),
        np.arange(len(nodes)),
    )


def _added_up(tree: Tree, nodes: Sequence[Drawn]) -> Totals:
    """Each pair of a leaf is a line of a count table, which climbs from there to the root."""
    lines = [(k, y, count) for k, node in enumerate(nodes) for y, count in node.targets if count]
    if not lines:
        raise DtvizError("Every leaf is empty.")
    leaves, y, counts = map(np.array, zip(*lines, strict=True))
    table = Table(tree.schema, np.zeros((0, len(y))), y.astype(float), counts=counts)
    flows = [Flow(np.arange(len(y)), leaves)]
    while len(below := flows[-1][flows[-1].nodes > 0]):
        flows.append(below.at(tree.parent[below.nodes]))
    return add_up(Sample(table, tree.settings), Flow.join(flows), len(tree))


def _labelled(tree: Tree, labels: Ints) -> Tree:
    """A leaf answers with the class written on it: in a tie by a hair, and otherwise outright."""
    others = np.flatnonzero((labels >= 0) & (labels != tree.predicted))
    if not len(others):
        return tree
    estimate = tree.estimate.copy()
    for leaf, label in zip(others, labels[others], strict=True):
        estimate[leaf] *= tree.leading[leaf, label]
        estimate[leaf, label] = np.nextafter(estimate[leaf].max(), 1) if estimate[leaf].any() else 1
    none = np.zeros(len(tree), np.intp)
    return replace(tree, given=Given(estimate, none, none + NO_BRANCH))


def _candidate(tree: Tree, node: int, split: Split) -> Candidate:
    """No other test was tried. The gain is the drop in impurity from the node to its children."""
    totals, first = tree.totals, tree.first[node]
    children = totals[first : first + tree.arity[node]]
    shares = children.weight / (totals.weight[node] or 1)
    gain = max(float(totals.impurity[node] - shares @ children.impurity), 0.0)
    if tree.settings.criterion != "gain-ratio":
        return Candidate(split, gain, gain, Verdict.LOWER, chosen=True)
    info = float(-shares[shares > 0] @ np.log2(shares[shares > 0]))
    return Candidate(split, gain, gain / info if info else 0.0, Verdict.LOWER, info, chosen=True)


def _check(tree: Tree, sample: Sample | None, validation: Table | None) -> None:
    settings = tree.settings
    if settings.prune == "reduced-error" and validation is None:
        raise DtvizError("Reduced-error pruning of a given tree needs a --validation table.")
    if settings.folds:
        raise DtvizError(
            "A given tree cannot be grown again on folds: give --alpha or --validation."
        )
    if settings.class_weight and not sample:
        raise DtvizError("--class-weight needs the training rows. Write weighted counts instead.")
    if settings.missing_rule != "fractional":
        raise DtvizError('In a given tree, --missing-rule can only be "fractional".')
    if settings.raising and tree.given:
        raise DtvizError(
            "Under --raising the rows decide each leaf's class. Leave the classes out."
        )
    counts = tree.totals.value
    odd = np.flatnonzero(counts[tree.ids, tree.predicted] < counts.max(axis=1) - 1e-9)
    if settings.prune == "cost-complexity" and len(odd):
        raise DtvizError(
            f"Leaf {odd[0]} does not answer with its most frequent class, as cost-complexity "
            "pruning assumes. Change its class, or prune another way."
        )
