"""How well a probability ranks one class against the rest, and whether it is calibrated."""

import math
from dataclasses import dataclass

import numpy as np

from dtviz.analysis.intervals import Estimate, Units, Z, wilson
from dtviz.arrays import Bools, Floats

_BINS, _ROWS_A_BIN = 10, 20


@dataclass(frozen=True)
class Ranking:
    """The curves have a point for each distinct probability, from the highest down."""

    false_rate: Floats
    recall: Floats
    precision: Floats
    prevalence: float
    auc: Estimate
    average_precision: Estimate
    influence: Floats
    """Each row's pull on the AUC."""


@dataclass(frozen=True)
class Bin:
    predicted: float
    observed: Estimate


def rank(scores: Floats, actual: Bools, units: Units) -> Ranking | None:
    """None unless some rows are of the class and some are not."""
    if actual.all() or not actual.any():
        return None
    _, level = np.unique(-scores, return_inverse=True)
    hits, others = (np.bincount(level, units.weights * side) for side in (actual, ~actual))
    recall, false_rate = hits.cumsum() / hits.sum(), others.cumsum() / others.sum()
    precision = hits.cumsum() / (hits + others).cumsum()
    prevalence = units.average(actual)
    # DeLong's placements: the share of the other side that a row is rightly ranked against.
    outranks = 1 - false_rate + others / others.sum() / 2
    outranked = recall - hits / hits.sum() / 2
    auc = float(hits @ outranks / hits.sum())
    influence = np.where(
        actual, (outranks[level] - auc) / prevalence, (outranked[level] - auc) / (1 - prevalence)
    )
    rarer = min(units[actual].effective_rows, units[~actual].effective_rows)
    average = wilson(float(hits @ precision / hits.sum()), units[actual].effective_rows)
    interval = bounded(auc, units.variance(influence), rarer)
    return Ranking(false_rate, recall, precision, prevalence, interval, average, influence)


def bounded(value: float, variance: float, rows: float) -> Estimate:
    """For a figure between 0 and 1: symmetric in the logit.

    Rows that all agree show no variance, yet prove no certainty: then Wilson's interval on `rows`.
    """
    if variance < 1e-24 or not 0 < value < 1:
        return wilson(value, rows)
    odds = value / (1 - value)
    factor = math.exp(min(Z * math.sqrt(variance) / (value * (1 - value)), 100))
    return Estimate(value, odds / (odds + factor), odds / (odds + 1 / factor))


def calibration(scores: Floats, actual: Bools, units: Units) -> list[Bin]:
    return [
        Bin(units[part].average(scores[part]), units[part].share(actual[part]))
        for part in bins_of(scores, units)
    ]


def bins_of(scores: Floats, units: Units) -> list[Bools]:
    """Up to ten bins of about equal size. Equal scores stay together; no bin is a lone row."""
    _, level = np.unique(scores, return_inverse=True)
    sizes = np.bincount(level, units.sizes)
    count = min(_BINS, max(units.rows // _ROWS_A_BIN, 1))
    place = ((sizes.cumsum() - sizes / 2) / sizes.sum() * count).astype(np.intp)[level]
    bins: list[Bools] = []
    for number in np.unique(place):
        part = place == number
        if bins and min(units[part].rows, units[bins[-1]].rows) < _ROWS_A_BIN / 2:
            part |= bins.pop()
        bins.append(part)
    return bins
