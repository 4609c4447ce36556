"""Rows of a table as grids that fit the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dtviz.explain.blocks import Block, Grid, Row, Text
from dtviz.explain.context import Context
from dtviz.explain.extent import LINE_LENGTH, PAGE, extent, fitting, length
from dtviz.formula.expression import literal
from dtviz.table.model import UNSEEN, Table
from dtviz.wording.conditions import value_text

_FIRST_ROWS = 10
_PAGES = 2.3
_WIDEST_CELL = 30


@dataclass(frozen=True)
class Column:
    head: Text
    cells: Sequence[Text]
    align: str

    @property
    def width(self) -> int:
        """In characters, with its padding. A long text wraps."""
        words = self.head.split() if isinstance(self.head, str) else [self.head]
        return 2 + min(_WIDEST_CELL, max(map(length, [*words, *self.cells])))


def table_blocks(c: Context, table: Table, *more: Column, pages: float = _PAGES) -> Iterator[Block]:
    """An exam-sized table whole, or the first rows of a larger one, as far as there is room."""
    rows = range(len(table) if table.exam_sized else _FIRST_ROWS)
    added = [replace(column, cells=column.cells[: len(rows)]) for column in more]
    label, ends = _label(c, table, rows), [*_ends(c, table, rows), *added]
    room, listed, shown = c.room(pages) if table.exam_sized else PAGE / 2, len(rows), 0
    columns = _attributes(c, table, rows)
    for band in _bands(columns, LINE_LENGTH - sum(column.width for column in (label, *ends))):
        whole = _grid([label, *band, *ends])
        if shown and extent([whole]) > room:
            break
        lines = tuple(fitting(whole.rows, room))
        yield (grid := Grid(whole.head, lines, whole.align, whole.kind))
        room, listed, shown = room - extent([grid]), min(listed, len(lines)), shown + len(band)
    if listed < len(table):
        yield c.say("exercise.first_rows", "note", count=listed, total=len(table))
    if shown < len(columns):
        yield c.say("exercise.first_columns", "note", count=shown, total=len(columns))


def cell_text(c: Context, table: Table, column: int, row: int) -> str:
    attribute = table.schema.attributes[column]
    value = table.x[column, row]
    return table.unseen.get((column, row)) or value_text(c.language, attribute, value)


def _attributes(c: Context, table: Table, rows: Sequence[int]) -> list[Column]:
    return [
        Column(a.name, [cell_text(c, table, k, row) for row in rows], "l" if a.categorical else "r")
        for k, a in enumerate(table.schema.attributes)
    ]


def _grid(columns: Sequence[Column]) -> Grid:
    lines = zip(*(column.cells for column in columns), strict=True)
    head, align = (
        tuple(column.head for column in columns),
        "".join(column.align for column in columns),
    )
    return Grid(head, tuple(map(Row, lines)), align, "data")


def _label(c: Context, table: Table, rows: Sequence[int]) -> Column:
    return Column(table.schema.identifier or c.text("sets.row"), list(map(table.label, rows)), "l")


def _ends(c: Context, table: Table, rows: Sequence[int]) -> list[Column]:
    """The target, and each row's count and weight."""
    target = table.schema.target
    answers = [_target_cell(c, table, row) for row in rows]
    columns = [Column(target.name, answers, "l" if target.categorical else "r")]
    for key, numbers in (("sets.size", table.counts), ("sets.weight", table.weights)):
        if numbers is not None:
            columns.append(Column(c.text(key), [literal(numbers[row].item()) for row in rows], "r"))
    return columns


def _target_cell(c: Context, table: Table, row: int) -> Text:
    target = table.schema.target
    if target.categorical and table.y[row] == UNSEEN:
        return c.text("sets.new_class")
    text = value_text(c.language, target, table.y[row])
    return c.class_name(text) if text in target.values else text


def _bands(columns: Sequence[Column], room: int) -> list[list[Column]]:
    bands: list[list[Column]] = [[]]
    for column in columns:
        if bands[-1] and sum(other.width for other in bands[-1]) + column.width > room:
            bands.append([])
        bands[-1].append(column)
    return bands
