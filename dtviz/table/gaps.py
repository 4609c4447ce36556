"""Decide which words stand for a missing value."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import compress

import numpy as np

from dtviz.table.grid import Column, Grid, Numbers, Texts
from dtviz.table.measures import scale_of
from dtviz.table.notation import NUMBERS
from dtviz.table.spelling import clean

_USUAL = r"NA N/A n.a. ND N/D n.d. n.d n.s. n.c. NaN NaT null <NA> \N"
_WORDS = frozenset(
    spelling
    for word in _USUAL.split()
    for spelling in (word, word.lower(), word.upper(), word.capitalize())
)
_ERRORS = {"#N/A", "#N/D", "#DIV/0!", "#VALUE!", "#VALORE!", "#REF!", "#RIF!", "#NUM!", "#NULL!"}
_SIGNS = {"-", "--", "–", "—", ".", "..", "...", "…"}
MARKS = _WORDS | _ERRORS | _SIGNS
"""Missing among numbers and dates. A sign never counts in other columns: "-" is a common class."""


def gap_marks(grid: Grid, given: Collection[str]) -> frozenset[str]:
    """The marks that hold in every column: the user's, and those that the file uses for gaps."""
    found = grid.marks.union(*map(_marks_among_figures, grid.columns.values()))
    return frozenset(map(clean, given)) | (found - _SIGNS - {"?"})


def _marks_among_figures(column: Column) -> frozenset[str]:
    if isinstance(column, Numbers):
        return column.marks
    marks = MARKS.intersection(column.texts)
    if not marks or column.declared or not scale_of(column.without(marks | {"?"})):
        return frozenset()
    return marks


def blank_gaps(grid: Grid, marks: frozenset[str], values: Mapping[str, Collection[str]]) -> Grid:
    """Turn marks into blanks, in the columns of `values`, sparing the texts that it lists."""
    columns, guessed = dict(grid.columns), set[str]()
    for name, spared in values.items():
        column = columns[name]
        found = (marks | _marks_among_figures(column)).difference(spared)
        if isinstance(column, Texts):
            columns[name] = column.without({"?", *found, *_equal_numbers(column, found)})
            guessed |= found.intersection(column.texts)
        else:
            if codes := _numbers_in(found):
                marked = np.isin(column.values, codes)
                columns[name] = replace(column, values=np.where(marked, np.nan, column.values))
            guessed |= column.marks
    for mark in sorted(guessed & MARKS):
        grid.note("mark", mark=mark)
    return replace(grid, columns=columns)


def _numbers_in(marks: Collection[str]) -> list[float]:
    return [value for mark in marks if not np.isnan(value := np.fmin(*NUMBERS.read(mark)))]


def _equal_numbers(column: Texts, marks: Collection[str]) -> list[str]:
    """A mark such as -999 is also found as -999.0."""
    if not (codes := _numbers_in(marks)):
        return []
    return list(compress(column.texts, np.isin(column.rough(NUMBERS), codes)))
