"""Everything that unseen rows tell of a tree's answers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtviz.analysis.columns import Column
from dtviz.analysis.decision import Decision
from dtviz.analysis.intervals import Estimate
from dtviz.analysis.metrics import ClassScores, Outcomes, Scores, class_scores, confusion, scores
from dtviz.analysis.ranking import Bin, Ranking, bins_of, calibration
from dtviz.analysis.unseen import Answers
from dtviz.arrays import Bools, Floats

MOST_GROUPS, LEAST_GROUP = 12, 5
"""Smaller groups are pooled: their figures would be noise, and would tell of single rows."""
MOST_CURVES = 6
_RESIDUAL_BINS = 20


@dataclass(frozen=True)
class Group:
    """The rows with a value from `low` to `high`: NaN if missing, None for all the rest."""

    low: float | None
    high: float | None
    rows: int
    scores: Scores
    flagged: float
    """The share that is given the class of interest."""


@dataclass(frozen=True)
class Band:
    """Rows with similar predictions: the mean and the outer deciles of their true values."""

    predicted: float
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Performance:
    answers: Answers
    decision: Decision
    grouping: Column | None = None

    @cached_property
    def outcomes(self) -> Outcomes:
        return Outcomes.of(self.answers, self.decision)

    @cached_property
    def scores(self) -> Scores:
        return scores(self.outcomes)

    @cached_property
    def trivial(self) -> Scores:
        """The figures of the baseline. Its ranking is chance, whatever the folds' shares were."""
        found = scores(Outcomes.trivial(self.answers, self.decision))
        chance = {"auc": 0.5, "macro_auc": 0.5}
        if self.decision.positive is not None:
            actual = self.outcomes.y == self.decision.positive
            chance["average_precision"] = self.outcomes.units.average(actual)
        return found | {name: Estimate(chance[name]) for name in chance if name in found}

    @cached_property
    def advantage(self) -> Estimate:
        """By how much the tree lowers the baseline's squared loss, row by row."""
        trivial = Outcomes.trivial(self.answers, self.decision)
        return self.outcomes.units.mean(trivial.losses - self.outcomes.losses)

    @cached_property
    def confusion(self) -> Floats:
        return confusion(self.outcomes)

    @cached_property
    def by_class(self) -> list[ClassScores]:
        classes = self.answers.rows.schema.classes
        return [class_scores(self.outcomes, code) for code in range(len(classes))]

    @property
    def false_rate(self) -> float:
        """The share of the other rows that is given the class of interest."""
        others = self.outcomes[self.outcomes.y != self.decision.positive]
        return others.units.average(others.said(others.positive))

    @cached_property
    def curves(self) -> dict[int, tuple[Ranking, list[Bin]]]:
        """Of the class of interest, or else of the most frequent ones."""
        outcomes, positive = self.outcomes, self.decision.positive
        frequent = np.argsort([-own.rows for own in self.by_class], kind="stable")[:MOST_CURVES]
        return {
            code: (
                ranking,
                calibration(outcomes.estimates[:, code], outcomes.y == code, outcomes.units),
            )
            for code in (sorted(frequent.tolist()) if positive is None else [positive])
            if (ranking := outcomes.ranking(code))
        }

    @property
    def bands(self) -> list[Band]:
        outcomes = self.outcomes
        parts = [outcomes[part] for part in bins_of(outcomes.estimates[:, 0], outcomes.units)]
        return [
            Band(
                part.units.average(part.estimates[:, 0]),
                part.units.average(part.y),
                *part.units.quantiles(part.y, [0.1, 0.9]),
            )
            for part in parts
        ]

    def residual_quantiles(self, shares: list[float]) -> list[float]:
        return self.outcomes.units.quantiles(self._residuals, shares)

    @property
    def residual_histogram(self) -> tuple[Floats, Floats]:
        """Edges and shares. The outer bins take in the tails."""
        reach = max(map(abs, self.residual_quantiles([0.01, 0.99]))) or 1.0
        edges, weights = np.linspace(-reach, reach, _RESIDUAL_BINS + 2), self.outcomes.units.weights
        heights, _ = np.histogram(self._residuals.clip(-reach, reach), edges, weights=weights)
        return edges, heights / weights.sum()

    @cached_property
    def groups(self) -> list[Group]:
        """By value, the largest first; a number with many values, by its quartiles."""
        if self.grouping is None:
            return []
        values = self.grouping.values[self.answers.lines]
        known = ~np.isnan(values)
        levels, code = np.unique(values[known], return_inverse=True)
        if self.grouping.attribute.categorical or len(levels) <= MOST_GROUPS:
            sizes = np.bincount(code, self.outcomes.units.sizes[known])
            largest = levels[np.argsort(-sizes, kind="stable")[:MOST_GROUPS]]
            named = largest[largest >= 0] if self.grouping.attribute.categorical else levels
            ranges = [(level, level) for level in named.tolist()]
            members = [values == level for level in named]
        else:
            cuts = np.unique(np.quantile(values[known], [0.25, 0.5, 0.75], method="lower")).tolist()
            ranges = list(zip([-np.inf, *cuts], [*cuts, np.inf], strict=True))
            members = [(values > low) & (values <= high) for low, high in ranges]
        groups, rest = [], np.ones(len(values), dtype=bool)
        for (low, high), own in zip([*ranges, (np.nan, np.nan)], [*members, ~known], strict=True):
            if self.outcomes.units[own].rows >= LEAST_GROUP:
                groups.append(self._group(low, high, own))
                rest &= ~own
        pooled = self.outcomes.units[rest].rows >= LEAST_GROUP
        return [*groups, self._group(None, None, rest)] if pooled else groups

    def _group(self, low: float | None, high: float | None, members: Bools) -> Group:
        own = self.outcomes[members]
        flagged = np.nan if own.positive is None else own.units.average(own.said(own.positive))
        return Group(low, high, own.units.rows, scores(own), flagged)

    @property
    def _residuals(self) -> Floats:
        return self.outcomes.y - self.outcomes.estimates[:, 0]
