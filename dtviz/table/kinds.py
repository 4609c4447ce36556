"""Decide what each column holds: categories, numbers or dates."""

import re

import numpy as np

from dtviz.arrays import Array
from dtviz.errors import DtvizError
from dtviz.table.categories import listed
from dtviz.table.grid import Column, Grid, Numbers, Texts
from dtviz.table.measures import scale_of
from dtviz.table.model import EXAM_ROWS
from dtviz.table.notation import NUMBERS, Scale
from dtviz.table.options import ReadOptions

CODE_ROWS = 1000
"""How many rows are searched for leading zeros."""
MOST_CLASSES = 10
"""A target with more whole values than this holds numbers."""

_PADDED = re.compile(r"0[0-9]+")
_MOST_CODES = 5


def told_categorical(name: str, options: ReadOptions) -> bool:
    return (
        name in options.categorical
        or name in options.keep_exact
        or bool(listed(options.ordinal + options.names, name))
    )


def choose_scale(column: Column, options: ReadOptions) -> Scale | None:
    """None stands for categories."""
    if told_categorical(column.name, options):
        if column.name in options.numeric:
            raise DtvizError(f'Column "{column.name}" cannot be both numeric and categorical.')
        return None
    if column.name in options.numeric:
        return NUMBERS
    if isinstance(column, Numbers):
        return column.scale
    return None if column.declared or is_padded(column) else scale_of(column)


def is_padded(column: Texts) -> bool:
    """Whether the column holds numbers with leading zeros, which are codes."""
    early = (column.texts[code] for code in set(column.codes[:CODE_ROWS].tolist()))
    return any(map(_PADDED.fullmatch, early)) and scale_of(column) is NUMBERS


def whole_values(values: Array, most: int) -> Array | None:
    """The distinct values, if all are whole and there are at most `most`."""
    for sample in (values[:CODE_ROWS], values):
        distinct = np.unique(sample[sample == sample])
        if len(distinct) > most or (distinct % 1).any():
            return None
    return distinct


def are_classes(values: Array, size: int) -> bool:
    """Whether a numeric target has a few whole values that `size` rows repeat well."""
    distinct = whole_values(values, MOST_CLASSES)
    return distinct is not None and (size >= 2 * len(distinct) or set(distinct) <= {0, 1})


def note_small_codes(name: str, values: Array, grid: Grid, options: ReadOptions) -> None:
    """In an exercise, 1, 2 and 3 may well be the names of categories."""
    if len(values) <= EXAM_ROWS and name not in options.numeric:
        distinct = whole_values(values, min(_MOST_CODES, len(values) // 2))
        if distinct is not None and len(distinct) > 1 and set(distinct) <= set(range(10)):
            grid.note("small_codes", column=name)
