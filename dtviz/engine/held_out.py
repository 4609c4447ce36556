"""What each node would lose on rows that did not grow it."""

from dataclasses import dataclass

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.scoring.flow import Flow
from dtviz.scoring.sample import Sample
from dtviz.table.model import UNSEEN, Table
from dtviz.trace.tree import Tree


@dataclass(frozen=True)
class Losses:
    """Each array has the rows Σw, Σw·loss and Σw·loss², and a column per node."""

    as_leaf: Floats
    """Over all the rows that reach the node."""
    resting: Floats
    """Over the rows that go no further."""


def losses(tree: Tree, rows: Table, training: Sample | None, loss: str) -> Losses:
    """A row that is spread in fractions adds its loss at each node, times its fraction."""
    weights = (training or Sample(rows, tree.settings)).weigh(rows)
    as_leaf, resting = np.zeros((3, len(tree))), np.zeros((3, len(tree)))
    for level, (flow, ends) in zip(
        tree.levels, tree.descend(rows.x, np.arange(len(rows))), strict=False
    ):
        each, amounts = _loss(tree, flow, rows.y[flow.rows], loss), flow.amounts(weights)
        nodes, width = flow.nodes - level.start, level.stop - level.start
        for power in range(3):
            as_leaf[power, level] = np.bincount(nodes, amounts, width)
            resting[power, level] = np.bincount(nodes, amounts * ends, width)
            amounts = amounts * each
    return Losses(as_leaf, resting)


def _loss(tree: Tree, flow: Flow, y: Floats, loss: str) -> Floats:
    if tree.settings.regression:
        return (y - tree.estimate[flow.nodes, 0]) ** 2
    classes: Ints = y.astype(np.intp)
    if loss == "error":
        return (classes != tree.predicted[flow.nodes]).astype(float)
    shares = tree.estimate[flow.nodes]
    own = np.where(classes == UNSEEN, 0, shares[np.arange(len(y)), classes])
    return (shares**2).sum(axis=1) - 2 * own + 1
