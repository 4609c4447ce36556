"""One node as it is drawn: its box, and above it the label of the edge that leads to it."""

import math
from dataclasses import dataclass, replace

from dtviz.figures import facts
from dtviz.figures.column import Column, Item
from dtviz.figures.distribution import draw_distribution
from dtviz.figures.fonts import LEADING, NORMAL, SMALL, math_italic, measure, shorten, wrap
from dtviz.figures.palette import ACCENT, CUT, GREY, INK, PAPER, class_colours, tint
from dtviz.figures.scene import Box, Line, Pen, Shape, Text
from dtviz.figures.tree import Role, TreeFigure
from dtviz.trace.node import Node
from dtviz.wording.conditions import branch_text, condition_text

_WIDEST_TEXT = 128.0
"""Three cards of this width fit across a page."""
_HEADLINE_LINES, _LABEL_LINES = 7, 8
_TEST_WIDTH, _LEAF_WIDTH = 76.0, 50.0
"""Facts share a line up to this width. Leaves are narrow because they crowd the lowest levels."""
_PADDING, _BADGE_HEIGHT, _OVERHANG, _STEM = 4.0, 10.0, 3.0, 5.0

_PLAIN, _MARKED, _STRUCK = Pen(), Pen(ACCENT, 1.8), Pen(GREY, dashed=True)


@dataclass(frozen=True)
class Card:
    """The origin of its shapes is the middle of the top of the box."""

    shapes: tuple[Shape, ...]
    width: int
    above: float
    below: float
    foot: float
    """Where the edges to its children start."""
    edge: Pen
    """Of the edge that leads to it."""
    body: Column
    label: Column | None = None


def node_card(figure: TreeFigure, node: Node) -> Card:
    role, struck = figure.role(node), figure.is_struck(node)
    body = _body(figure, node, GREY if struck else INK)
    badge_width = max(_BADGE_HEIGHT, measure(str(node.id)) + 4)
    width, height = max(body.width + 2 * _PADDING, 2 * badge_width), body.bottom + 2
    radius = 6.0 if role is Role.LEAF else 1.0
    box = Box(-width / 2, 0, width, height, _fill(figure, node), _outline(figure, node), radius)
    shapes = [box, *body.shapes, *_badge(figure, node, box.x - _OVERHANG, badge_width)]
    if node.id == figure.current:
        halo = Box(box.x - 2.5, -2.5, width + 5, height + 5, PAPER, Pen(ACCENT), radius + 2)
        shapes.insert(0, halo)
    below = height + _OVERHANG
    if node.id in figure.cutting:
        shapes += _scissors(width, height + 7)
        below = height + 12
    edge = _MARKED if node.id in figure.path else _STRUCK if struck else _PLAIN
    width = math.ceil(width + 2 * _OVERHANG)
    card = Card(tuple(shapes), width, _STEM + 1, below, height, edge, body)
    return _labelled(card, _label(figure, node, GREY if struck else INK), stem=bool(node.parent))


def later_card(figure: TreeFigure) -> Card:
    """What stands for the root's later branches."""
    body, label = Column(GREY, top=2), Column(GREY, top=1.5)
    _refer(figure, figure.root, body)
    label.write([figure.language.text("figures.tree.later", count=figure.later_branches)])
    width, height = body.width + 2 * _PADDING, body.bottom + 2
    shapes = (Box(-width / 2, 0, width, height, PAPER, _STRUCK, 1), *body.shapes)
    card = Card(shapes, math.ceil(width), 0, height, height, _STRUCK, body)
    return _labelled(card, label, stem=True)


def leaf_fill(node: Node) -> str:
    """A tint of its class's colour, or grey for a number."""
    answer = node.prediction
    if isinstance(answer, str):
        return tint(class_colours(node.tree.schema.classes)[answer])
    return tint(GREY, 0.12)


def _body(figure: TreeFigure, node: Node, ink: str) -> Column:
    role, column = figure.role(node), Column(ink, top=4.5)
    size = SMALL + 0.5 if figure.compact else NORMAL
    headline = wrap(figure.headline(node), _WIDEST_TEXT, _HEADLINE_LINES, size, bold=True)
    column.write(headline, size, bold=True)
    column.width = max(column.width, 20)
    if not figure.compact:
        _write_facts(figure, node, column)
    if node.id in figure.remarks:
        column.write(wrap(figure.remarks[node.id], _WIDEST_TEXT, 3))
    if role is Role.TEST and figure.distributions:
        draw_distribution(figure, figure.distributions, node, column)
    elif mix := facts.class_mix(node):
        colours = _colours(figure, node)
        column.bar([(weight / node.weight, colours[name]) for name, weight in mix.items()])
    if role is Role.FOLDED:
        _refer(figure, node, column)
    return column


