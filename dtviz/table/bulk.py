"""Read the body of a large, regular CSV file with pandas.

The head of the file shows its form and which columns are plain numbers. Whatever pandas might read
otherwise than `delimited` does is left to that module, so that size never changes a result.
"""

import csv
import io
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dtviz.table.delimited import Dialect, is_markdown
from dtviz.table.frames import texts_of
from dtviz.table.gaps import MARKS
from dtviz.table.grid import Column, Grid, Numbers, Texts
from dtviz.table.kinds import CODE_ROWS, MOST_CLASSES
from dtviz.table.layout import Header, assemble, grid_of
from dtviz.table.limits import check_shape
from dtviz.table.options import ReadOptions
from dtviz.table.spelling import name_key

_MARKS = {"point": ".", "comma": ","}
_NO_VALUE = MARKS | {"", "?"}
_PLAIN = {
    notation: re.compile(rf"(?:-?(?:0|[1-9][0-9]*)(?:[{mark}][0-9]+)?(?:[eE][-+]?[0-9]+)?\n)+")
    for notation, mark in _MARKS.items()
}
_NO_THOUSANDS = re.compile(r"[.,](?![0-9]{3}\n)|^-?(0|[0-9]{4,})[.,]", re.MULTILINE)


@dataclass(frozen=True)
class _Body:
    data: Path | bytes
    """In UTF-8."""
    dialect: Dialect
    header: Header

    def parse(self, **settings: Any) -> pd.DataFrame:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # such columns are read again
            warnings.simplefilter("error", pd.errors.ParserWarning)
            return pd.read_csv(
                self.data if isinstance(self.data, Path) else io.BytesIO(self.data),
                sep=self.dialect.separator,
                skiprows=self.header.start,
                header=None,
                names=range(len(self.header.names)),
                index_col=False,
                compression=None,
                skipinitialspace=True,
                skip_blank_lines=False,
                keep_default_na=False,
                **settings,
            )

    def texts(self, place: int) -> Texts:
        return texts_of(self.header.names[place], self.parse(usecols=[place], dtype=str)[place])

    def content(self) -> bytes:
        return self.data.read_bytes() if isinstance(self.data, Path) else self.data

    def is_regular(self, size: int) -> bool:
        """Whether every row has all its cells: pandas fills up a short one in silence."""
        content, width = self.content(), len(self.header.names)
        if self.header.start == 1 and b'"' not in content:
            separators = np.frombuffer(content, np.uint8) == ord(self.dialect.separator)
            if np.count_nonzero(separators) == (size + 1) * (width - 1):
                return True
        rows = self.dialect.rows(content.decode("utf-8-sig"), strict=True)
        return set(map(len, islice(rows, self.header.start, None))) <= {0, width}

    def lines(self, size: int) -> Sequence[str] | None:
        content = self.content()
        if self.dialect.separator != "," or b' "' in content:
            return None
        text = content.decode("utf-8-sig").replace("\r\n", "\n")
        lines = text.removesuffix("\n").split("\n")[self.header.start :]
        return lines if len(lines) == size else None


def read_bulk(data: Path | bytes, head: str, options: ReadOptions) -> Grid | None:
    """None if the file is not regular, or not in UTF-8."""
    dialect = Dialect.of(head, options)
    if is_markdown(head) or (dialect.from_r and '"NA"' in head) or head.startswith("```"):
        return None
    try:
        rows = list(islice(dialect.rows(head), CODE_ROWS + 100))[:-1]
        header = dialect.header(rows, options) if len(rows) > 1 else None
        if header is None or len(header.names) < 2 or not dialect.separator.isascii():
            return None
        grid = _read(_Body(data, dialect, header), grid_of(rows, header), options)
    except (csv.Error, UnicodeError, pd.errors.ParserError, pd.errors.ParserWarning):
        return None
    return None if grid is None else dialect.mark(grid)


def _read(body: _Body, head: Grid, options: ReadOptions) -> Grid | None:
    names, notation = body.header.names, body.dialect.custom
    samples = {
        place: head.columns[name].spelt()
        for place, name in enumerate(names)
        if name in head.columns
    }
    shown = {place: _plain_notation(sample) for place, sample in samples.items()}
    if notation not in shown.values() and body.dialect.separator != ",":
        notation = next(filter(None, shown.values()), notation)
    target = name_key(options.target or names[-1])
    marks = {
        place: _NO_VALUE.intersection(sample.texts)
        for place, sample in samples.items()
        if shown[place] in ("", notation)
        and (name_key(sample.name) != target or len(sample.texts) > MOST_CLASSES + 1)
    }
    frame = body.parse(
        decimal=_MARKS[notation],
        dtype={
            place: _text_type(samples.get(place))
            for place in range(len(names))
            if place not in marks
        },
        na_values={place: {"", "?", *found} for place, found in marks.items()},
    )
    size = len(frame)
    check_shape(size, len(names))

    def column(place: int) -> Column:
        if place not in marks:
            return texts_of(names[place], frame[place])
        values = frame[place].to_numpy()
        if not _as_expected(values, whole=not shown[place]):
            return body.texts(place)
        fetch = partial(body.texts, place)
        return Numbers(names[place], values, fetch, shown[place] or "", marks[place] - {""})

    columns = [column(place) for place in range(len(names))]
    if (columns[-1].blank.any() or _spans_lines(frame)) and not body.is_regular(size):
        return None
    grid = assemble(columns, size, body.header)
    return (
        replace(grid, lines=partial(body.lines, size)) if len(grid.columns) == len(names) else grid
    )


def _plain_notation(sample: Texts) -> str | None:
    """The decimal mark of beyond-doubt plain numbers, "" for whole ones, None for anything else."""
    joined = "".join(f"{text}\n" for text in sample.texts if text not in _NO_VALUE)
    for notation, pattern in _PLAIN.items():
        if pattern.fullmatch(joined):
            if _MARKS[notation] not in joined:
                return ""
            return notation if _NO_THOUSANDS.search(joined) else None
    return None


def _text_type(sample: Texts | None) -> str:
    """Categories are quicker to read than strings only where values repeat."""
    return "category" if sample and len(sample.texts) < len(sample.codes) / 2 else "str"


def _as_expected(values: Any, *, whole: bool) -> bool:
    if values.dtype.kind != "f":
        return values.dtype.kind == "i"
    extremes = np.fmin.reduce(values), np.fmax.reduce(values)
    return not np.isinf(extremes).any() and not (
        whole and (values != np.floor(values))[values == values].any()
    )


def _spans_lines(frame: pd.DataFrame) -> bool:
    """Whether a cell has a line break, as when a stray quotation mark swallows rows."""
    for _, cells in frame.items():
        if cells.dtype.kind == "O":
            texts = cells.cat.categories if cells.dtype == "category" else cells.astype(str)
            if texts.str.contains("\n", regex=False).any():
                return True
    return False
