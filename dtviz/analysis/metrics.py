"""The figures of merit of some answers, each with its interval."""

import math
from dataclasses import dataclass

import numpy as np

from dtviz.analysis.decision import Decision
from dtviz.analysis.intervals import Estimate, Units
from dtviz.analysis.ranking import Ranking, bounded, rank
from dtviz.analysis.unseen import Answers
from dtviz.arrays import Array, Bools, Floats, Ints

Scores = dict[str, Estimate]
"""By the name of the metric, in the order in which to list them."""


@dataclass(frozen=True)
class Outcomes:
    """What was true and what was answered. `classes` is None for a numeric target."""

    y: Floats
    estimates: Floats
    classes: Ints | None
    units: Units
    positive: int | None = None

    @classmethod
    def of(cls, answers: Answers, decision: Decision) -> "Outcomes":
        classes = None
        if not answers.rows.schema.regression:
            classes = decision.classes(answers.estimates, answers.classes)
        return cls(answers.rows.y, answers.estimates, classes, answers.units, decision.positive)

    @classmethod
    def trivial(cls, answers: Answers, decision: Decision) -> "Outcomes":
        """Always the training rows' most frequent class, or their mean."""
        classes = None if answers.rows.schema.regression else answers.trivial.argmax(axis=1)
        return cls(answers.rows.y, answers.trivial, classes, answers.units, decision.positive)

    def __getitem__(self, rows: Array) -> "Outcomes":
        classes = None if self.classes is None else self.classes[rows]
        return Outcomes(
            self.y[rows], self.estimates[rows], classes, self.units[rows], self.positive
        )

    @property
    def losses(self) -> Floats:
        return squared_losses(self.y, self.estimates, regression=self.classes is None)

    def said(self, code: int | None) -> Bools:
        return np.asarray(self.classes == code)

    def ranking(self, code: int) -> Ranking | None:
        return rank(self.estimates[:, code], self.y == code, self.units)


@dataclass(frozen=True)
class ClassScores:
    rows: int
    precision: Estimate
    recall: Estimate
    f1: Estimate


def squared_losses(y: Floats, estimates: Floats, *, regression: bool) -> Floats:
    """Each row's squared error, or its Brier score summed over the classes, as pruning has it."""
    if regression:
        return (y - estimates[:, 0]) ** 2
    own = np.where(y >= 0, estimates[np.arange(len(y)), y.astype(np.intp)], 0)
    return np.maximum((estimates**2).sum(axis=1) - 2 * own + 1, 0)


def scores(outcomes: Outcomes) -> Scores:
    return _of_numbers(outcomes) if outcomes.classes is None else _of_classes(outcomes)


def class_scores(outcomes: Outcomes, code: int) -> ClassScores:
    actual, said, units = outcomes.y == code, outcomes.said(code), outcomes.units
    either = actual | said
    # F1 rises with a plain proportion, TP / (TP + FP + FN), and so takes that one's interval.
    overlap = units[either].share((actual & said)[either])
    f1 = Estimate(*(2 * j / (1 + j) for j in (overlap.value, overlap.low, overlap.high)))
    precision, recall = units[said].share(actual[said]), units[actual].share(said[actual])
    return ClassScores(units[actual].rows, precision, recall, f1)


def confusion(outcomes: Outcomes) -> Floats:
    """Weights by true and answered class. A last row holds the classes that training lacked."""
    assert outcomes.classes is not None
    width = outcomes.estimates.shape[1]
    cells = np.where(outcomes.y < 0, width, outcomes.y).astype(np.intp) * width + outcomes.classes
    sums = np.bincount(cells, outcomes.units.weights, (width + 1) * width)
    return sums.astype(float).reshape(-1, width)


def _of_classes(outcomes: Outcomes) -> Scores:
    units, positive = outcomes.units, outcomes.positive
    found = {
        "accuracy": units.share(outcomes.y == outcomes.classes),
        "balanced": _balanced_accuracy(outcomes),
    }
    if positive is None:
        found["macro_auc"] = _macro_auc(outcomes)
    else:
        own, ranking = class_scores(outcomes, positive), outcomes.ranking(positive)
        found |= {"recall": own.recall, "precision": own.precision}
        found["auc"] = ranking.auc if ranking else Estimate()
        found["average_precision"] = ranking.average_precision if ranking else Estimate()
    return found | {"brier": units.mean(outcomes.losses).within(0, 2)}


def _balanced_accuracy(outcomes: Outcomes) -> Estimate:
    units, right = outcomes.units, outcomes.y == outcomes.classes
    present, code = np.unique(outcomes.y, return_inverse=True)
    weights = np.bincount(code, units.weights)
    recalls = np.bincount(code, units.weights * right) / weights
    influence = (right - recalls[code]) * weights.sum() / weights[code] / len(present)
    return bounded(float(recalls.mean()), units.variance(influence), units.effective_rows)


def _macro_auc(outcomes: Outcomes) -> Estimate:
    units, values, influence = outcomes.units, [], np.zeros(len(outcomes.y))
    for ranking in filter(None, map(outcomes.ranking, range(outcomes.estimates.shape[1]))):
        values.append(ranking.auc.value)
        influence += ranking.influence
    if not values:
        return Estimate()
    variance = units.variance(influence / len(values))
    return bounded(float(np.mean(values)), variance, units.effective_rows)


def _of_numbers(outcomes: Outcomes) -> Scores:
    units, squares = outcomes.units, outcomes.losses
    residuals = outcomes.y - outcomes.estimates[:, 0]
    mse = units.mean(squares).within(0, math.inf)
    r2 = Estimate()
    if np.ptp(outcomes.y) > 0:
        spread = (outcomes.y - units.average(outcomes.y)) ** 2
        ratio = mse.value / (total := units.average(spread))
        r2 = units.around(1 - ratio, (squares - ratio * spread) / total).within(-math.inf, 1)
    return {
        "rmse": Estimate(*map(math.sqrt, (mse.value, mse.low, mse.high))),
        "mae": units.mean(np.abs(residuals)).within(0, math.inf),
        "r2": r2,
        "bias": units.mean(residuals),
    }