def _write_facts(figure: TreeFigure, node: Node, column: Column) -> None:
    if not node.weight:
        column.write([figure.language.text("figures.tree.empty")])
        return
    leaf, colours = figure.role(node) is Role.LEAF, _colours(figure, node)
    if leaf and figure.shows_errors:
        column.write([facts.errors_text(figure, node)])
    counts = [
        Item(f"{shorten(name, _WIDEST_TEXT - 10 - measure(count))}: {count}", colours[key])
        for key, name, count in facts.class_counts(figure, node)
    ]
    statistics = [
        Item(shorten(f"{math_italic(symbol)} {value}", _WIDEST_TEXT))
        for symbol, value in facts.statistics(
            figure, node, leaf=leaf, errors=figure.shows_errors, carried=figure.carried
        )
    ]
    for items in (statistics, counts):
        column.flow(items, _LEAF_WIDTH if leaf else _TEST_WIDTH)


def _refer(figure: TreeFigure, node: Node, column: Column) -> None:
    """Say where the tree goes on."""
    name = figure.folded[node.id]
    key = "figures.tree.continued" if name else "figures.tree.left_out"
    column.colour = ACCENT if name else GREY
    column.write([figure.language.text(key, name=name)], bold=bool(name))


def _label(figure: TreeFigure, node: Node, ink: str) -> Column:
    """The branch that leads to the node. At the top of a part, its name and where it hangs."""
    language, condition = figure.language, node.condition
    marked = node.id in figure.path
    column = Column(ACCENT if marked else ink, top=1.5)
    if node is figure.root and figure.name:
        column.write([language.text("figures.tree.part", name=figure.name)], NORMAL, bold=True)
    if not (condition and node.parent):
        return column
    if node is figure.root:
        where = condition_text(language, condition)
        text = language.text("figures.tree.from", parent=node.parent.id, condition=where)
        column.write(wrap(text, 3 * _WIDEST_TEXT, 3, bold=marked), bold=marked)
        return column
    text = branch_text(language, condition)
    width = min(max(_WIDEST_TEXT / 2, measure(text[:400]) / 3), _WIDEST_TEXT)
    lines = wrap(text, width if " " in text else _WIDEST_TEXT, _LABEL_LINES, bold=marked)
    if len(lines) == _LABEL_LINES and len(values := condition.values or ()) > 1:
        lines.append(language.text("figures.tree.values", count=len(values)))
    column.write(lines, bold=marked)
    return column


def _labelled(card: Card, label: Column, stem: bool) -> Card:
    if not label.shapes:
        return card
    above = label.bottom + _STEM + 1
    lines = [replace(text, y=text.y - above) for text in label.shapes if isinstance(text, Text)]
    width = max(card.width, math.ceil(label.width + _PADDING))
    stems = [Line(((0, -_STEM), (0, 0)), card.edge)] if stem else []
    shapes = (*stems, *card.shapes, *lines)
    return replace(card, shapes=shapes, width=width, above=above, label=label)


def _badge(figure: TreeFigure, node: Node, left: float, width: float) -> list[Shape]:
    """The node's id, on its top left corner."""
    marked = node.id == figure.current or node.id in figure.path
    fill, ink = (ACCENT, PAPER) if marked else (PAPER, GREY)
    half, pen = _BADGE_HEIGHT / 2, Pen(ACCENT if marked else GREY, 0.4)
    return [
        Box(left, -half - 0.5, width, _BADGE_HEIGHT, fill, pen, half),
        Text(str(node.id), left + width / 2, 2.2, colour=ink),
    ]


def _scissors(width: float, y: float) -> list[Shape]:
    left, size = -width / 2, NORMAL * LEADING
    return [
        Text("✂", left + 3, y + 0.35 * size, size, colour=CUT),
        Line(((left + 9, y), (width / 2, y)), Pen(CUT, 1.4)),
    ]


def _outline(figure: TreeFigure, node: Node) -> Pen:
    if node.id == figure.current or node.id in figure.path:
        return _MARKED
    if node.id in figure.cutting:
        return Pen(CUT, 1.4)
    if figure.is_struck(node):
        return _STRUCK
    return Pen(dashed=figure.role(node) is Role.OPEN)


def _fill(figure: TreeFigure, node: Node) -> str:
    if figure.role(node) is not Role.LEAF or figure.is_struck(node):
        return PAPER
    return leaf_fill(node)


def _colours(figure: TreeFigure, node: Node) -> dict[str | None, str]:
    """By the keys of a class mix. They are paler in a subtree that is being cut."""
    strength = 0.45 if figure.is_struck(node) else 1
    colours = class_colours(node.tree.schema.classes)
    named = [name for name in facts.class_mix(node) if name is not None]
    return {None: PAPER, **{name: tint(colours[name], strength) for name in named}}
