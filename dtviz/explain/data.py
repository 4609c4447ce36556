"""Rows of a table as grids that fit the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dtviz.explain.blocks import Block, Grid, Row, Text
from dtviz.explain.context import Context
from dtviz.explain.extent import LINE_LENGTH, PAGE, extent, fitting, length
from dtviz.formula.expression import literal
from dtviz.table.model import Table
from dtviz.trace.node import Node
from dtviz.wording.conditions import value_text

_FIRST_ROWS = 10
_MOST_IN_SUBSET = 12
_ROOM = 2.3 * PAGE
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
        return 4 + min(_WIDEST_CELL, max(map(length, [*words, *self.cells])))


def data_blocks(c: Context) -> Iterator[Block]:
    """An exam-sized table whole, or the first rows of a larger one, as far as there is room."""
    table = c.trace.sample.table
    rows = range(len(table) if table.exam_sized else _FIRST_ROWS)
    label, ends = _label(c, table, rows), _ends(c, table, rows)
    room, listed, shown = _ROOM if table.exam_sized else PAGE / 2, len(rows), 0
    columns = attribute_columns(c, table, rows)
    for band in _bands(columns, LINE_LENGTH - sum(column.width for column in (label, *ends))):
        whole = grid_of([label, *band, *ends], "data")
        if shown and extent([whole]) > room:
            break
        lines = tuple(fitting(whole.rows, room))
        yield (grid := Grid(whole.head, lines, whole.align, whole.kind))
        room, listed, shown = room - extent([grid]), min(listed, len(lines)), shown + len(band)
    if listed < len(table):
        yield c.say("exercise.first_rows", "note", count=listed, total=len(table))
    if shown < len(columns):
        yield c.say("exercise.first_columns", "note", count=shown, total=len(columns))


def subset_grid(c: Context, node: Node) -> Grid | None:
    """The rows of a node, if they make a small table."""
    if len(node.members) > _MOST_IN_SUBSET:
        return None
    table, rows, parts = c.trace.sample.table, node.rows.tolist(), node.members.fractions
    columns = [_label(c, table, rows), *attribute_columns(c, table, rows), *_ends(c, table, rows)]
    if parts:
        shares = [c.amount(parts[row]) if row in parts else "1" for row in rows]
        columns.append(Column(c.text("missing.share"), shares, "r"))
    return (
        grid_of(columns, "data") if sum(column.width for column in columns) <= LINE_LENGTH else None
    )


def cell_text(c: Context, table: Table, column: int, row: int) -> str:
    attribute = table.schema.attributes[column]
    return table.unseen.get((column, row)) or value_text(
        c.language, attribute, table.x[column, row]
    )


def attribute_columns(c: Context, table: Table, rows: Sequence[int]) -> list[Column]:
    return [
        Column(a.name, [cell_text(c, table, k, row) for row in rows], "l" if a.categorical else "r")
        for k, a in enumerate(table.schema.attributes)
    ]


def grid_of(columns: Sequence[Column], kind: str) -> Grid:
    lines = zip(*(column.cells for column in columns), strict=True)
    head, align = (
        tuple(column.head for column in columns),
        "".join(column.align for column in columns),
    )
    return Grid(head, tuple(map(Row, lines)), align, kind)


def _label(c: Context, table: Table, rows: Sequence[int]) -> Column:
    return Column(table.schema.identifier or c.text("sets.row"), list(map(table.label, rows)), "l")


def _ends(c: Context, table: Table, rows: Sequence[int]) -> list[Column]:
    """The target, and each row's count and weight."""
    target = table.schema.target
    texts = [value_text(c.language, target, table.y[row]) for row in rows]
    columns = [
        Column(target.name, list(map(c.class_name, texts)), "l")
        if target.categorical
        else Column(target.name, texts, "r")
    ]
    for key, numbers in (("sets.size", table.counts), ("sets.weight", table.weights)):
        if numbers is not None:
            columns.append(Column(c.text(key), [literal(numbers[row].item()) for row in rows], "r"))
    return columns


def _bands(columns: Sequence[Column], room: int) -> list[list[Column]]:
    bands: list[list[Column]] = [[]]
    for column in columns:
        if bands[-1] and sum(other.width for other in bands[-1]) + column.width > room:
            bands.append([])
        bands[-1].append(column)
    return bands
