"""Share a line among a table's columns. LaTeX wraps a column only if it is told the width."""

from dataclasses import dataclass

from dtviz.explain import blocks as b
from dtviz.explain.extent import PAGE, ROW, length
from dtviz.formula.expression import Number
from dtviz.render.latex_text import widths

_LINE, _NARROW_LINE = 540.0, 330.0
"""In pt: our own line and a tenth, since widths are upper bounds; and that of a plain article."""
_SIZE, _GAP, _BOLDER, _CHARACTER = 9.0, 8.0, 1.17, 5.0
_FORMULA_PIECE = 34
"""Characters. A longer formula breaks at its operators or between its words."""


@dataclass(frozen=True)
class Shape:
    wrapped: list[float | None]
    """For each column its width in pt, or None if no cell wraps."""
    width: float
    """Of the whole, at most."""
    long: bool
    """Whether it may break across pages."""

    @property
    def wide(self) -> bool:
        """Whether it may have to shrink to the line of another document."""
        return self.width > _NARROW_LINE


def table_shape(grid: b.Grid) -> Shape:
    """The widest columns give way first, and none becomes narrower than its longest word."""
    rows = [b.Row(grid.head, "chosen"), *grid.rows]
    cells = [[_widths(cell, row.tone == "chosen") for cell in row.cells] for row in rows]
    columns = [
        [max(side) for side in zip(*column, strict=True)] for column in zip(*cells, strict=True)
    ]
    gaps = _GAP * len(columns)
    for cap in range(int(_LINE), 0, -5):
        shares = [max(least, min(most, cap)) for least, most in columns]
        if sum(shares) + gaps <= _LINE:
            break
    lines = sum(
        max(-(-most // max(share, 1)) for (_, most), share in zip(row, shares, strict=True))
        for row in cells
    )
    wrapped = [
        share if share < most else None for share, (_, most) in zip(shares, columns, strict=True)
    ]
    return Shape(wrapped, sum(shares) + gaps, long=lines * ROW > PAGE / 3)


def _widths(text: b.Text, bold: bool) -> tuple[float, float]:
    """Of its widest unbreakable piece, and of the whole."""
    size = _SIZE * (_BOLDER if bold else 1)
    match text:
        case str(name) | b.ClassName(name):
            return widths(name, size)
        case b.Strong():
            return _widths(text.text, bold=True)
        case tuple():
            parts = [_widths(part, bold) for part in text]
            whole = sum(most for _, most in parts)
            # A piece may run on into the brackets or the comma beside it.
            return min(whole, max((least for least, _ in parts), default=0) + 2 * size), whole
    unit = _CHARACTER * size / _SIZE
    whole = unit * (length(text) + (not isinstance(text, Number)))
    return min(whole, unit * _FORMULA_PIECE), whole
