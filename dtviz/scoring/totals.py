"""What the rows at each node add up to."""

from dataclasses import dataclass, fields

import numpy as np

from dtviz.arrays import Array, Floats, sums_by
from dtviz.scoring.flow import Flow
from dtviz.scoring.impurity import COSTS
from dtviz.scoring.sample import Sample
from dtviz.settings import Settings

TIE = 1e-12
"""Scores closer than this are equal. Rounding stays a hundred times below it."""
WEKA_TIE = 1e-6


@dataclass(frozen=True)
class Totals:
    """One item per node."""

    size: Floats
    """Rows, counting fractions and count-table lines, but no weights."""
    weight: Floats
    value: Floats
    """Shape (nodes, classes) of class weights, or (nodes, 1) of means."""
    impurity: Floats
    """Exactly 0 in a pure or empty node."""

    def __getitem__(self, nodes: Array | slice) -> "Totals":
        return Totals(*(getattr(self, item.name)[nodes] for item in fields(self)))

    @classmethod
    def join(cls, parts: list["Totals"]) -> "Totals":
        names = (item.name for item in fields(cls))
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))

    def deviation(self, settings: Settings) -> Floats:
        """The standard deviation of a numeric target."""
        return self.impurity if settings.criterion == "sdr" else np.sqrt(self.impurity)

    def tolerance(self, settings: Settings) -> Floats:
        """How close two scores at each node must be to tie."""
        if not settings.regression:
            return np.full(len(self.size), WEKA_TIE if settings.weka else TIE)
        # A target far from zero lost digits on the way from decimal to binary.
        lost = np.abs(self.value[:, 0]) / np.maximum(self.deviation(settings), 1e-300)
        # So does the small side of a cut in a large node, where an outlier can still win.
        return self.impurity * (TIE + 4 * np.finfo(float).eps * (np.minimum(lost, 1e9) + self.size))


def add_up(sample: Sample, flow: Flow, nodes: int) -> Totals:
    """The totals of nodes 0 to `nodes` - 1, which may be empty."""
    amounts = flow.amounts(sample.weights)
    weight = size = sums_by(flow.nodes, amounts, nodes)
    if sample.weights is not sample.sizes:
        size = sums_by(flow.nodes, flow.amounts(sample.sizes), nodes)
    divisor = np.where(weight > 0, weight, 1)
    summarise = _moments if sample.settings.regression else _class_weights
    return Totals(size, weight, *summarise(sample, flow, amounts, divisor))


def _class_weights(
    sample: Sample, flow: Flow, amounts: Floats, weight: Floats
) -> tuple[Floats, Floats]:
    width = len(sample.table.schema.classes)
    cells = flow.nodes * width + sample.classes[flow.rows]
    counts = sums_by(cells, amounts, len(weight) * width).reshape(-1, width)
    shares = np.vstack([np.ones(len(weight)), counts.T / weight])
    mixed = np.count_nonzero(counts, axis=1) > 1
    return counts, np.where(mixed, COSTS[sample.settings.criterion](shares), 0.0)


def _moments(sample: Sample, flow: Flow, amounts: Floats, weight: Floats) -> tuple[Floats, Floats]:
    y = sample.table.y[flow.rows]
    # Measured from one of the node's own values, a constant target gives exact zeros.
    origin = np.zeros(len(weight))
    origin[flow.nodes] = y
    y -= origin[flow.nodes]
    shift = sums_by(flow.nodes, amounts * y, len(weight)) / weight
    y -= shift[flow.nodes]
    variance = sums_by(flow.nodes, amounts * y * y, len(weight)) / weight
    impurity = np.sqrt(variance) if sample.settings.criterion == "sdr" else variance
    return (origin + shift)[:, None], impurity
