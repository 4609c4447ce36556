"""Some nodes of a level, and what each of their rows adds to the sums that scores come from."""

from functools import cache, cached_property

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.scoring.flow import Flow
from dtviz.scoring.impurity import COSTS, centred
from dtviz.scoring.sample import Sample
from dtviz.scoring.totals import Totals

UNIT = 2.0**-61
"""Sums run in fixed point. Integer addition is exact, so neither the order of the rows nor the
neighbouring nodes can touch a score; it is also ten times as fast as a float cumsum."""


class Batch:
    """The nodes are numbered from 0, and none is empty. Sums are shares of their node."""

    def __init__(self, sample: Sample, flow: Flow, totals: Totals) -> None:
        settings = sample.settings
        self.sample, self.settings, self.flow, self.totals = sample, settings, flow, totals
        self.scale = totals.impurity if settings.regression else np.ones(len(totals.size))
        """Turns a gain in shares back into units of impurity."""
        self.tolerance = totals.tolerance(settings) / np.where(self.scale > 0, self.scale, 1)
        needs_counts = settings.fills or settings.cuts == "boundary"
        self.centred = settings.criterion == "mse" or (
            settings.criterion == "gini" and not needs_counts
        )
        """Whether the rows after the weight are deviations, and the cost is `centred`."""

        share = flow.amounts(sample.weights) / (totals.weight * UNIT).take(flow.nodes)
        factors = self._factors()
        self._scored = 1 + len(factors)
        weighted = sample.weights is not sample.sizes
        self.size_row = self._scored if weighted else 0
        """The row of the sums that counts rows. It is the weight unless rows are weighted."""
        self.terms = np.empty((self._scored + weighted, len(flow)), dtype=np.int64)
        self.terms[0], self.terms[1 : self._scored] = (
            share,
            np.multiply(factors, share, out=factors),
        )
        if weighted:
            self.terms[-1] = flow.amounts(sample.sizes) / (totals.size * UNIT).take(flow.nodes)
        self.sums = np.add.reduceat(self.terms, flow.starts[:-1], axis=1)

    @cached_property
    def equal_weights(self) -> Floats | None:
        """The running weight, if all rows weigh the same: it is then alike in any order."""
        flow = self.flow
        if self.sample.weights is not None or flow.fractions is not None:
            return None
        return (np.arange(1, len(flow) + 1) - flow.starts.take(flow.nodes)) * self.terms[0] * UNIT

    def _factors(self) -> Floats:
        flow, totals = self.flow, self.totals
        if self.settings.regression:
            deviation = totals.deviation(self.settings)
            z = self.sample.table.y.take(flow.rows) - totals.value[:, 0].take(flow.nodes)
            z /= np.where(deviation > 0, deviation, 1).take(flow.nodes)
            return z[None] if self.centred else np.array([z, z * z])
        width = totals.value.shape[1]
        if not self.centred:
            return (self.classes == np.arange(width)[:, None]).astype(float)
        contrasts = _contrasts(width)
        means = contrasts @ (totals.value.T / totals.weight)
        factors = contrasts.take(self.classes, axis=1, mode="wrap")
        factors -= np.repeat(means, np.diff(flow.starts), axis=1)
        return factors

    def by_class(self, sums: Floats) -> Floats:
        """A row per class, or the one of Σwz. Centred sums give weights less the expected ones."""
        width = self.totals.value.shape[1]
        if self.centred and not self.settings.regression:
            return _contrasts(width).T @ sums[1:width]
        return sums[1 : 1 + width]

    @cached_property
    def classes(self) -> Ints:
        return self.sample.classes.take(self.flow.rows).astype(np.int16)

    @cached_property
    def has_long_runs(self) -> bool:
        """Whether most neighbours in a sorted column can be expected to share their class."""
        if self.settings.regression:
            return False
        return bool(self.totals.value.max(axis=1).sum() > 0.6 * self.totals.weight.sum())

    def cost(self, sums: Floats) -> Floats:
        return (centred if self.centred else COSTS[self.settings.criterion])(self.scored(sums))

    def scored(self, sums: Floats) -> Floats:
        return sums[: self._scored]


@cache
def _contrasts(classes: int) -> Floats:
    """Helmert's: orthonormal rows that sum to 0.

    They keep the length of any vector of class deviations, and with it Gini, in one row fewer.
    """
    k = np.arange(1, classes)[:, None]
    rows = (np.arange(classes) < k) - k * (np.arange(classes) == k)
    return rows / np.sqrt(k * (k + 1))
