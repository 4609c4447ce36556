"""Statistical limits: pessimistic estimates of a leaf's errors, and the chi-square test."""

from collections.abc import Callable
from statistics import NormalDist

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.settings import Settings


def z_score(settings: Settings) -> float:
    return NormalDist().inv_cdf(1 - settings.confidence) if settings.z is None else settings.z


def estimated_errors(weight: float, errors: float, settings: Settings) -> float:
    """The errors to expect of a leaf that has `errors` in `weight` training rows."""
    if settings.bound == "penalty":
        return errors + settings.penalty
    return weight * _RATES[settings.bound](weight, errors, settings) if weight > 1e-9 else 0.0


def _binomial(weight: float, errors: float, settings: Settings) -> float:
    """The rate at which so few errors would have probability CF (Clopper and Pearson)."""
    if errors == 0:
        return 1 - settings.confidence ** (1 / weight)
    from scipy.special import betaincinv

    return float(betaincinv(errors + 1, weight - errors, 1 - settings.confidence))


def _normal(weight: float, errors: float, settings: Settings) -> float:
    """The upper end of Wilson's interval."""
    z, rate = z_score(settings), errors / weight
    spread = z * (rate * (1 - rate) / weight + z**2 / (4 * weight**2)) ** 0.5
    return (rate + z**2 / (2 * weight) + spread) / (1 + z**2 / weight)


def _corrected(weight: float, errors: float, settings: Settings) -> float:
    """J48's: binomial with no error, Wilson with half an error more from one, linear between."""
    if errors < 1:
        none = _binomial(weight, 0, settings)
        return none + errors * (_corrected(weight, 1, settings) - none)
    if errors + 0.5 >= weight:
        return max(1, errors / weight)
    return _normal(weight, errors + 0.5, settings)


_RATES: dict[str, Callable[[float, float, Settings], float]] = {
    "binomial": _binomial,
    "normal": _normal,
    "corrected": _corrected,
}


def chi_square(counts: Floats, starts: Ints) -> tuple[Floats, Ints, Floats]:
    """Pearson's statistic, its degrees of freedom and the p-value of several splits.

    `counts` has a row of class weights per branch, and a run of rows per split. Empty branches
    and absent classes add no degree of freedom.
    """
    from scipy.special import chdtrc

    def per_split(values: Floats) -> Floats:
        return np.add.reduceat(values, starts[:-1], axis=0)

    classes, branches = per_split(counts), counts.sum(axis=1)
    shares = classes / classes.sum(axis=1, keepdims=True)
    expected = branches[:, None] * np.repeat(shares, np.diff(starts), axis=0)
    statistic = per_split((counts - expected) ** 2 / np.where(expected > 0, expected, 1)).sum(1)
    freedom = (per_split(branches > 0) - 1) * (np.count_nonzero(classes, axis=1) - 1)
    return statistic, freedom.astype(np.intp), np.where(freedom > 0, chdtrc(freedom, statistic), 1)
