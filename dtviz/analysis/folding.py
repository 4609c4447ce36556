"""Which rows each round of a cross-validation learns from, and which it is judged on."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from dtviz.analysis.columns import Column
from dtviz.arrays import Ints
from dtviz.engine.folds import fold_counts, line_counts
from dtviz.errors import DtvizError
from dtviz.table.model import Table

FOLDS, FOLDS_OF_MANY_ROWS, MANY_ROWS = 10, 4, 5_000
PERIODS = 6
LEAST_ROWS = 5
"""Fewer rows are not cross-validated."""


@dataclass(frozen=True)
class Folding:
    kind: Literal["shuffled", "given", "together", "dated"]
    held: list[Ints]
    """For each round, how many rows of each line it holds out."""
    training: list[Ints]


def shuffled(table: Table, seed: int) -> Folding:
    """Stratified by the target, unless the table gives its own folds."""
    if table.folds is not None:
        return _by_number("given", table, table.folds % FOLDS)
    counts = line_counts(table)
    held = list(fold_counts(table, _how_many(table, int(counts.sum())), seed))
    return Folding("shuffled", held, [counts - part for part in held])


def together(table: Table, column: Column, seed: int) -> Folding:
    """The rows that share a value share a fold. Dealing the largest first evens the folds."""
    clusters = column.clusters
    sizes = np.bincount(clusters, line_counts(table))
    if len(sizes) < 2:
        raise DtvizError(f'--keep-together: "{column.attribute.name}" needs two values or more.')
    order = np.random.default_rng(seed).permutation(len(sizes))
    order = order[np.argsort(-sizes[order], kind="stable")]
    return _by_number("together", table, np.argsort(order)[clusters] % _how_many(table, len(sizes)))


def dated(table: Table, column: Column) -> Folding:
    """Each period but the first is predicted from all the earlier ones. No date is in two."""
    dates, name = column.values, column.attribute.name
    if column.attribute.categorical:
        raise DtvizError(f'--by-date needs a column of dates or numbers, but "{name}" holds texts.')
    if gaps := int(np.isnan(dates).sum()):
        raise DtvizError(
            f'--by-date: "{name}" is missing in {gaps} of the rows. Fill or drop them.'
        )
    counts = line_counts(table)
    _, day = np.unique(dates, return_inverse=True)
    sizes = np.bincount(day, counts)
    middles = (sizes.cumsum() - sizes / 2) / sizes.sum()
    period = (middles * PERIODS).astype(np.intp)[day]
    later = np.unique(period)[1:]
    if not len(later):
        raise DtvizError(f'--by-date: "{name}" needs two dates or more.')
    held = [counts * (period == number) for number in later]
    return Folding("dated", held, [counts * (period < number) for number in later])


def _by_number(kind: Literal["given", "together"], table: Table, folds: Ints) -> Folding:
    counts, numbers = line_counts(table), np.unique(folds)
    held = [counts * (folds == number) for number in numbers]
    return Folding(kind, held, [counts - part for part in held])


def _how_many(table: Table, units: int) -> int:
    return min(FOLDS if len(table) <= MANY_ROWS else FOLDS_OF_MANY_ROWS, units)
