"""95 % intervals for rows that may be weighted, counted, or bound together as one customer's."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from dtviz.arrays import Array, Bools, Floats, Ints
from dtviz.table.model import Table

LEVEL = 0.95
Z = NormalDist().inv_cdf((1 + LEVEL) / 2)


@dataclass(frozen=True)
class Estimate:
    """NaN stands for what the rows cannot tell, as the precision of a class never given."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan

    def within(self, least: float, most: float) -> "Estimate":
        return Estimate(self.value, *np.clip([self.low, self.high], least, most).tolist())


def wilson(share: float, rows: float) -> Estimate:
    """The score interval of a proportion (Wilson, 1927)."""
    centre = share + Z**2 / (2 * rows)
    spread = Z * math.sqrt(max(share * (1 - share), 0) / rows + Z**2 / (4 * rows**2))
    scale = 1 + Z**2 / rows
    return Estimate(share, (centre - spread) / scale, (centre + spread) / scale).within(0, 1)


def student(mean: float, variance: float, rows: float) -> Estimate:
    """The interval of a mean. `variance` has the divisor `rows`."""
    from scipy.special import stdtrit

    if rows < 2:
        return Estimate(mean)
    spread = float(stdtrit(rows - 1, (1 + LEVEL) / 2)) * math.sqrt(variance / (rows - 1))
    return Estimate(mean, mean - spread, mean + spread)


@dataclass(frozen=True)
class Units:
    """How much each line of a table counts, and which lines are not independent."""

    weights: Floats
    """Count times row weight. Class weights steer a fit, and have no part in judging it."""
    sizes: Floats
    clusters: Ints | None = None

    @classmethod
    def of(cls, table: Table, clusters: Ints | None = None) -> "Units":
        sizes = np.ones(len(table)) if table.counts is None else table.counts.astype(float)
        return cls(sizes if table.weights is None else sizes * table.weights, sizes, clusters)

    def __getitem__(self, lines: Array) -> "Units":
        clusters = None if self.clusters is None else self.clusters[lines]
        return Units(self.weights[lines], self.sizes[lines], clusters)

    @property
    def rows(self) -> int:
        return round(self.sizes.sum())

    @property
    def effective_rows(self) -> float:
        """As many equal and independent rows would be as precise (Kish, 1965)."""
        return 1 / self.variance(np.ones(len(self.weights)))

    def average(self, values: Array) -> float:
        return float((self.weights * values).sum() / self.weights.sum())

    def variance(self, influence: Array) -> float:
        """Of a statistic that moves as the mean of these values does: the sandwich estimator."""
        pulls = self.weights * influence / self.weights.sum()
        if self.clusters is None:
            return float((pulls**2 / self.sizes).sum())
        return float((np.bincount(self.clusters, pulls) ** 2).sum())

    def around(self, value: float, influence: Floats) -> Estimate:
        spread = Z * math.sqrt(self.variance(influence))
        return Estimate(value, value - spread, value + spread)

    def mean(self, values: Floats) -> Estimate:
        mean = self.average(values)
        return self.around(mean, values - mean)

    def share(self, hits: Bools) -> Estimate:
        """Wilson's interval, on the rows that the design is worth (Kish's design effect)."""
        if not len(hits):
            return Estimate()
        share = self.average(hits)
        if self.clusters is None or hits.all() or not hits.any():
            return wilson(share, self.effective_rows)
        worth = share * (1 - share) / max(self.variance(hits - share), 1e-300)
        return wilson(share, min(worth, Units(self.weights, self.sizes).effective_rows))

    def quantiles(self, values: Floats, shares: list[float]) -> list[float]:
        found = np.quantile(values, shares, weights=self.weights, method="inverted_cdf")
        return list(map(float, found))
