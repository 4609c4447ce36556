"""Columns that say how much a row counts, or in which fold it lies."""

from dataclasses import replace

import numpy as np

from dtviz.arrays import Array, Ints
from dtviz.errors import DtvizError
from dtviz.table.grid import Grid, Numbers, Texts
from dtviz.table.limits import Limit
from dtviz.table.measures import measure
from dtviz.table.model import Kind
from dtviz.table.notation import NUMBERS
from dtviz.table.options import ReadOptions


def amounts(grid: Grid, name: str, options: ReadOptions, *, whole: bool) -> Array:
    """A column of counts or weights."""
    values, _ = measure(grid.columns[name], NUMBERS, grid, options)
    wrong = ~(values >= 0) | (whole & (values % 1 > 0))
    if wrong.any():
        need = "count must be a whole number" if whole else "weight must be a number"
        hint = " For fractions, use --weight." * bool(whole and values[wrong][0] > 0)
        raise DtvizError(f"{grid.place(int(wrong.argmax()), name)}: a {need}, 0 or more.{hint}")
    return values.astype(float)


def line_per_class(grid: Grid, target: str, options: ReadOptions) -> tuple[Grid, Ints, Array]:
    """Turn a column per class into a line per class. Also gives each one's old line and count."""
    if target in grid.columns:
        raise DtvizError(
            f'With a column per class, the target needs a new name, but "{target}" is a column. '
            "Give another with --target."
        )
    classes = options.counts
    counts = np.stack([amounts(grid, name, options, whole=True) for name in classes], axis=1)
    lines, codes = np.divmod(np.arange(counts.size), len(classes))
    grid = grid.take(lines)
    column = Texts(target, list(classes), codes, Kind.NOMINAL)
    return replace(grid, columns=grid.columns | {target: column}), lines, counts.ravel()


def checked_counts(counts: Array) -> Ints:
    Limit.ROWS.check(counts.sum(), "By its counts, the table")
    return counts.astype(np.int64)


def folds_of(grid: Grid, name: str) -> Ints:
    """Numbered from 0, in the order of their numbers or names."""
    column = grid.columns[name]
    if column.blank.any():
        raise DtvizError(f"{grid.place(int(column.blank.argmax()), name)}: the fold is missing.")
    if isinstance(column, Numbers):
        labels = column.values
    elif column.readable(NUMBERS).all():
        labels = column.rough(NUMBERS)[column.codes]
    else:
        labels = np.array(column.texts)[column.codes]
    distinct, folds = np.unique(labels, return_inverse=True)
    if len(distinct) < 2:
        raise DtvizError(f'Column "{name}" must give at least two folds.')
    return folds
