"""Split text into rows of cells: CSV and its kin, and Markdown tables."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from statistics import multimode

from dtviz.errors import DtvizError
from dtviz.table.grid import Grid
from dtviz.table.layout import Header, Rows, find_header, grid_of
from dtviz.table.options import ReadOptions

HEAD = 1_000_000
"""How much of a file's start is searched for its form."""

_SEPARATORS = "\t;|,"  # in a tie, the comma is more likely a decimal mark
_DECLARED = re.compile(r'"?sep=(.)"?[,;]*(?=[\r\n])', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*[ \t]*\r?$", re.MULTILINE)
_QUOTED = re.compile(r'"[^"]*"')
_RULE = re.compile(r"^(?=.*\|)(?=.*--)[-|: \t]+\r?$", re.MULTILINE)
_EMPHASIS = re.compile(r"(\*\*|`)(.+)\1")


@dataclass(frozen=True)
class Dialect:
    separator: str
    declared: bool
    """Whether the first line only names the separator, as Excel allows."""
    from_r: bool
    """Whether all text is quoted but for NA, which then marks a missing value."""

    @classmethod
    def of(cls, text: str, options: ReadOptions) -> "Dialect":
        head = text[:HEAD]
        declared = _DECLARED.match(head)
        separator = {"tab": "\t", "\\t": "\t", "space": " "}.get(options.separator or "")
        separator = separator or options.separator or (declared[1] if declared else _sniff(head))
        if len(separator) != 1 or separator in '"\r\n':
            raise DtvizError(
                f'--separator takes one character, "tab" or "space", not "{separator}".'
            )
        bare = set(re.findall(r"[^\W\d]{2,}", _QUOTED.sub("", head))) if head[:1] == '"' else set()
        return cls(separator, bool(declared), bare - {"TRUE", "FALSE", "NaN"} == {"NA"})

    @property
    def custom(self) -> str:
        """Spreadsheets separate by semicolons where the comma is the decimal mark."""
        return "comma" if self.separator == ";" else "point"

    def rows(self, text: str, *, strict: bool = False) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        rows = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)
        if self.declared:
            next(lines)
            yield []
        yield from rows

    def header(self, rows: Rows, options: ReadOptions) -> Header:
        # Between commas, one cell more than the header may be an unquoted decimal comma.
        return find_header(rows, options.header, row_names=self.separator != ",")

    def mark(self, grid: Grid) -> Grid:
        return replace(grid, custom=self.custom, marks=frozenset(["NA"] if self.from_r else []))


def _sniff(head: str) -> str:
    """The separator that gives the most rows one and the same width."""

    def agreeing(separator: str) -> int:
        lines = _QUOTED.sub("", head[: HEAD // 10]).splitlines()[:200]
        counts = [line.count(separator) for line in lines if separator in line]
        return counts.count(multimode(counts)[0]) if counts else 0

    best = max(_SEPARATORS, key=agreeing)
    return best if agreeing(best) else ","


def is_markdown(head: str) -> bool:
    return bool(_RULE.search(head[: HEAD // 100]))


def read_text(text: str, options: ReadOptions) -> Grid:
    if is_markdown(text):
        rows: Rows = _markdown_rows(text)
        return grid_of(rows, find_header(rows, options.header))
    text = _FENCE.sub("", text)
    dialect = Dialect.of(text, options)
    if dialect.from_r and '"NA"' in text:
        # The quoted one is a value, such as the province of Naples.
        text = re.sub(rf"({_QUOTED.pattern})|\bNA\b", r"\1", text)
        dialect = replace(dialect, from_r=False)
    rows = _split(text, dialect)
    if lines := whole_lines(rows):
        return read_text(lines, options)
    return dialect.mark(grid_of(rows, dialect.header(rows, options)))


def whole_lines(rows: Rows) -> str | None:
    """The text of a table whose lines each ended up in a single cell."""
    if any(any(row[1:]) for row in rows):
        return None
    lines = [row[0] if row else "" for row in rows]
    filled = list(islice(filter(None, lines), 20))
    split = any(sum(mark in line for line in filled) > len(filled) / 2 for mark in _SEPARATORS)
    named = any(re.search(r"[^\W\d].*[\t;|,]", line[:1000]) for line in filled)
    return "\n".join(lines) if split and named else None


def _split(text: str, dialect: Dialect) -> list[list[str]]:
    """Stray text after a closing quote is harmless, unless the quotes have swallowed rows."""
    rows: list[list[str]] = []
    try:
        rows.extend(dialect.rows(text, strict=True))
    except csv.Error as error:
        unclosed = DtvizError(
            f"Row {len(rows) + 1} has a quotation mark that is never closed, or a cell that is far "
            'too long. Inside a quoted cell, write a quotation mark twice: "".'
        )
        try:
            rows[len(rows) :] = rest = list(islice(dialect.rows(text), len(rows), None))
        except csv.Error:
            raise unclosed from error
        if any("\n" in cell or "\r" in cell for row in rest for cell in row):
            raise unclosed from error
    return rows


def _markdown_rows(text: str) -> list[list[str]]:
    """A row per line. Markdown parsers pad or cut a ragged row in silence, so none is used."""
    rows = []
    for line in map(str.strip, text.splitlines()):
        cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
        is_row = "|" in line and not _RULE.match(line)
        rows.append([_plain(cell.strip()) for cell in cells] if is_row else [])
    return rows


def _plain(cell: str) -> str:
    emphasised = _EMPHASIS.fullmatch(cell)
    return re.sub(r"\\([|_*<>])", r"\1", emphasised[2] if emphasised else cell)
