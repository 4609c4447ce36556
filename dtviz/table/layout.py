"""Find the table among the rows of a file or a sheet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest
from typing import TypeAlias

import numpy as np

from dtviz.arrays import Bools
from dtviz.errors import DtvizError
from dtviz.table.grid import UNNAMED, Column, Grid, Numbers, Texts
from dtviz.table.limits import Limit, check_shape
from dtviz.table.model import Note
from dtviz.table.notation import DATES, NUMBERS
from dtviz.table.spelling import clean

Rows: TypeAlias = Sequence[Sequence[str]]

_SAMPLE = 200
_PANDAS_INDEX = re.compile(r"Unnamed: 0(\.\d+)?")
_TOTAL = re.compile(
    r"(grand )?(total[eis]?|tot\.|sum|somma)( (complessivo|generale|anno))?:?", re.I
)


@dataclass(frozen=True)
class Header:
    names: list[str]
    """One per cell of a row; empty where a column has none."""
    start: int
    """How many rows come before the data."""
    notes: tuple[Note, ...] = ()


def grid_of(rows: Rows, header: Header) -> Grid:
    body, width = rows[header.start :], len(header.names)
    check_shape(len(body), width)
    _refuse_ragged(body, header)
    cells = zip_longest(header.names, *body, fillvalue="")
    columns = [Texts.of(name, texts) for name, *texts in islice(cells, width)]
    return assemble(columns, len(body), header)


def find_header(rows: Rows, given: int | None, *, row_names: bool = False) -> Header:
    """`row_names` allows R's layout, in which the header has no cell for the first column."""
    head = [list(map(clean, row)) for row in rows[: _SAMPLE + (given or 0)]]
    if not any(map(any, head)):
        raise DtvizError("There is no table here: it is empty.")
    Limit.COLUMNS.check(max(map(len, head)))
    if given == 0:
        width = _commonest([len(row) for row in head if any(row)])
        return Header([f"Col{place + 1}" for place in range(width)], 0)
    if given and not any(map(any, head[given - 1 : given])):
        raise DtvizError(f"--header {given} names an empty row.")
    start = given or _count_titles(head) + 1
    names, body = head[start - 1], [row for row in head[start:] if any(row)]
    shifted = all(len(row) == len(names) + 1 and row[-1] for row in body)
    if row_names and shifted and len({row[0] for row in body}) == len(body) > 1:
        names = ["", *names]
    if given is None:
        _refuse_data_as_header(names, body, start)
    titles = 0 if given else sum(map(any, head[: start - 1]))
    return Header(names, start, (Note("titles", {"count": titles}),) if titles else ())


def _commonest(sizes: list[int]) -> int:
    return max(Counter(sizes).items(), key=lambda item: item[::-1])[0]


def _count_titles(head: Rows) -> int:
    """The rows above the header: they fill few cells, or fewer than usual before an empty row."""
    sizes = [sum(map(bool, row)) for row in head]
    usual = _commonest([size for size in sizes if size])
    for number, (row, size, below) in enumerate(zip(head, sizes, [*sizes[1:], 1], strict=True)):
        over_index = size == 1 and usual == 2 and not row[0]
        if size >= usual or (below and (over_index or size > usual / 2)):
            return number
    raise AssertionError("some row has the usual size")


def _is_figure(text: str) -> bool:
    return not np.isnan([NUMBERS.read(text), DATES.read(text)]).all()


def _refuse_data_as_header(names: Sequence[str], body: Rows, number: int) -> None:
    """A word above numbers proves a header. A number there, or names that recur, speak against."""
    if not body or names[:3] in (["0", "1", "2"], ["", "0", "1"]):  # pandas' default names
        return
    above_figures, recurring = [], 0
    for name, *cells in zip_longest(names, *body, fillvalue=""):
        values = [cell for cell in cells[:20] if cell not in ("", "?")]
        if name not in ("", "?", "NA") and sum(map(_is_figure, values)) > len(values) / 2:
            above_figures.append(_is_figure(name))
        recurring += bool(name) and 0 < cells.count(name) != body.count(names)
    words_above = above_figures.count(False)
    if recurring > len(names) / 2 or (any(above_figures) and words_above == 0):
        raise DtvizError(
            f"Row {number} looks like data, not like the names of the columns. Add a row of names, "
            f"or give --header 0 to call them Col1, Col2, …; if it is one, give --header {number}."
        )


