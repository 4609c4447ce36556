"""About how much of an A4 page blocks take, in pt, so that a sheet can keep to its pages."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import TypeVar

from dtviz.explain import blocks as b
from dtviz.figures.figure import PAGE_HEIGHT, Figure
from dtviz.figures.gains import GainChart
from dtviz.figures.thresholds import ThresholdChart
from dtviz.figures.tree import TreeFigure
from dtviz.formula.equation import Equation
from dtviz.formula.expression import Expr, Number, Quotient, Symbol

PAGE = 750.0
LINE_LENGTH = 105
"""Characters."""
ROW = 13.5
_TIPS_BESIDE_TEXT, _TIPS_BESIDE_GRID = 6, 4
_NARROW_GRID = 32
_BOXED = ("result", "finding", "warning")

T = TypeVar("T", b.Row, b.Item)


def extent(blocks: Iterable[b.Block]) -> float:
    return sum(map(_extent, blocks))


def illustrated(blocks: Sequence[b.Block], pictures: Sequence[b.Block]) -> list[b.Block]:
    """A short text beside a narrow tree; otherwise one after the other, free to break."""
    if pictures and _tips(pictures[0]) <= _TIPS_BESIDE_TEXT and extent(blocks) <= PAGE / 3:
        return [b.Beside((b.Stack(tuple(blocks)), *pictures))]
    return [*blocks, *pictures]


def charted(grid: b.Grid, chart: b.Picture) -> list[b.Block]:
    """A narrow table beside its chart; otherwise one after the other, free to break."""
    return [grid, chart] if _is_wide(grid) else [b.Beside((grid, chart))]


def with_tree(grid: b.Grid, picture: b.Block) -> list[b.Block]:
    """A table beside a very narrow tree; otherwise one after the other, free to break."""
    return [b.Beside((grid, picture))] if _tips(picture) <= _TIPS_BESIDE_GRID else [grid, picture]


def _tips(picture: b.Block) -> int:
    assert isinstance(picture, b.Picture) and isinstance(picture.figure, TreeFigure)
    return sum(not picture.figure.children(node) for node in picture.figure.nodes())


def _is_wide(block: b.Block) -> bool:
    return isinstance(block, b.Grid) and any(length(row.cells) > _NARROW_GRID for row in block.rows)


def fitting(lines: Iterable[T], room: float) -> Iterator[T]:
    """The first rows or items, as many as fit, and at least one."""
    for count, line in enumerate(lines):
        room -= _line_extent(line)
        if room < 0 and count:
            return
        yield line


def length(text: b.Text | None) -> int:
    """In characters."""
    match text:
        case str():
            return len(text)
        case tuple():
            return sum(map(length, text))
        case b.Strong():
            return length(text.text)
        case b.ClassName():
            return len(text.name)
        case Equation():
            return length(text.first) + sum(3 + length(step) for _, step in text.steps)
        case Number():
            return len(str(int(text.amount))) + (text.amount.denominator > 1) * (1 + text.decimals)
        case Symbol():
            return (
                len(text.name) + length(text.subscript) + sum(2 + length(a) for a in text.arguments)
            )
        case Quotient():
            return 1 + max(map(length, text.operands))
        case Expr():
            return sum(2 + length(operand) for operand in text.operands)
    return 3 * (text is not None)


def _lines(text: b.Text, width: int = LINE_LENGTH) -> int:
    return max(1, ceil(length(text) / width))


def _line_extent(line: b.Row | b.Item) -> float:
    if isinstance(line, b.Item):
        return ROW * _lines(line.text, 90) + (_extent(line.below) if line.below else 0)
    # The longest cell wraps in what the others leave.
    widths = [4 + length(cell) for cell in line.cells]
    return ROW * ceil(max(widths) / max(25, LINE_LENGTH - sum(widths) + max(widths)))


def _extent(block: b.Block) -> float:
    match block:
        case b.Paragraph():
            return 5 + 13 * _lines(block.text) + 10 * (block.tone in _BOXED)
        case b.Formula():
            return 2 + 22 * _lines(block.equations, 115)
        case b.Items():
            return 8 + sum(map(_line_extent, block.items))
        case b.Grid():
            return 16 + sum(map(_line_extent, (b.Row(block.head), *block.rows)))
        case b.Picture():
            return 28 + _height(block.figure)
        case b.Code():
            return 20 + 10.5 * sum(map(_lines, block.source.splitlines()))
        case b.Facts(facts, prominent=True):
            return 10 + 60 * ceil(len(facts) / 4)
        case b.Facts(facts):
            return 8 + ROW * sum(_lines((fact.value, fact.remark), 75) for fact in facts)
        case b.ExamHeading():
            return 50 + 28 * ceil(len(block.blanks) / 2)
        case b.AnswerSpace():
            return 10 + block.height
        case b.PageBreak():
            return PAGE / 2
        case b.Stack():
            return 1.5 * extent(block.blocks)
        case b.Beside():
            heights = list(map(_extent, block.blocks))
            wide = any(map(_is_wide, block.blocks))
            return sum(heights) if wide else (max(heights) + sum(heights)) / 2
    return (0 if block.side_head else 12 + 14 * _lines(block.title, 80)) + extent(block.blocks)


def _height(figure: Figure) -> float:
    match figure:
        case TreeFigure():
            levels = 1 + max(node.depth for node in figure.nodes()) - figure.root.depth
            return min(PAGE_HEIGHT, levels * (55 if figure.compact else 80))
        case GainChart():
            return 40 + 15 * min(figure.most, len(figure.node.bests()))
        case ThresholdChart():
            return 135 * ceil(len(figure.attributes) / 3)
    return 220
