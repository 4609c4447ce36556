"""The impurity measures, each as the *cost* of a set of rows: its weight times its impurity.

Costs add up, so a gain is the parent's cost less the children's. `sums[0]` is the set's weight.
The further rows are its class weights or, for a numeric target, Σwz and (for SDR) Σwz² of the
standardised target z. All are shares of the node that is being split, so none exceeds 1.
"""

from collections.abc import Callable

import numpy as np

from dtviz.arrays import Floats

_TINY = 1e-30
_ROUNDING = 1e-14


def information(share: Floats) -> Floats:
    """p·log₂ p, with 0·log 0 = 0."""
    terms = np.maximum(share, _TINY)
    np.log2(terms, out=terms)
    terms *= share
    return terms


def entropy(sums: Floats) -> Floats:
    cost = information(sums[0])
    for share in sums[1:]:
        cost -= information(share)
    return cost


def gini(sums: Floats) -> Floats:
    return sums[0] + centred(sums)


def error(sums: Floats) -> Floats:
    return sums[0] - sums[1:].max(axis=0)


def deviation(sums: Floats) -> Floats:
    squares = sums[2] + centred(sums[:2])
    # The root would blow the rounding error of a constant set up from 1e-16 to 1e-8.
    squares[squares < _ROUNDING] = 0
    return np.sqrt(np.abs(sums[0]) * squares)


def centred(sums: Floats) -> Floats:
    """A sum of squared deviations, less the Σwz² that is the same before and after any split.

    This serves Gini too: it is the variance of the class indicators, summed over the classes.
    """
    return -_squares(sums) / np.maximum(sums[0], _ROUNDING)


def centred_gain(first: Floats) -> Floats:
    """The gain of two branches from the first alone: in a whole node the deviations sum to 0."""
    weights = 1 - first[0]
    weights *= first[0]
    return _squares(first) / np.maximum(weights, _ROUNDING, out=weights)


def _squares(sums: Floats) -> Floats:
    return np.einsum("i...,i...->...", sums[1:], sums[1:])


COSTS: dict[str, Callable[[Floats], Floats]] = {
    "entropy": entropy,
    "gain-ratio": entropy,
    "gini": gini,
    "error": error,
    "mse": centred,
    "sdr": deviation,
}
