"""How much a tree leans on each attribute."""

from dataclasses import dataclass

import numpy as np

from dtviz.analysis.intervals import Estimate
from dtviz.analysis.metrics import squared_losses
from dtviz.analysis.unseen import Answers
from dtviz.arrays import Floats
from dtviz.trace.prediction import Prediction
from dtviz.trace.tree import Tree

_MOST_SHUFFLES, _ROWS_SHUFFLED = 10, 20_000


@dataclass(frozen=True)
class Importance:
    column: int
    used: bool
    """By the final tree, and not only by that of some round."""
    impurity: float
    """Its share of the impurity that the final tree removes from its training rows."""
    permutation: Estimate
    """The rise of the squared loss on unseen rows when its values are shuffled."""


def importances(tree: Tree, answers: Answers | None) -> list[Importance]:
    """Of the attributes that the tree, or that of some round, tests. The most important first."""
    shares = by_impurity(tree)
    trees = [tree, *(own.final for own in (answers.rounds if answers else ()))]
    columns = sorted({column for own in trees for column in tested(own)})
    found = [
        Importance(
            column,
            column in tested(tree),
            float(shares[column]),
            _shuffled(answers, column) if answers else Estimate(),
        )
        for column in columns
    ]
    return sorted(found, key=lambda own: (-np.nan_to_num(own.permutation.value), -own.impurity))


def by_impurity(tree: Tree) -> Floats:
    cost = tree.totals.weight * tree.totals.impurity
    removed = np.maximum(cost - np.bincount(tree.parent[1:], cost[1:], len(tree)), 0)
    inner = tree.arity > 0
    sums = np.bincount(tree.splits.column[inner], removed[inner], len(tree.schema.attributes))
    return sums / (sums.sum() or 1.0)


def tested(tree: Tree) -> list[int]:
    return sorted(set(tree.splits.column[tree.arity > 0].tolist()))


def shuffles(answers: Answers) -> int:
    return int(np.clip(_ROWS_SHUFFLED // len(answers.rows), 1, _MOST_SHUFFLES))


def _shuffled(answers: Answers, column: int) -> Estimate:
    """Values are exchanged across the folds, since a fold may be a single row."""
    rows, times = answers.rows, shuffles(answers)
    regression, values = rows.schema.regression, rows.x[column]
    random = np.random.default_rng([answers.rounds[0].final.settings.seed, column])
    if rows.counts is None:
        donors = random.permuted(np.tile(values, (times, 1)), axis=1)
    else:
        donors = random.choice(values, (times, len(rows)), p=rows.counts / rows.counts.sum())
    rise = np.zeros(len(rows))
    for own, span in zip(answers.rounds, answers.spans, strict=True):
        if column in tested(own.final):
            x, y = np.tile(own.rows.x, times), own.rows.y
            x[column] = donors[:, span].ravel()
            estimates = Prediction.of(own.final, x).estimates
            after = squared_losses(np.tile(y, times), estimates, regression=regression)
            before = squared_losses(y, answers.estimates[span], regression=regression)
            rise[span] = (after.reshape(times, -1) - before).mean(axis=0)
    return answers.units.mean(rise)
