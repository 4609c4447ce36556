"""Cut a tree into parts that each fit a page."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from string import ascii_uppercase

from dtviz.figures.cards import Card, later_card, node_card
from dtviz.figures.layout import PAGE, Room
from dtviz.figures.tree import Role, TreeFigure
from dtviz.trace.node import Node

_WIDEST_NAME = "WW"


@dataclass(frozen=True)
class Pages:
    parts: tuple[TreeFigure, ...]
    """The overview, then subtrees. Caption each with its `name` and `root.id`.

    A tree that fits is one part, with no name.
    """
    left_out: tuple[Node, ...]
    """The nodes that are drawn without some or all of their branches, which no part has."""


@dataclass(frozen=True, eq=False)
class _Stump:
    """Branches of a node that are still to be drawn."""

    node: Node
    branches: tuple[Node, ...]


@dataclass(frozen=True)
class _Part:
    start: _Stump
    shown: tuple[Node, ...]
    """Of the branches at the start."""
    stumps: tuple[_Stump, ...]


def paginate(figure: TreeFigure, most: int = 8, room: Room = PAGE) -> Pages:
    """At most `most` parts, legible at `Drawing.page_width`. Marked and heavy nodes come first."""
    cutter = _Cutter(figure, room)
    waiting, parts = [cutter.stump(figure.root)], list[_Part]()
    while waiting and len(parts) < max(most, 1):
        waiting.remove(start := min(waiting, key=cutter.urgency))
        parts.append(cutter.part(start))
        waiting += parts[-1].stumps
    parts.sort(key=lambda part: [node.branch for node in part.start.node.lineage])
    names = dict(zip((part.start for part in parts), _names(), strict=False))
    return Pages(
        tuple(_figure(figure, part, names if len(parts) > 1 else {}) for part in parts),
        tuple(sorted((stump.node for stump in waiting), key=lambda node: node.id)),
    )


def _figure(whole: TreeFigure, part: _Part, names: dict[_Stump, str]) -> TreeFigure:
    start = part.start
    return replace(
        whole,
        root=start.node,
        name=names.get(start, ""),
        folded={stump.node.id: names.get(stump, "") for stump in part.stumps},
        branches=tuple(sorted(child.branch for child in part.shown)),
        later_branches=len(start.branches) - len(part.shown),
    )


def _names() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


class _Cutter:
    def __init__(self, figure: TreeFigure, room: Room) -> None:
        self._figure, self._room = figure, room
        ends = {*figure.cutting, *([] if figure.current is None else [figure.current])}
        trace = figure.root.trace
        self._marked = {
            *figure.path,
            *(node.id for end in ends for node in trace.node(end).lineage),
        }

    def stump(self, node: Node) -> _Stump:
        children = self._figure.children(node)
        return _Stump(node, tuple(sorted(children, key=lambda c: c.id not in self._marked)))

    def urgency(self, stump: _Stump) -> tuple[bool, float]:
        unmarked = self._marked.isdisjoint(node.id for node in (stump.node, *stump.branches))
        return unmarked, -sum(child.weight for child in stump.branches)

    def part(self, start: _Stump) -> _Part:
        """Unfold nodes, the marked and the shallow first, for as long as there is room."""
        root = start.node
        top = node_card(replace(self._figure, root=root, name=_WIDEST_NAME), root)
        shown, cards = self._first_level(start, top)
        levels = [{root.id: top}, dict(zip([*(c.id for c in shown), -1], cards, strict=False))]
        stumps = [_Stump(root, later)] if (later := start.branches[len(shown) :]) else []
        queue = sorted(self._queued(shown))
        while queue:
            node = heapq.heappop(queue)[-1]
            if unfolded := self._unfolded(levels, node, node.depth - root.depth):
                levels = unfolded
                for entry in self._queued(node.children):
                    heapq.heappush(queue, entry)
            else:
                stumps.append(self.stump(node))
        return _Part(start, shown, tuple(stumps))

    def _first_level(self, start: _Stump, top: Card) -> tuple[tuple[Node, ...], list[Card]]:
        """As many branches as fit, and their cards, with one more for the rest if need be."""
        cards: list[Card] = []
        for child in start.branches:
            cards.append(self._card(child))
            if len(cards) > 2 and not self._room.holds([[top], cards]):
                break
        else:
            return start.branches, cards
        rest = replace(self._figure, root=start.node, later_branches=len(start.branches))
        later = _roomiest([later_card(variant) for variant in _folded(rest, start.node)])
        while len(cards) > 1 and not self._room.holds([[top], [*cards, later]]):
            cards.pop()
        return start.branches[: len(cards)], [*cards, later]

    def _unfolded(
        self, levels: list[dict[int, Card]], node: Node, level: int
    ) -> list[dict[int, Card]] | None:
        """The levels with the node's children, if they fit."""
        if len(node.children) > self._room.nodes:
            return None
        levels = [*levels, {}] if level + 1 == len(levels) else list(levels)
        levels[level] = levels[level] | {node.id: node_card(self._figure, node)}
        levels[level + 1] = levels[level + 1] | {c.id: self._card(c) for c in node.children}
        return levels if self._room.holds([list(cards.values()) for cards in levels]) else None

    def _queued(self, nodes: Sequence[Node]) -> Iterator[tuple[bool, int, float, int, Node]]:
        for node in nodes:
            if self._figure.role(node) is Role.TEST:
                yield node.id not in self._marked, node.depth, -node.weight, node.id, node

    def _card(self, node: Node) -> Card:
        """The room that a node needs until it is unfolded."""
        if self._figure.role(node) is not Role.TEST:
            return node_card(self._figure, node)
        return _roomiest([node_card(variant, node) for variant in _folded(self._figure, node)])


def _folded(figure: TreeFigure, node: Node) -> list[TreeFigure]:
    """Whether a subtree is continued or left out is not known until every part is cut."""
    return [replace(figure, folded={node.id: name}) for name in (_WIDEST_NAME, "")]


def _roomiest(cards: list[Card]) -> Card:
    return max(cards, key=lambda card: card.width)
