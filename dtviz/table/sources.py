"""Open whatever the user names as a table. A file's content tells its format, not its name."""

import math
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sized
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeAlias

from dtviz.errors import DtvizError
from dtviz.examples import find_example
from dtviz.table.delimited import HEAD, read_text
from dtviz.table.grid import Grid
from dtviz.table.layout import Header, grid_of, trim
from dtviz.table.limits import Limit
from dtviz.table.model import Note
from dtviz.table.options import ReadOptions
from dtviz.table.spelling import clean, spell

if TYPE_CHECKING:
    import pandas as pd

Record: TypeAlias = Mapping[str, Any]
Source: TypeAlias = "str | os.PathLike[str] | pd.DataFrame | Record | list[Record]"

LARGE = 2_000_000
"""From this many bytes on, importing pandas pays."""

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ARFF = re.compile(r"(?:^|\r)[ \t]*@attribute\s", re.MULTILINE | re.IGNORECASE)


def name_of(source: Source) -> str:
    if not isinstance(source, str | os.PathLike):
        return ""
    return "stdin" if source == "-" else Path(source).name


@contextmanager
def opened(source: Source, options: ReadOptions) -> Iterator[Grid]:
    """The source's cells. A mistake found in them, here or by the caller, names the file."""
    notes = []
    if isinstance(source, str | os.PathLike) and source != "-" and not os.path.exists(source):  # noqa: PTH110
        source = find_example(os.fspath(source))
        notes.append(Note("example", {"name": source.name}))
    try:
        grid = _open(source, options)
        grid.notes[:0] = notes
        yield grid
    except DtvizError as error:
        if name := name_of(source):
            error.args = (f"{name}: {error}",)
        raise


def _open(source: Source, options: ReadOptions) -> Grid:
    if isinstance(source, str | os.PathLike):
        try:
            return _read_file(source, options)
        except OSError as error:
            raise DtvizError(f"The file cannot be read: {error.strerror}.") from error
    if isinstance(source, Mapping | list):
        return _read_records([source] if isinstance(source, Mapping) else source)
    from dtviz.table.frames import read_frame

    return read_frame(source)


def _read_records(records: list[Record]) -> Grid:
    if not records or not all(map(_is_record, records)):
        raise DtvizError('Give each row as a dict, such as {"Outlook": "Sunny"}.')
    keys = list(dict.fromkeys(key for record in records for key in record))
    rows = [[spell(record.get(key)) for key in keys] for record in records]
    return grid_of(rows, Header([clean(str(key)) for key in keys], 0))


def _is_record(record: object) -> bool:
    cells = list(record.values()) if isinstance(record, Mapping) else []
    return bool(cells) and all(
        isinstance(cell, str) or not isinstance(cell, Sized) for cell in cells
    )


def _read_file(source: str | os.PathLike[str], options: ReadOptions) -> Grid:
    path = Path(source)
    if source != "-" and path.is_file():
        Limit.BYTES.check(path.stat().st_size)
        if path.stat().st_size > LARGE and options.encoding is None:
            # pandas is quickest on a path, where it uses several cores.
            with path.open("rb") as file:
                head = file.read(HEAD)
            if grid := _read_large(path.absolute(), head, options):
                return grid
    with nullcontext(sys.stdin.buffer) if source == "-" else path.open("rb") as file:
        data = b"".join(_chunks(file))
    return _read_bytes(data, options)


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    size = 0
    while chunk := file.read(HEAD):
        Limit.BYTES.check(size := size + len(chunk))
        yield chunk


def _read_bytes(data: bytes, options: ReadOptions) -> Grid:
    if data.startswith(_WORKBOOKS):
        from dtviz.table.workbook import read_workbook

        return trim(read_workbook(data, options))
    if data.startswith(b"PAR1") and b"\0" in data:
        from dtviz.table.frames import read_parquet

        return read_parquet(data)
    text = decode(data, options.encoding)
    if _ARFF.search(text[:HEAD]):
        from dtviz.table.weka import read_arff

        return read_arff(text)
    if len(data) > LARGE and (grid := _read_large(data := text.encode(), data[:HEAD], options)):
        return grid
    return trim(read_text(text, options))


def _read_large(data: Path | bytes, start: bytes, options: ReadOptions) -> Grid | None:
    head = start.decode("utf-8-sig", errors="replace")
    if "\0" in head or "\ufffd" in head[:-1] or _ARFF.search(head[: HEAD // 10]):
        return None
    from dtviz.table.bulk import read_bulk

    grid = read_bulk(data, head, options)
    return None if grid is None else trim(grid)


def decode(data: bytes, encoding: str | None) -> str:
    from charset_normalizer import from_bytes

    # No threshold: short labels full of symbols look like noise to the library, yet are UTF-8.
    matches = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    found = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    try:
        text = data.decode(encoding or (found.encoding if found else "utf_8"))
        if text.count("\0", 0, 1000) > len(text[:1000]) / 5:
            raise UnicodeError
    except LookupError as error:
        raise DtvizError(f'There is no encoding "{encoding}". Try cp850 or mac-roman.') from error
    except UnicodeError as error:
        raise DtvizError(
            f"This is not text in {encoding or 'UTF-8, UTF-16 or cp1252'}. If it is a table, give "
            "its encoding, such as --encoding cp850 for DOS or --encoding mac-roman."
        ) from error
    return text.removeprefix("\ufeff")
