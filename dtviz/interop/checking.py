"""Refuse data that are not those a tree was fitted on: they would give it false rivals."""

from typing import Any

import numpy as np

from dtviz.arrays import Bools, Floats, Ints
from dtviz.errors import DtvizError
from dtviz.scoring.sample import Sample
from dtviz.trace.prediction import Prediction
from dtviz.trace.tree import Tree

_DIGITS = 1e-7


def mismatch(what: str) -> DtvizError:
    return DtvizError(
        f"The data do not match the model: {what}. Give the X, y and sample_weight that it was "
        "fitted on. For a tree of a forest, give the forest itself and tree=NUMBER."
    )


def check_totals(estimator: Any, tree: Tree, order: Ints, sample: Sample) -> None:
    """The rows must give every node the size, the weight and the answer that the model holds."""
    model, totals = estimator.tree_, tree.totals
    for noun, own, held in (
        ("rows", totals.size, model.n_node_samples[order]),
        ("weight", totals.weight, model.weighted_n_node_samples[order]),
    ):
        if len(wrong := np.flatnonzero(np.abs(own - held) > _DIGITS * held + 1e-12 * held[0])):
            node = wrong[0]
            raise mismatch(
                f"the {noun} at node {node} come to {own[node]:.10g}, not {held[node]:.10g}"
            )
    agree = _targets_agree(estimator, tree, model.impurity[order], sample)
    if not agree.all():
        raise mismatch(f"the values of y at node {agree.argmin()} are not those that it learnt")


def _targets_agree(estimator: Any, tree: Tree, impurity: Floats, sample: Sample) -> Bools:
    totals, y = tree.totals, sample.table.y
    unit = np.abs(y).max() if tree.schema.regression else 1.0
    constrained = estimator.monotonic_cst is not None  # then the answers were clipped
    if estimator.criterion == "absolute_error" and not constrained:
        ends = Prediction.of(tree, sample.table.x).ends
        misses = np.abs(y[ends.rows] - tree.estimate[ends.nodes, 0]) * ends.amounts(sample.weights)
        own = np.bincount(ends.nodes, misses, len(tree)) / totals.weight
        return (tree.arity > 0) | (np.abs(own - impurity) <= _DIGITS * unit)
    if constrained:
        comparable = estimator.criterion not in ("absolute_error", "poisson")
        return np.abs(totals.impurity - impurity) * comparable <= _DIGITS * unit**2
    own = totals.value if tree.schema.regression else totals.value / totals.weight[:, None]
    return np.abs(own - tree.estimate).max(axis=1) <= _DIGITS * unit
