"""Each attribute's best score at a node, as bars."""

from dataclasses import dataclass

from dtviz.figures.figure import Figure
from dtviz.trace.node import Node


@dataclass(frozen=True, eq=False)
class GainChart(Figure):
    """About 260 pt wide with short names, and 15 pt high per bar. The node must have `bests()`."""

    node: Node
    most: int = 12
    """Bars. The chart says how many weaker ones it leaves out."""
