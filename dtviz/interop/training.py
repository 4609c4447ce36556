"""The rows, the weights and the conventions under which a scikit-learn tree was grown."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Any

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.errors import DtvizError
from dtviz.interop.checking import mismatch
from dtviz.interop.unwrapping import Parts
from dtviz.scoring.sample import Sample
from dtviz.settings import Settings, resolve
from dtviz.table.model import Note, Table

_CRITERIA = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy"}
_SCORED_BY_VARIANCE = ("absolute_error", "poisson")


def as_trained(parts: Parts, table: Table, learnt: Ints) -> Sample:
    """A tree ignores the rows of weight 0, such as those out of its bag.

    `learnt` has the place in the schema of each of the model's classes.
    """
    rows, weights = len(table), parts.row_weights(table.weights, len(table))
    if len(weights) > rows:
        raise mismatch(f"it drew from more than {rows:,} rows")
    if not (weights >= 0).all():
        raise DtvizError("A sample_weight is negative or missing, which no count of rows can be.")
    factors = _class_weights(parts, table, weights, learnt)
    kept = weights > 0
    if factors:
        kept &= np.array(factors, dtype=float)[table.y.astype(int)] > 0
    if not kept.any():
        raise mismatch("no row has any weight")
    population = None if parts.number is None else _weighing(table)
    table = replace(table, weights=None if (weights[kept] == 1).all() else weights)
    if not kept.all():
        table = table.take(np.flatnonzero(kept))
    pairs = zip(table.schema.classes, factors, strict=False)
    class_weight = [f"{name}={factor}" for name, factor in pairs if factor not in (0, 1)]
    weighted = table.weights is not None or bool(class_weight)
    notes = tuple(_notes(parts, rows - len(table), weighted))
    settings = _settings(parts.tree, rows, 0 if weighted else len(table), class_weight)
    return Sample(replace(table, notes=notes, population=population), settings)


def _weighing(table: Table) -> Table:
    return table if table.weights is None else table.take(np.flatnonzero(table.weights))


def _class_weights(parts: Parts, table: Table, weights: Floats, learnt: Ints) -> list[Fraction]:
    """Read off the root, which spares imitating the several meanings of "balanced"."""
    if getattr(parts.learner, "class_weight", None) is None:
        return []
    root, classes = parts.tree.tree_, len(table.schema.classes)
    held = np.zeros(classes)
    held[learnt] = root.value[0, 0] * root.weighted_n_node_samples[0]
    own = np.bincount(table.y.astype(int), weights, classes)
    ratios = np.divide(held, own, out=np.ones(classes), where=own > 0)
    return [_simplest(ratio) for ratio in ratios.tolist()]


def _simplest(ratio: float) -> Fraction:
    """The fraction that a ratio of two rounded sums stands for."""
    nearest = (Fraction(ratio).limit_denominator(10**digits) for digits in range(13))
    return next((near for near in nearest if abs(near - ratio) <= 1e-11 * ratio), Fraction(ratio))


def _settings(estimator: Any, rows: int, equal_rows: int, class_weight: list[str]) -> Settings:
    """Among `equal_rows` that all weigh the same, a limit on weight is one on rows."""

    def count(limit: float) -> int:
        return ceil(limit * rows) if isinstance(limit, float) else int(limit)

    by_weight = ceil(estimator.min_weight_fraction_leaf * equal_rows)
    leaf = max(count(estimator.min_samples_leaf), by_weight)
    split = count(estimator.min_samples_split)
    criterion = _CRITERIA.get(estimator.criterion, "mse")
    chosen = {
        "algorithm": "cart",
        "criterion": criterion,
        "class_tie": "first",
        "class_weight": class_weight,
        "max_depth": estimator.max_depth,
        "min_leaf": leaf if leaf > 1 else 0,
        "min_split": split if split > 2 else 0,
    }
    return resolve(chosen, regression=criterion == "mse", exam_sized=True)


def _notes(parts: Parts, weightless: int, weighted: bool) -> Iterator[Note]:
    """Every reason why the model's split may not be the one that scores best here."""
    tree = parts.tree
    yield Note("imported", {"model": parts.name})
    if tree.criterion in _SCORED_BY_VARIANCE:
        yield Note(f"criterion_{tree.criterion}")
    if tree.splitter != "best" or tree.max_features_ < tree.n_features_in_:
        yield Note("sampled_tests")
    if tree.monotonic_cst is not None or (weighted and tree.min_weight_fraction_leaf):
        yield Note("constrained")
    if weightless:
        yield Note("weightless" if parts.number is None else "out_of_bag", {"count": weightless})
