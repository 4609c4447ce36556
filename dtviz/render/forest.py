"""A tree in the bracket notation of `forest`, from the cards that the SVG shows.

The label of an edge is a node of its own, so that `forest` makes room for it. The styles are
defined in `templates/latex/macros.tex`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from dtviz.figures.cards import Card, later_card, leaf_fill, node_card
from dtviz.figures.column import Column, Item, Mix, Words
from dtviz.figures.fonts import SMALL
from dtviz.figures.scene import Scene
from dtviz.figures.tree import Role, TreeFigure
from dtviz.render.latex_text import escaped, html_colour, widths
from dtviz.trace.node import Node

_LINE, _GAP, _PADDING = 490.0, 7.0, 8.0
"""In pt, as in the templates."""


def forest_nodes(figure: TreeFigure, scene: Callable[[], Scene]) -> str:
    """`forest` centres a node over its children, however wide that makes the tree. So a tree that
    may not fit the line keeps the places that it has in its scene, where it leans to fit.
    """
    cards = {node.id: node_card(figure, node) for node in figure.nodes()}
    tips = [cards[node.id] for node in figure.nodes() if not figure.children(node)]
    places = {}
    if sum(_width(card) + _GAP for card in tips) > _LINE:
        stretch = max(_width(card) / card.width for card in cards.values())
        places = {group.node: stretch * group.x for group in scene().groups}
    return "\n".join(_Forest(figure, cards, places).subtree(figure.root, 0))


@dataclass(frozen=True)
class _Forest:
    figure: TreeFigure
    cards: Mapping[int, Card]
    places: Mapping[int | None, float]
    """How far across each node lies, if fixed. `None` is the card for the root's later branches."""

    def subtree(self, node: Node, level: int) -> Iterator[str]:
        figure = self.figure
        below = [line for child in figure.children(node) for line in self.subtree(child, level + 1)]
        if node is figure.root and figure.later_branches:
            shared = ["dt struck", *self._place(None)]
            below += _bracketed(later_card(figure), level + 1, shared, ["dt test"], [])
        states = {"dt struck": figure.is_struck(node), "dt path": node.id in figure.path}
        shared = [state for state, holds in states.items() if holds] + self._place(node.id)
        styles = [*_styles(figure, node), *(self._drop(node) if below else [])]
        return _bracketed(self.cards[node.id], level, shared, styles, below)

    def _place(self, key: int | None) -> list[str]:
        return [f"dt x={self.places[key]:.0f}"] if self.places else []

    def _drop(self, node: Node) -> list[str]:
        """Edges fan out only below the tallest card of the level, where they can cross none."""
        level = (self.cards[other.id] for other in self.figure.nodes() if other.depth == node.depth)
        drop = round(max(card.below for card in level) - self.cards[node.id].foot)
        return [f"dt drop={drop}"] if drop > _PADDING / 2 else []


def _width(card: Card) -> float:
    """In LaTeX's wider type, at most."""
    rows = [*card.body.rows, *(card.label.rows if card.label else ())]
    return _PADDING + max(
        sum(item.indent + widths(item.text, row.size)[1] for item in row.items)
        + row.size * (len(row.items) - 1)
        for row in rows
        if isinstance(row, Words)
    )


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
    card: Card, level: int, shared: list[str], styles: list[str], below: list[str]
) -> Iterator[str]:
    """`shared` has the styles that the card has in common with the branch that leads to it."""
    indent, ends = "  " * level, "]"
    if card.label:
        kind = "dt branch" if level else "dt part"
        yield f"{indent}[{{{_content(card.label)}}}, {', '.join([kind, *shared])}"
        indent, ends = f"{indent} ", "]]"
    kind, *others = styles
    options = ", ".join([kind, *shared, *others])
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
