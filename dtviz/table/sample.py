"""Choose the rows that count, and lay typed columns out as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from dtviz.arrays import Array, Floats, Ints
from dtviz.errors import DtvizError
from dtviz.parallel import each
from dtviz.table.counts import amounts, checked_counts, line_per_class
from dtviz.table.grid import Grid
from dtviz.table.options import ReadOptions

Cells: TypeAlias = tuple[Array, Ints | None]
"""A typed column: its values, or its distinct values and each row's index into them."""


@dataclass(frozen=True)
class Sample:
    """The rows to learn from or to test on."""

    grid: Grid
    positions: Ints | None = None
    """Where each row stood in its table, counted from 0, if not all of them are here."""
    counts: Ints | None = None
    weights: Floats | None = None
    unlabelled: Grid | None = None

    @property
    def size(self) -> int:
        return len(self.grid) if self.counts is None else int(self.counts.sum())

    def labels(self, identifier: str | None) -> list[str] | None:
        if identifier is None or identifier not in self.grid.columns:
            return None if self.positions is None else list(map(str, (self.positions + 1).tolist()))
        column = self.grid.columns[identifier].spelt()
        labels = column.cells()
        for row in np.flatnonzero(column.blank).tolist():
            labels[row] = str(row + 1 if self.positions is None else self.positions[row] + 1)
        return labels


def labelled_rows(grid: Grid, target: str, options: ReadOptions) -> Sample:
    """Leave out the rows that have no target, and those whose count or weight is zero."""
    positions, counts, weights = None, None, None
    if len(options.counts) > 1:
        grid, positions, counts = line_per_class(grid, target, options)
    elif options.counts:
        counts = amounts(grid, options.counts[0], options, whole=True)
    present = np.ones(len(grid), bool) if counts is None else counts > 0
    if options.weight:
        weights = amounts(grid, options.weight, options, whole=False)
        if weightless := np.count_nonzero(present & (weights == 0)):
            grid.note("weightless", count=int(weightless))
        present &= weights > 0
    blank = grid.columns[target].blank & present
    if blank.any():
        lost = blank.sum() if counts is None else counts[blank].sum()
        grid.note("no_target", column=target, count=int(lost))
    kept = present & ~blank
    if not kept.any():
        raise DtvizError(f'No row that counts has a value in the target column "{target}".')
    if not kept.all():
        positions = np.flatnonzero(kept) if positions is None else positions[kept]
    return Sample(
        grid.where(kept),
        positions,
        None if counts is None else checked_counts(counts[kept]),
        None if weights is None else weights[kept],
        grid.where(blank) if blank.any() else None,
    )


def stack(columns: Sequence[Cells], size: int) -> Floats:
    """Shape (columns, rows)."""
    x = np.empty((len(columns), size))

    def fill(place: int) -> None:
        values, codes = columns[place]
        if codes is None:
            x[place] = values
        else:
            np.take(values, codes, out=x[place], mode="clip")  # the default mode copies twice

    each(fill, range(len(columns)), elements=size)
    return x
