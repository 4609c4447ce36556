"""Score against threshold."""

from dataclasses import dataclass

from dtviz.figures.figure import Figure
from dtviz.trace.node import Node


@dataclass(frozen=True, eq=False)
class ThresholdChart(Figure):
    """A small panel per attribute, three to a row, on one scale. It needs the trace's rows."""

    node: Node
    attributes: tuple[str, ...]
    """Numeric, date or ordinal attributes that have a threshold at the node: 12 fill a page."""
