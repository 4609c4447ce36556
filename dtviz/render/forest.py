"""A tree in the bracket notation of `forest`, from the cards that the SVG shows.

The label of an edge is a node of its own, so that `forest` makes room for it. The styles are
defined in `templates/latex/macros.tex`.
"""

from collections.abc import Iterator

from dtviz.figures.cards import Card, later_card, leaf_fill, node_card
from dtviz.figures.column import Column, Item, Mix, Words
from dtviz.figures.fonts import SMALL
from dtviz.figures.tree import Role, TreeFigure
from dtviz.render.latex_text import escaped, html_colour
from dtviz.trace.node import Node


def forest_nodes(figure: TreeFigure) -> str:
    return "\n".join(_subtree(figure, figure.root, 0))


def _subtree(figure: TreeFigure, node: Node, level: int) -> Iterator[str]:
    below = [line for child in figure.children(node) for line in _subtree(figure, child, level + 1)]
    if node is figure.root and figure.later_branches:
        below += _bracketed(later_card(figure), level + 1, ["dt struck"], ["dt test"], [])
    states = {"dt struck": figure.is_struck(node), "dt path": node.id in figure.path}
    edge = [state for state, holds in states.items() if holds]
    return _bracketed(node_card(figure, node), level, edge, list(_styles(figure, node)), below)


def _styles(figure: TreeFigure, node: Node) -> Iterator[str]:
    role = figure.role(node)
    yield {Role.LEAF: "dt leaf", Role.OPEN: "dt open"}.get(role, "dt test")
    if role is Role.LEAF and not figure.is_struck(node):
        yield f"dt fill={html_colour(leaf_fill(node))}"
    if node.id in figure.cutting:
        yield "dt cut"
    if node.id == figure.current:
        yield "dt current"
    marked = node.id == figure.current or node.id in figure.path
    yield f"dt {'marked ' * marked}id={node.id}"


def _bracketed(
    card: Card, level: int, edge: list[str], styles: list[str], below: list[str]
) -> Iterator[str]:
    """`edge` has the styles that the card shares with the branch that leads to it."""
    indent, ends = "  " * level, "]"
    if card.label:
        kind = "dt branch" if level else "dt part"
        yield f"{indent}[{{{_content(card.label)}}}, {', '.join([kind, *edge])}"
        indent, ends = f"{indent} ", "]]"
    kind, *others = styles
    options = ", ".join([kind, *edge, *others])
    yield f"{indent}[{{{_content(card.body)}}}, {options}{ends * (not below)}"
    if below:
        yield from [*below, "  " * level + ends]


def _content(column: Column) -> str:
    return r"\\ ".join(map(_row, column.rows))


def _row(row: Words | Mix) -> str:
    if isinstance(row, Mix):
        parts = (rf"\dtbar{{{html_colour(colour)}}}{{{pt:.1f}}}" for pt, colour in row.parts)
        return "".join(parts)
    words = r"\quad ".join(map(_item, row.items))
    if row.size > SMALL:
        return rf"\dthead{{{words}}}"
    return rf"\textbf{{{words}}}" if row.bold else words


def _item(item: Item) -> str:
    swatch = rf"\dtswatch{{{html_colour(item.swatch)}}}" if item.swatch else ""
    return swatch + escaped(item.text)
