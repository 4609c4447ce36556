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
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtviz.arrays import Array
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
_CONVERTIBLE = re.compile(r"[-+.,\de]*|true|false", re.IGNORECASE)
_FEW = 30


class _Plain(NamedTuple):
    notation: str
    marks: frozenset[str]


@dataclass(frozen=True)
class _Body:
    data: Path | bytes
    """In UTF-8."""
    dialect: Dialect
    header: Header
    spaced: bool
    """Whether spaces follow the separators. Skipping them slows pandas by half."""

    def parse(self, **settings: Any) -> pd.DataFrame:
        with warnings.catch_warnings():
            # A column of mixed types, or with an unexpected category, is read again as text.
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            warnings.filterwarnings("ignore", "Constructing a Categorical")
            warnings.simplefilter("error", pd.errors.ParserWarning)
            return pd.read_csv(
                self.data if isinstance(self.data, Path) else io.BytesIO(self.data),
                sep=self.dialect.separator,
                skiprows=self.header.start,
                header=None,
                names=range(len(self.header.names)),
                index_col=False,
                compression=None,
                skip_blank_lines=False,
                keep_default_na=False,
                **settings,
            )

    def texts(self, place: int) -> Texts:
        frame = self.parse(usecols=[place], dtype=str, skipinitialspace=True)
        return texts_of(self.header.names[place], frame[place])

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
        body = _Body(data, dialect, header, spaced=f"{dialect.separator} " in head)
        grid = _read(body, grid_of(rows, header), options)
    except (csv.Error, UnicodeError, pd.errors.ParserError, pd.errors.ParserWarning):
        return None
    return None if grid is None else dialect.mark(grid)


def _read(body: _Body, head: Grid, options: ReadOptions) -> Grid | None:
    names = body.header.names
    samples = [head.columns[name].spelt() if name in head.columns else None for name in names]
    notation, plain = _plain_columns(samples, body.dialect, options)
    frame = body.parse(
        decimal=_MARKS[notation],
        skipinitialspace=body.spaced,
        dtype={at: _text_type(sample) for at, sample in enumerate(samples) if at not in plain},
        na_values={at: {"", *column.marks} for at, column in plain.items()},
    )
    size = len(frame)
    check_shape(size, len(names))

    def column(place: int) -> Column:
        cells = frame[place]
        if place in plain and _are_plain(cells.to_numpy(), whole=not plain[place].notation):
            return Numbers(
                names[place], cells.to_numpy(), partial(body.texts, place), *plain[place]
            )
        if place not in plain and _are_as_typed(cells):
            return texts_of(names[place], cells)
        return body.texts(place)

    columns = [column(place) for place in range(len(names))]
    suspect = columns[-1].blank.any() or any(_spans_lines(cells) for _, cells in frame.items())
    if suspect and not body.is_regular(size):
        return None
    grid = assemble(columns, size, body.header)
    whole = len(grid.columns) == len(names)
    return replace(grid, lines=partial(body.lines, size)) if whole else grid


def _plain_columns(
    samples: Sequence[Texts | None], dialect: Dialect, options: ReadOptions
) -> tuple[str, dict[int, _Plain]]:
    """The decimal mark for pandas, and by place the columns that it may read as numbers."""
    found = {}
    for place, sample in enumerate(samples):
        if sample is None or (notation := _plain_notation(sample)) is None:
            continue
        is_target = name_key(sample.name) == name_key(options.target or "")
        is_target |= not options.target and sample is samples[-1]
        if not (is_target and sample.filled.sum() <= MOST_CLASSES):  # classes print as typed
            found[place] = _Plain(notation, _NO_VALUE.intersection(sample.texts) - {""})
    shown = {column.notation for column in found.values()} - {""}
    notation = shown.pop() if len(shown) == 1 and dialect.separator != "," else dialect.custom
    return notation, {at: item for at, item in found.items() if item.notation in ("", notation)}


def _plain_notation(sample: Texts) -> str | None:
    """The decimal mark of beyond-doubt plain numbers, "" for whole ones, None for anything else."""
    joined = "".join(f"{text}\n" for text in sample.texts if text not in _NO_VALUE)
    for notation, pattern in _PLAIN.items():
        if pattern.fullmatch(joined):
            if _MARKS[notation] not in joined:
                return ""
            return notation if _NO_THOUSANDS.search(joined) else None
    return None


def _are_plain(values: Array, *, whole: bool) -> bool:
    """Whether the body is like the head. After whole numbers, 1.200 may be a thousand and more."""
    if values.dtype.kind != "f":
        return values.dtype.kind == "i"
    return not np.isinf(values).any() and not (whole and (values > np.floor(values)).any())


def _text_type(sample: Texts | None) -> str | pd.CategoricalDtype:
    """Categories are quickest, but pandas turns "01" into 1 unless it is told which to expect."""
    if sample is None or len(sample.texts) > len(sample.codes) / 2:
        return "str"
    if not all(map(_CONVERTIBLE.fullmatch, sample.texts)):
        return "category"
    return pd.CategoricalDtype([*sample.texts]) if len(sample.texts) <= _FEW else "str"


def _are_as_typed(cells: "pd.Series[Any]") -> bool:
    if cells.dtype != "category":
        return True
    texts = cells.cat.categories
    if texts.dtype != "str" or texts.str.startswith(' "').any():
        return False
    return cells.cat.codes.to_numpy().min() >= 0


def _spans_lines(cells: "pd.Series[Any]") -> bool:
    """Whether a cell has a line break, as when a stray quotation mark swallows rows."""
    if cells.dtype.kind != "O":
        return False
    texts = cells.cat.categories if cells.dtype == "category" else cells
    return bool(texts.astype(str).str.contains("\n", regex=False).any())
