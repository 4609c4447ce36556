"""Pruning by counting errors: on a validation set, or on the training rows themselves."""

import numpy as np

from dtviz.engine.held_out import losses
from dtviz.scoring.sample import Sample
from dtviz.table.model import Table
from dtviz.trace.pruning import ReducedError, Trial
from dtviz.trace.tree import Tree

_COLLAPSE_SLACK = 1e-3


def prune_reduced_error(
    tree: Tree, sample: Sample | None, validation: Table
) -> tuple[Tree, ReducedError]:
    """From the bottom up, a node becomes a leaf if that makes no more validation errors."""
    lost = losses(tree, validation, sample, "error")
    weight, as_leaf = lost.as_leaf[:2].tolist()
    errors, cut, trials = lost.resting[1].tolist(), np.zeros(len(tree), dtype=bool), []
    before = sum(errors)
    inner = np.flatnonzero(tree.arity)
    for node in inner[np.argsort(-tree.depth[inner], kind="stable")].tolist():
        leaf = as_leaf[node]
        subtree = errors[node] + sum(errors[tree.first[node] : tree.first[node] + tree.arity[node]])
        tied = abs(leaf - subtree) <= 1e-10 * subtree
        cut[node] = pruned = tree.settings.prune_tie == "prune" if tied else leaf < subtree
        errors[node] = leaf if pruned else subtree
        trials.append(Trial(int(tree.ids[node]), weight[node], leaf, subtree, pruned, tied))
    return tree.pruned(cut), ReducedError(tuple(trials), weight[0], before)


def collapse(tree: Tree) -> tuple[Tree, tuple[Trial, ...]]:
    """From the top down, undo the subtrees that do not lower the training errors."""
    below = tree.below(tree.errors)
    useless = (tree.arity > 0) & (below >= tree.errors - _COLLAPSE_SLACK)
    collapsed = tree.pruned(useless)
    weight, errors = tree.totals.weight, tree.errors
    return collapsed, tuple(
        Trial(node, float(weight[node]), float(errors[node]), float(below[node]), pruned=True)
        for node in collapsed.ids[useless[collapsed.ids]].tolist()
    )
