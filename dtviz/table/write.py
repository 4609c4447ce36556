"""Write CSV that a spreadsheet cannot run as a formula."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from dtviz.arrays import Array
from dtviz.table.grid import UNNAMED, Grid, Texts
from dtviz.table.matching import matched_table
from dtviz.table.model import Schema, Table
from dtviz.table.notation import NUMBERS
from dtviz.table.options import ReadOptions
from dtviz.table.sources import Source, opened

_FORMULA = re.compile(r"\s*[-+=@＝＋－＠]|[\t\r]")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_CHUNK = 50_000


def annotate(
    source: Source,
    schema: Schema,
    options: ReadOptions,
    add: Callable[[Table], Mapping[str, Array | Sequence[str]]],
) -> Iterator[str]:
    """Pieces of CSV: the rows as typed, then the columns that `add` computes from them.

    The source is read, and `add` called, before this returns. An added column holds texts or
    numbers; one whose name is taken gets an underscore after it.
    """
    with opened(source, options) as grid:
        table = matched_table(grid, schema, options, need_target=False)
    names, columns = ["" if name == UNNAMED else name for name in grid.columns], _as_typed(grid)
    for name, values in add(table).items():
        while name in names:
            name += "_"
        names.append(name)
        columns.append(_added(values))
    return _pieces(names, columns)


def csv_cell(text: str) -> str:
    """A would-be formula gets an apostrophe before it. Numbers and bare signs stay as they are."""
    if _is_formula(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _is_formula(text: str) -> bool:
    return bool(_FORMULA.match(text) and text.strip("+-") and np.isnan(NUMBERS.read(text)).all())


def _as_typed(grid: Grid) -> list[Sequence[str]]:
    """Columns of finished cells. A large file's own lines are one such column, if they are safe."""
    texts = (column.texts for column in grid.columns.values() if isinstance(column, Texts))
    if not any(any(map(_is_formula, distinct)) for distinct in texts) and (lines := grid.lines()):
        return [lines]
    typed = (c if isinstance(c, Texts) else c.fetch() for c in grid.columns.values())
    return [column.respelt(csv_cell).cells() for column in typed]


def _added(values: Array | Sequence[str]) -> Sequence[str]:
    """A tree gives few distinct answers, so each is formatted once."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "iuf":
        distinct, codes = np.unique(values, return_inverse=True)
        return Texts("", list(map(repr, distinct.tolist())), codes).cells()
    cells = {text: csv_cell(str(text)) for text in set(values)}
    return [cells[text] for text in values]


def _pieces(names: Iterable[str], columns: Sequence[Sequence[str]]) -> Iterator[str]:
    yield ",".join(map(csv_cell, names)) + "\n"
    lines = map(",".join, zip(*columns, strict=True))
    while chunk := list(islice(lines, _CHUNK)):
        yield "\n".join(chunk) + "\n"