def _refuse_ragged(body: Rows, header: Header) -> None:
    """Empty cells at the end of a row or of the header do not count. Nor do footnotes."""
    width = len(header.names)
    named = max(place for place, name in enumerate(header.names, 1) if name)
    end = len(body)
    while end and len(body[end - 1]) <= 1 and _may_be_footnote(body, end - 1):
        end -= 1
    for number, row in enumerate(body[:end], header.start + 1):
        if (len(row) < named and any(map(clean, row))) or any(map(clean, row[width:])):
            remedy = (
                "Put quotes around a value that contains the separator, such as a decimal comma"
                if len(row) > width
                else 'Write "?" for a missing value'
            )
            raise DtvizError(
                f"Row {number} has {len(row)} cell{'s' * (len(row) != 1)}, but the header in row "
                f"{header.start} has {named}. {remedy}; or check --separator and --header."
            )


def _may_be_footnote(body: Rows, row: int) -> bool:
    text = clean("".join(body[row]))
    return not text or " " in text or not any(body[row - 1])


def assemble(columns: Sequence[Column], size: int, header: Header) -> Grid:
    """Name the columns, and drop the rows and columns that are no part of the table."""
    grid = Grid({}, np.arange(header.start + 1, header.start + 1 + size), list(header.notes))
    for place, column in enumerate(columns, 1):
        name = "" if _PANDAS_INDEX.fullmatch(column.name) else column.name
        if not name and column.blank.all():
            continue
        if name in grid.columns:
            raise DtvizError(
                f'Columns {header.names.index(name) + 1} and {place} are both named "{name}". '
                "Rename one; or, if the names are in another row, give it with --header."
            )
        if name or not grid.columns:
            grid.columns[name or UNNAMED] = replace(column, name=name or UNNAMED)
        elif column.name or column.blank.mean() > 0.5:
            grid.note("unnamed", column=place)
        else:
            raise DtvizError(
                f"Column {place} has values but no name in row {header.start}. "
                "Name it; or, if the names are in another row, give it with --header."
            )
    return grid


def trim(grid: Grid) -> Grid:
    """Drop empty rows, repeats of the header, footnotes and a row of totals."""
    columns = list(grid.columns.values())
    empty = _all_blank(columns, len(grid))
    kept = ~empty
    if all(isinstance(column, Texts) and column.name in column.texts for column in columns):
        texts = [column.spelt() for column in columns]
        echoes = np.all([item.codes == item.texts.index(item.name) for item in texts], axis=0)
        if echoes.any():
            grid.note("echoes", count=int(echoes.sum()))
            kept &= ~echoes
    if len(columns) > 2 and empty.any():
        # Below the last row with two cells, whatever follows an empty row is a footnote.
        full = np.flatnonzero(np.sum([~column.blank for column in columns], axis=0) > 1)
        end = full[-1] + 1 if full.size else len(grid)
        footnotes = np.flatnonzero(np.logical_or.accumulate(empty[end:]) & kept[end:]) + end
        if footnotes.size:
            grid.note("footnotes", count=footnotes.size)
            kept[footnotes] = False
    if kept.any() and _is_total(columns, last := len(grid) - 1 - int(kept[::-1].argmax())):
        grid.note("totals", row=int(grid.rows[last]))
        kept[last] = False
    return grid.where(kept)


def _all_blank(columns: Sequence[Column], size: int) -> Bools:
    """A row of marks such as "?" is not empty, though among numbers only its text shows that."""
    blank = np.ones(size, bool)
    marked = (column.fetch() for column in columns if isinstance(column, Numbers) and column.marks)
    for column in chain(columns, marked):
        blank &= column.blank
        if not blank.any():
            break
    return blank


def _is_total(columns: Sequence[Column], row: int) -> bool:
    """Whether the row's only word is "Total" or the like, which its column has nowhere else."""
    texts = [(c, c.texts[c.codes[row]]) for c in columns if not isinstance(c, Numbers)]
    words = [(column, text) for column, text in texts if text and not _is_figure(text)]
    if len(words) != 1 or len(columns) == 1:
        return False
    column, word = words[0]
    return bool(_TOTAL.fullmatch(word)) and column.tally[column.codes[row]] == 1
