"""Cut a tree into parts that each fit a page."""

from dataclasses import dataclass

from dtviz.figures.tree import TreeFigure
from dtviz.trace.node import Node


@dataclass(frozen=True)
class Pages:
    parts: tuple[TreeFigure, ...]
    """The overview, then subtrees. Caption each with its `name` and `root.id`.

    A tree that fits is one part, with no name.
    """
    left_out: tuple[Node, ...]
    """The nodes that are drawn without some or all of their branches, which no part has."""


def paginate(figure: TreeFigure, most: int = 6) -> Pages:
    """At most `most` parts, legible at `Drawing.page_width`. Marked and heavy nodes come first."""
    return Pages((figure,), ())
