"""Arrange a tree's cards. Graphviz sees only their sizes, so no installed font moves a node."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dtviz.errors import DtvizError
from dtviz.figures.cards import Card, later_card, node_card
from dtviz.figures.figure import PAGE_HEIGHT, PAGE_WIDTH
from dtviz.figures.fonts import LEGIBLE, SMALL
from dtviz.figures.scene import Group, Line, Scene
from dtviz.figures.tree import TreeFigure

_INCH = 72
_MARGIN, _BETWEEN_CARDS, _BETWEEN_LEVELS = 2, 4, 15
_ROUNDING = 2
"""Graphviz rounds each card's extent to whole points."""


@dataclass(frozen=True)
class Room:
    """What a drawing may take, at its natural size."""

    width: float
    height: float
    nodes: int

    def holds(self, levels: Sequence[Sequence[Card]]) -> bool:
        height = sum(map(_height, levels)) + _BETWEEN_LEVELS * (len(levels) - 1) + 2 * _MARGIN
        return (
            sum(map(len, levels)) <= self.nodes
            and max(map(_width, levels)) + 2 * _MARGIN <= self.width
            and height <= self.height
        )


POSTER = Room(12_000, 6_000, 400)
"""The most that is laid out at all."""
PAGE = Room(PAGE_WIDTH * SMALL / LEGIBLE, PAGE_HEIGHT * SMALL / LEGIBLE, POSTER.nodes)
"""Shrunk to the page, its smallest text is still legible."""
HALF_PAGE = Room(PAGE.width, 345, PAGE.nodes)
"""Two fit a page, with their captions."""


@dataclass(frozen=True)
class _Place:
    card: Card
    node: int | None
    parent: int
    """An index among the places. The root has its own."""
    level: int


class Layout:
    """Hand `dot` to Graphviz, and what it answers to `scene`."""

    def __init__(self, figure: TreeFigure) -> None:
        self._places = places = [_Place(node_card(figure, figure.root), figure.root.id, 0, 0)]
        nodes = [(0, figure.root)]
        for index, node in nodes:  # grows as it goes, level by level
            level = places[index].level + 1
            for child in figure.children(node):
                nodes.append((len(places), child))
                places.append(_Place(node_card(figure, child), child.id, index, level))
            if node is figure.root and figure.later_branches:
                places.append(_Place(later_card(figure), None, index, level))
            if len(places) > POSTER.nodes:
                raise DtvizError(f"One figure holds {POSTER.nodes} nodes: paginate this tree.")
        self._levels: list[list[Card]] = [[] for _ in range(places[-1].level + 1)]
        for place in places:
            self._levels[place.level].append(place.card)

    @property
    def dot(self) -> str:
        """The tree is pressed into the least room that holds its widest level, however it leans."""
        widest = max(map(_width, self._levels)) + 2 * _MARGIN
        room = (PAGE if widest <= PAGE.width else POSTER).width - 2 * _MARGIN - _ROUNDING
        lines = [
            f"ordering=out splines=none nodesep={_BETWEEN_CARDS / _INCH:.4f}",
            f'ratio=compress size="{room / _INCH:.4f},10000"',
            'node [shape=box fixedsize=true label=""]',
        ]
        for index, place in enumerate(self._places):
            lines.append(f"{index} [width={place.card.width / _INCH:.4f}]")
            lines += [f"{place.parent} -> {index}"] if index else []
        return "digraph {\n" + "\n".join(lines) + "\n}"

    def scene(self, centres: Sequence[float]) -> Scene:
        places = self._places
        left = min(x - place.card.width / 2 for x, place in zip(centres, places, strict=True))
        xs = [x - left + _MARGIN for x in centres]
        tops, boxes, bottoms = self._rows(xs)
        edges, cards = [], []
        for x, place in zip(xs, places, strict=True):
            card, level = place.card, place.level
            cards.append(Group(card.shapes, x, boxes[level], place.node))
            if level:
                source, foot = xs[place.parent], boxes[level - 1] + places[place.parent].card.foot
                # Edges fan out only between levels, where they can cross no box and no label.
                fan = [(source, bottoms[level - 1]), (x, tops[level])]
                edges.append(
                    Line(((source, foot), *fan, (x, boxes[level] - card.above)), card.edge)
                )
        edges.sort(key=lambda edge: edge.pen.width)
        width = max(x + place.card.width / 2 for x, place in zip(xs, places, strict=True))
        return Scene((Group(tuple(edges)), *cards), width + _MARGIN, bottoms[-1] + _MARGIN)

    def _rows(self, xs: Sequence[float]) -> tuple[list[float], list[float], list[float]]:
        """For each level: where its labels start, where its boxes start, and where it ends."""
        spans = [0.0] * len(self._levels)
        for x, place in zip(xs, self._places, strict=True):
            spans[place.level] = max(spans[place.level], abs(x - xs[place.parent]))
        tops: list[float] = []
        boxes: list[float] = []
        bottoms: list[float] = []
        for cards, span in zip(self._levels, spans, strict=True):
            # Edges longer than a page is wide need more drop to be told apart.
            drop = _BETWEEN_LEVELS + min(max(span - PAGE.width, 0) / 20, 80)
            tops.append(bottoms[-1] + drop if bottoms else _MARGIN)
            boxes.append(tops[-1] + max(card.above for card in cards))
            bottoms.append(tops[-1] + _height(cards))
        return tops, boxes, bottoms


def _width(cards: Iterable[Card]) -> float:
    return sum(card.width + _BETWEEN_CARDS + _ROUNDING for card in cards)


def _height(cards: Sequence[Card]) -> float:
    return max(card.above for card in cards) + max(card.below for card in cards)
