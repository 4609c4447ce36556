"""Columns that, on their own, all but give the target away."""

import numpy as np

from dtviz.analysis.intervals import Units
from dtviz.arrays import Floats, Ints
from dtviz.trace.trace import Trace

GIVEAWAY = 0.95
_LEAST_ROWS, _MOST_BINS, _ROWS_A_BIN = 30, 50, 5


def giveaways(trace: Trace) -> dict[int, float]:
    """By column, the share of the target's variation that it explains, where that is suspect.

    It is the better of the column's best test at the root, and of grouping the rows by its values.
    """
    table, root = trace.sample.table, trace.node(0)
    units = Units.of(table)
    if units.rows < _LEAST_ROWS or not root.impurity:
        return {}
    shares = [
        _explained(_grouped(values, own.categorical), table.y, units, table.schema.regression)
        for own, values in zip(table.schema.attributes, table.x, strict=True)
    ]
    for best in root.bests():
        if len(best.split.conditions) == 2:  # Many branches would gain by their mere number.
            shares[best.split.column] = max(shares[best.split.column], best.gain / root.impurity)
    return {column: min(share, 1) for column, share in enumerate(shares) if share >= GIVEAWAY}


def _grouped(values: Floats, categorical: bool) -> Ints:
    """By value, or into bins of equal size. The gaps are a group."""
    levels, code = np.unique(values, return_inverse=True)
    bins = min(_MOST_BINS, max(len(values) // _ROWS_A_BIN, 2))
    if categorical or len(levels) <= bins:
        return code
    sizes = np.bincount(code)
    return np.where(np.isnan(values), bins, ((sizes.cumsum() - sizes) * bins // len(values))[code])


def _explained(groups: Ints, y: Floats, units: Units, regression: bool) -> float:
    """The adjusted R² of the groups: on the class indicators, or on the ranks of a number."""
    weights, count = units.weights, np.count_nonzero(np.bincount(groups))
    if 2 * count > units.rows:
        return 0.0
    sizes, total = np.maximum(np.bincount(groups, weights), 1e-300), weights.sum()
    if regression:
        ranks = np.searchsorted(np.sort(y), y).astype(float)
        ranks -= units.average(ranks)
        spread = (weights * ranks**2).sum()
        left = spread - (np.bincount(groups, weights * ranks) ** 2 / sizes).sum()
    else:
        classes = y.astype(np.intp)
        width = int(classes.max()) + 1
        cells = np.bincount(groups * width + classes, weights, len(sizes) * width).reshape(
            -1, width
        )
        spread = total - (cells.sum(axis=0) ** 2).sum() / total
        left = total - ((cells**2).sum(axis=1) / sizes).sum()
    return float(1 - left / spread * (units.rows - 1) / (units.rows - count))
