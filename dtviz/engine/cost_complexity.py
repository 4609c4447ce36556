"""Choose one tree of the nested sequence: by a given alpha, or by its loss on held-out rows."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.engine.folds import fold_counts, hold_out
from dtviz.engine.held_out import Losses, losses
from dtviz.engine.weakest_link import leaf_from, sequence, tolerance
from dtviz.errors import DtvizError
from dtviz.progress import report_progress
from dtviz.scoring.sample import Sample
from dtviz.table.model import Table
from dtviz.trace.pruning import CostComplexity, Step
from dtviz.trace.tree import Tree

Regrow = Callable[[Sample], Tree]

_FOLDS = 10


def prune_cost_complexity(
    tree: Tree, sample: Sample | None, validation: Table | None, regrow: Regrow | None
) -> tuple[Tree, CostComplexity]:
    """A tree that cannot be grown again has no cross-validation: with no alpha it stays whole."""
    settings, steps = tree.settings, sequence(tree)
    when = leaf_from(tree, steps)
    alpha = settings.alpha if settings.cp is None else settings.cp * float(tree.risk[0])
    record = CostComplexity(tuple(steps), 0)
    if validation is not None:
        sums = _by_step(tree, when, len(steps), losses(tree, validation, sample, settings.loss))
        record = _select(steps, sums, settings.select)
    elif regrow and sample and len(steps) > 1 and (alpha is None or _asks_for_folds(sample)):
        sums, folds = _cross_validate(sample, _probes(tree, steps, alpha), regrow)
        listed = sample.table.exam_sized and sample.table.counts is None
        parts = tuple(tuple(rows.tolist()) for rows in folds if listed)
        record = replace(_select(steps, sums, settings.select), folds=len(folds), parts=parts)
    if alpha is not None:
        record = replace(record, alpha=alpha, chosen=int(_step_at(tree, steps, np.array(alpha))))
    return tree.pruned(when <= record.chosen), record


def _asks_for_folds(sample: Sample) -> bool:
    return bool(sample.settings.folds) or sample.table.folds is not None


def _step_at(tree: Tree, steps: list[Step], alpha: Floats) -> Ints:
    """The smallest tree that minimises R(T) + alpha·|T|."""
    alphas = [step.alpha for step in steps]
    return np.searchsorted(alphas, alpha + tolerance(tree, alpha), side="right") - 1


def _probes(tree: Tree, steps: list[Step], given: float | None) -> Floats:
    """An alpha that stands for each step: the geometric mean of the ends of its range."""
    alphas = np.array([step.alpha for step in steps])
    if given is not None:
        alphas[_step_at(tree, steps, np.array(given))] = given
    return np.append(np.sqrt(alphas[:-1]) * np.sqrt(alphas[1:]), np.inf)


def _cross_validate(sample: Sample, probes: Floats, regrow: Regrow) -> tuple[Floats, list[Ints]]:
    """The sums of `_by_step` over all folds, and each fold's rows."""
    table, settings = sample.table, sample.settings
    rows = len(table) if table.counts is None else int(table.counts.sum())
    sums = np.zeros((3, len(probes)))
    folds: list[Ints] = []
    for held in fold_counts(table, settings.folds or min(_FOLDS, rows), settings.seed):
        folds.append(np.flatnonzero(held))
        report_progress(f"Cross-validating: fold {len(folds)}")
        if held.sum() == rows:
            raise DtvizError("The fold column has one value; cross-validation needs two or more.")
        training, test = hold_out(table, held)
        part = Sample(training, settings)
        tree = regrow(part)
        steps = sequence(tree)
        when = np.searchsorted(_step_at(tree, steps, probes), leaf_from(tree, steps))
        sums += _by_step(tree, when, len(probes), losses(tree, test, part, settings.loss))
    return sums, folds


def _by_step(tree: Tree, when: Ints, steps: int, lost: Losses) -> Floats:
    """Σw, Σw·loss and Σw·loss² of each step's tree, where node n has no children from `when[n]`."""
    gone = np.concatenate([[steps], when[tree.parent[1:]]])
    sums = np.empty((3, steps))
    for out, as_leaf, resting in zip(sums, lost.as_leaf, lost.resting, strict=True):
        change = np.bincount(when, as_leaf - resting, steps + 1)
        change -= np.bincount(gone, as_leaf, steps + 1)
        out[:] = resting.sum() + np.cumsum(change)[:-1]
    return sums


def _select(steps: list[Step], sums: Floats, rule: str) -> CostComplexity:
    """The standard error is that of a mean over single rows, as in Breiman et al. (1984)."""
    weight = sums[0, -1]
    loss = np.maximum(sums[1] / weight, 0)
    error = np.sqrt(np.maximum(sums[2] / weight - loss**2, 0) / weight)

    def smallest_within(limit: float) -> int:
        return int(np.flatnonzero(loss <= limit + 1e-11 * loss.max())[-1])

    best = smallest_within(loss.min())
    chosen = best if rule == "min" else smallest_within(loss[best] + error[best])
    measured = zip(steps, loss.tolist(), error.tolist(), strict=True)
    steps = [replace(step, loss=mean, standard_error=spread) for step, mean, spread in measured]
    return CostComplexity(tuple(steps), chosen, best=best, held_out=float(weight))
