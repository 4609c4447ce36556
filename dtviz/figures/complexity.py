"""The charts of cost-complexity pruning. The trace's `pruning` must be a `CostComplexity`."""

from dataclasses import dataclass

from dtviz.figures.figure import Figure
from dtviz.trace.trace import Trace


@dataclass(frozen=True, eq=False)
class CostChart(Figure):
    """R(T) + α|T| against α: a line per tree, named by its leaves, and the lower envelope."""

    trace: Trace


@dataclass(frozen=True, eq=False)
class LossChart(Figure):
    """Held-out loss ± SE against leaves. Only where held-out rows chose: `pruning.best` is set."""

    trace: Trace
