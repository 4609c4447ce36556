"""Where a threshold lies between two neighbouring values, and how it is best written."""

from dataclasses import replace

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.scoring.sample import Sample
from dtviz.scoring.splits import Shape, Splits
from dtviz.table.model import Kind

_POWERS = 10.0 ** np.arange(23)
"""The powers of ten that a float holds exactly."""
_WRITTEN_IN_FULL = 10
_FEWEST_DIGITS = 5


def with_thresholds(sample: Sample, splits: Splits) -> Splits:
    """The same tests, with a threshold for each cut that has none yet."""
    cuts = np.flatnonzero((splits.shape == Shape.THRESHOLD) & np.isnan(splits.threshold))
    threshold = splits.threshold.copy()
    threshold[cuts] = _between(sample, splits.column[cuts], splits.below[cuts], splits.above[cuts])
    return replace(splits, threshold=threshold)


def _between(sample: Sample, columns: Ints, below: Ints, above: Ints) -> Floats:
    """A threshold that parts the codes `below` and `above` in each of `columns`."""
    settings, strict = sample.settings, sample.settings.strict
    low, high = sample.ranking.value(columns, below), sample.ranking.value(columns, above)
    edge = high if strict else low
    # Rounding gives the midpoint of the decimals as typed: 0.15, not 0.15000000000000002.
    points = _rounded(low / 2 + high / 2, 15, np.maximum(np.abs(low), np.abs(high)))
    for column, attribute in enumerate(sample.table.schema.attributes):
        if attribute.kind is Kind.NUMERIC and settings.threshold == "midpoint":
            continue
        own, seen = columns == column, sample.observed[column]
        if attribute.categorical:
            points[own] = low[own] + 0.5
        elif settings.threshold == "lower":
            points[own] = edge[own]
        elif settings.threshold == "observed":
            points[own] = seen.take(_rank(seen, points[own], strict) - 1 + strict, mode="clip")
        else:  # dates are cut at a whole day
            points[own] = np.ceil(points[own]) if strict else np.floor(points[own])
    parts = (low < points) & (points <= high) if strict else (low <= points) & (points < high)
    return np.where(parts, points, edge)


def shortened(sample: Sample, columns: Ints, thresholds: Floats) -> Floats:
    """Long thresholds, rounded to as few digits as send every row of the table the same way."""
    if sample.coded:
        return _floored(sample, columns, thresholds)
    short, strict = thresholds.copy(), sample.settings.strict
    long = np.flatnonzero(np.abs(_rounded(thresholds, _WRITTEN_IN_FULL) - thresholds) > 0)
    for column in np.unique(columns[long]):
        if sample.table.schema.attributes[column].kind is not Kind.NUMERIC:
            continue
        seen, items = sample.observed[column], long[columns[long] == column]
        rank = _rank(seen, thresholds[items], strict)
        low, high = seen[rank - 1], seen.take(rank, mode="clip")
        for digits in range(14, _FEWEST_DIGITS - 1, -1):
            trial = _rounded(thresholds[items], digits)
            safe = (low < trial) & (trial < high)
            short[items[safe]] = trial[safe]
    return short


def _floored(sample: Sample, columns: Ints, thresholds: Floats) -> Floats:
    """An imported model compares in single precision: it may send 0.15 to the right of "0.15".

    Rounded down to 0.14999, the test is true to the model for every number of no more digits.
    """
    short, cuts = thresholds.copy(), ~np.isnan(thresholds)
    for column in np.unique(columns[cuts]):
        if sample.table.schema.attributes[column].kind is not Kind.NUMERIC:
            continue
        seen, items = sample.observed[column], np.flatnonzero(cuts & (columns == column))
        exact = thresholds[items]
        rank = _rank(seen, exact, strict=False)
        low, high = seen.take(rank - 1, mode="clip"), seen.take(rank, mode="clip")
        scale = np.maximum(np.abs(low), np.abs(high))
        long = _rounded(exact, _WRITTEN_IN_FULL, scale) != exact
        for digits in range(14, _FEWEST_DIGITS - 1, -1):
            trial = _rounded(exact, digits, scale, down=True)
            # In a single-precision column, 0.1 is how the value 0.10000000149 is written.
            safe = long & ((low <= trial) | (low == trial.astype(np.float32)))
            short[items[safe]] = trial[safe]
    return short


def _rank(values: Floats, thresholds: Floats, strict: bool) -> Ints:
    """How many of the sorted values go to the first branch."""
    return np.searchsorted(values, thresholds, side="left" if strict else "right")


def _rounded(
    values: Floats, digits: int, scale: Floats | None = None, *, down: bool = False
) -> Floats:
    """The floats nearest to the decimals of so many significant digits, counted on `scale`."""
    scale = np.abs(values) if scale is None else scale
    decimals = digits - 1 - np.floor(np.log10(np.where(scale > 0, scale, 1))).astype(np.intp)
    power = _POWERS.take(decimals, mode="clip")
    units = np.rint(values * power)
    if down:
        units -= units / power > values
    return np.where(decimals < len(_POWERS), units / power, values)
