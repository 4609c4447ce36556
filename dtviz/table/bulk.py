"""Read the body of a large, regular CSV file with pandas.

The head of the file shows its form and which columns are plain numbers. Whatever pandas might read
otherwise than `delimited` does is left to that module, so that size never changes a result.
"""

import csv
import io
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import pandas as pd

from dtviz.arrays import Array
from dtviz.errors import DtvizError
from dtviz.parallel import each
from dtviz.table.delimited import HEAD, Dialect, is_markdown
from dtviz.table.frames import raw_texts
from dtviz.table.gaps import MARKS
from dtviz.table.grid import Column, Grid, Numbers, Texts
from dtviz.table.kinds import CODE_ROWS, MOST_CLASSES
from dtviz.table.layout import Header, assemble, grid_of
from dtviz.table.limits import check_shape
from dtviz.table.measures import measure
from dtviz.table.notation import NUMBERS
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
        return raw_texts(self.header.names[place], frame[place])

    def open(self) -> BinaryIO:
        return self.data.open("rb") if isinstance(self.data, Path) else io.BytesIO(self.data)

    def text(self) -> str:
        with self.open() as file:
            return file.read().decode("utf-8-sig")

    def is_full(self, columns: Sequence[Column], size: int) -> bool:
        """A quick proof, by counting separators, that pandas has filled up no short row."""
        mark = self.dialect.separator
        expected = (size + 1) * (len(columns) - 1) + "".join(self.header.names).count(mark)
        for column in columns:
            if isinstance(column, Texts) and mark in "".join(column.texts):
                expected += int(column.tally @ [text.count(mark) for text in column.texts])
        with self.open() as file:
            found = sum(chunk.count(ord(mark)) for chunk in iter(lambda: file.read(HEAD), b""))
        return self.header.start == 1 and found == expected

    def is_regular(self) -> bool:
        """The slow proof, which also fails on a stray quotation mark."""
        rows = islice(self.dialect.rows(self.text(), strict=True), self.header.start, None)
        return set(map(len, rows)) <= {0, len(self.header.names)}

    def lines(self, size: int) -> Sequence[str] | None:
        if self.dialect.separator != "," or ', "' in (text := self.text()):
            return None
        lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")[self.header.start :]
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
        grid = _read(body, dialect.mark(grid_of(rows, header)), options)
    except (csv.Error, UnicodeError, pd.errors.ParserError, pd.errors.ParserWarning):
        return None
    return None if grid is None else dialect.mark(grid)


def _read(body: _Body, head: Grid, options: ReadOptions) -> Grid | None:
    names = body.header.names
    samples = [head.columns[name].spelt() if name in head.columns else None for name in names]
    notation, plain = _plain_columns(samples, head, body.dialect, options)
    types = {at: _text_type(sample) for at, sample in enumerate(samples) if at not in plain}
    frame = body.parse(
        decimal=_MARKS[notation],
        skipinitialspace=body.spaced,
        dtype={at: kind for at, kind in types.items() if kind is not None},
        na_values={at: {"", *column.marks} for at, column in plain.items()},
    )
    size = len(frame)
    check_shape(size, len(names))

    def column(place: int) -> Column | None:
        name, cells = names[place], frame[place]
        if place not in plain:
            return _as_typed(name, cells)
        if not _are_plain(values := cells.to_numpy(), whole=not plain[place].notation):
            return None
        return Numbers(name, values, lambda: body.texts(place).cleaned(), *plain[place])

    parsed = each(column, range(len(names)), elements=size)
    raw = [found or body.texts(place) for place, found in enumerate(parsed)]
    columns = [item.cleaned() if isinstance(item, Texts) else item for item in raw]
    # A line break in a cell may come from a stray quotation mark that has swallowed rows.
    joined = ("".join(item.texts) for item in raw if isinstance(item, Texts))
    broken = any("\n" in text or "\r" in text for text in joined)
    short = columns[-1].blank.any() and not body.is_full(columns, size)
    if (broken or short) and not body.is_regular():
        return None
    grid = assemble(columns, size, body.header)
    whole = len(grid.columns) == len(names)
    return replace(grid, lines=partial(body.lines, size)) if whole else grid


def _plain_columns(
    samples: Sequence[Texts | None], head: Grid, dialect: Dialect, options: ReadOptions
) -> tuple[str, dict[int, _Plain]]:
    """The decimal mark for pandas, and by place the columns that it may read as numbers."""
    found = {}
    for place, sample in enumerate(samples):
        if sample is None or (notation := _plain_notation(sample, head, options)) is None:
            continue
        is_target = name_key(sample.name) == name_key(options.target or "")
        is_target |= not options.target and sample is samples[-1]
        if not (is_target and sample.filled.sum() <= MOST_CLASSES):  # classes print as typed
            found[place] = _Plain(notation, _NO_VALUE.intersection(sample.texts) - {""})
    shown = {column.notation for column in found.values()} - {""}
    notation = shown.pop() if len(shown) == 1 and dialect.separator != "," else dialect.custom
    return notation, {at: item for at, item in found.items() if item.notation in ("", notation)}


def _plain_notation(sample: Texts, head: Grid, options: ReadOptions) -> str | None:
    """The decimal mark of plain numbers, "" for whole ones, None for anything else."""
    joined = "".join(f"{text}\n" for text in sample.texts if text not in _NO_VALUE)
    for notation, pattern in _PLAIN.items():
        if pattern.fullmatch(joined):
            if _MARKS[notation] not in joined:
                return ""
            if _NO_THOUSANDS.search(joined):
                return notation
            with suppress(DtvizError):  # the whole column may yet settle the doubt
                if measure(sample.without(_NO_VALUE), NUMBERS, head, options)[1] == notation:
                    return notation
    return None


def _are_plain(values: Array, *, whole: bool) -> bool:
    """Whether the body is like the head. After whole numbers, 1.200 may be a thousand and more."""
    if values.dtype.kind != "f":
        return values.dtype.kind == "i"
    return not np.isinf(values).any() and not (whole and (values > np.floor(values)).any())


def _text_type(sample: Texts | None) -> str | pd.CategoricalDtype | None:
    """The quickest type in which a column is likely to stay as typed. None lets pandas infer it."""
    if sample is None:
        return "str"
    if all(map(_CONVERTIBLE.fullmatch, sample.texts)):
        return pd.CategoricalDtype([*sample.texts]) if len(sample.texts) <= _FEW else "str"
    repeats = len(sample.texts) < len(sample.codes) / 2
    return "category" if repeats and pd.StringDtype().storage == "python" else None


def _as_typed(name: str, cells: "pd.Series[Any]") -> Texts | None:
    """None if pandas has converted cells, dropped some, or left quotation marks around them."""
    if (cells.cat.categories if cells.dtype == "category" else cells).dtype != "str":
        return None
    column = raw_texts(name, cells)
    return None if cells.hasnans or '\n "' in "\n".join(["", *column.texts]) else column
