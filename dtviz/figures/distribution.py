"""Inside a test's card: its rows along the attribute, stacked by class, and the cut."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from dtviz.figures.column import Column, Item
from dtviz.figures.facts import weight_text
from dtviz.figures.figure import Figure
from dtviz.figures.fonts import measure, shorten
from dtviz.figures.palette import ACCENT, CUT, GREY, PAPER, class_colours, tint
from dtviz.figures.scales import Ruler
from dtviz.figures.scene import Box, Line, Pen, Text
from dtviz.figures.tree import TreeFigure
from dtviz.table.model import Kind
from dtviz.trace.node import Node
from dtviz.trace.split import Split
from dtviz.wording.conditions import value_text

if TYPE_CHECKING:
    from dtviz.analysis.distributions import Distributions, Histogram, Tallies

_WIDTH, _HEIGHT = 96.0, 30.0
_NAMES, _ROW, _BAR = 56.0, 9.0, 6.0
_AXIS, _CUT = Pen(GREY, 0.5), Pen(CUT, 0.9, dashed=True)
_THIRDS = (tint(ACCENT, 0.25), tint(ACCENT, 0.6), ACCENT)
_INVISIBLE, _TOWERING = 0.05, 6


def draw_distribution(
    figure: TreeFigure, every: "Distributions", node: Node, column: Column
) -> None:
    found, split, classes = every.at(node), node.split, node.tree.schema.classes
    if found is None or split is None:
        return
    colours = [*map(class_colours(classes).__getitem__, classes)] or _THIRDS
    if every.thirds and node is figure.root:
        column.flow(list(map(Item, _thirds(figure, node, every.thirds), _THIRDS)), _WIDTH)
    column.width = max(column.width, _WIDTH)
    if split.attribute.categorical:
        _bars(figure, split, cast("Tallies", found), colours, column)
    else:
        _histogram(figure, split, cast("Histogram", found), colours, column)
    if found.missing:
        count = weight_text(figure, found.missing)
        column.write([figure.language.text("model.figure.missing", rows=count)])


def _thirds(figure: Figure, node: Node, cuts: list[float]) -> list[str]:
    target = node.tree.schema.target
    name = shorten(target.name, _NAMES)
    texts = [figure.language.number(float(f"{cut:.6g}")) for cut in cuts]
    between = [f"{texts[0]} < {name} ≤ {text}" for text in texts[1:]]
    return [f"{name} ≤ {texts[0]}", *between, f"{name} > {texts[-1]}"]


def _histogram(
    figure: Figure, split: Split, found: "Histogram", colours: Sequence[str], column: Column
) -> None:
    low, high = float(found.edges[0]), float(found.edges[-1])
    left, shapes = -_WIDTH / 2, column.shapes
    base = column.bottom + 10 + _HEIGHT

    def across(value: float) -> float:
        return left + (value - low) / (high - low) * _WIDTH

    step, sizes = _WIDTH / len(found.weights), found.weights.sum(axis=1)
    second, tallest = sorted(sizes.tolist())[-2:]
    # One value that most rows share, such as a zero, would flatten all the others.
    broken = len(sizes) > 2 and tallest > _TOWERING * second > 0
    heights = found.weights / sizes.clip(1.5 * second if broken else tallest)[:, None]
    gap = min(step / 6, 8)
    for place, stack in enumerate((heights * _HEIGHT).tolist()):
        for start, height, colour in _stacked(stack, colours):
            x = left + place * step + gap / 2
            shapes.append(Box(x, base - start - height, step - gap, height, colour))
    if broken:
        x, y = left + int(sizes.argmax()) * step, base - 0.75 * _HEIGHT
        shapes.append(Line(((x - 0.5, y + 1), (x + step + 0.5, y - 1)), Pen(PAPER, 1.6)))
    shapes.append(Line(((left, base), (-left, base)), _AXIS))
    ruler = Ruler(figure.language, low, high, _WIDTH, overhang=2)
    axis = ruler.dates() if split.attribute.kind is Kind.DATE else ruler.linear(found.grain)
    for at, text in axis.ticks:
        shapes.append(Line(((across(at), base), (across(at), base + 1.5)), _AXIS))
        shapes.append(Text(text, across(at), base + 8.5, colour=GREY))
    if split.threshold is not None and split.shown is not None:
        x, text = across(split.threshold), value_text(figure.language, split.attribute, split.shown)
        reach = max((_WIDTH - measure(text := shorten(text, _WIDTH))) / 2, 0)
        shapes.append(Line(((x, base - _HEIGHT - 1.5), (x, base)), _CUT))
        shapes.append(Text(text, min(max(x, -reach), reach), base - _HEIGHT - 3, colour=CUT))
    column.bottom = base + 9.5


def _bars(
    figure: Figure, split: Split, found: "Tallies", colours: Sequence[str], column: Column
) -> None:
    names = [
        shorten(split.attribute.values[bar.codes[0]], _NAMES)
        if len(bar.codes) == 1
        else figure.language.text("model.figure.others", count=len(bar.codes))
        for bar in found.bars
    ]
    left = max(map(measure, names)) + 2 - _WIDTH / 2
    scale = (_WIDTH / 2 - left) / max(bar.weights.sum() for bar in found.bars)
    top, branch = column.bottom + 2, found.bars[0].branch
    for name, bar in zip(names, found.bars, strict=True):
        if bar.branch != branch:
            column.shapes.append(Line(((-_WIDTH / 2, top + 1), (_WIDTH / 2, top + 1)), _CUT))
            top, branch = top + 3, bar.branch
        column.shapes.append(Text(name, left - 2 - measure(name) / 2, top + _BAR + 0.5))
        for start, width, colour in _stacked((bar.weights * scale).tolist(), colours):
            column.shapes.append(Box(left + start, top + 1, width, _BAR, colour))
        top += _ROW
    column.bottom = top


def _stacked(lengths: list[float], colours: Sequence[str]) -> Iterator[tuple[float, float, str]]:
    start = 0.0
    for length, colour in zip(lengths, colours, strict=False):
        if length > _INVISIBLE:
            yield start, length, colour
        start += length
