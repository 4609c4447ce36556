"""Figures that show themselves or draw on the caller's axes, and candidates as a DataFrame."""

from html import escape
from typing import TYPE_CHECKING, Any

from dtviz import drawing
from dtviz.errors import DtvizError
from dtviz.figures.alone import svg_text
from dtviz.figures.chart import Chart
from dtviz.figures.complexity import CostChart, LossChart
from dtviz.figures.gains import GainChart
from dtviz.figures.thresholds import ThresholdChart
from dtviz.figures.tree import TreeFigure
from dtviz.output import PathLike
from dtviz.trace.argument import check_trace
from dtviz.trace.candidate import Candidate
from dtviz.trace.condition import merged
from dtviz.trace.node import Node
from dtviz.trace.trace import Trace
from dtviz.wording.conditions import condition_text, split_text
from dtviz.wording.language import Language

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_ENGLISH = Language("en")
_COLUMNS = ("attribute", "test", "threshold", "gain", "score", "verdict", "chosen")


def tree(trace: Trace, *paths: PathLike, **style: Any) -> TreeFigure | None:
    """Write the final tree as .svg, .png, .pdf, .dot or .txt; without a path, return its figure."""
    if not paths:
        return drawing.tree_figure(trace, **style)
    drawing.tree(trace, *paths, **style)
    return None


def gains(
    trace: Trace, *paths: PathLike, node: int = 0, ax: "Axes | None" = None, **style: Any
) -> Chart | None:
    """Each attribute's best score at a node: written to the paths, drawn on `ax`, or returned."""
    check_trace(trace)
    if paths:
        drawing.gains(trace, *paths, node=node, **style)
    if paths and ax is None:
        return None
    if not trace.node(node).bests():
        raise DtvizError(f"No tests were compared at node {node}. Choose an inner node.")
    return _shown(GainChart(trace.node(node), style=drawing.style_of(style)), ax)


def thresholds(
    trace: Trace, attribute: str, *, node: int = 0, ax: "Axes | None" = None, **style: Any
) -> Chart | None:
    """The score of every threshold of an attribute at a node: drawn on `ax`, or returned."""
    check_trace(trace)
    place = trace.node(node)
    if not place.bests() or not len(place.curve(attribute).thresholds):
        raise DtvizError(f'"{attribute}" has no threshold at node {node}.')
    return _shown(ThresholdChart(place, (attribute,), style=drawing.style_of(style)), ax)


def complexity(trace: Trace, *, ax: "Axes | None" = None, **style: Any) -> Chart | None:
    """Held-out loss against size or, where alpha was given, cost against alpha."""
    check_trace(trace)
    cost = CostChart(trace, style=drawing.style_of(style))
    return _shown(cost if cost.record.best is None else LossChart(trace, style=cost.style), ax)


def candidates(
    where: Trace | Node, attribute: str | None = None, top: int | None = None
) -> "pd.DataFrame":
    """A row for each candidate of a node, or of a trace's root, by falling score."""
    node = where.root if isinstance(where, Trace) else where
    return _frame(list(node.candidates(attribute, top))).iloc[:top]


def displays(shown: object) -> dict[str, str]:
    """By media type: a trace as its tree; a node as its path, its rows and its contest."""
    if isinstance(shown, Trace):
        return {"image/svg+xml": svg_text(TreeFigure(shown.root))}
    assert isinstance(shown, Node)
    path = [condition_text(_ENGLISH, condition) for condition in merged(shown.path)]
    counts = [f"{name}: {count:g}" for name, count in shown.counts.items() if count]
    answer = shown.prediction if shown.counts else f"{shown.prediction:g}"
    facts = [
        _ENGLISH.series(path) or "The root",
        f"{shown.size:g} rows" + f" ({', '.join(counts)})" * bool(counts),
        f"impurity {shown.impurity:.4g}",
        f"predicts {answer}",
    ]
    table = _frame(shown.bests()).to_html(index=False, na_rep="") if shown.bests() else ""
    return {"text/html": f"<p><b>Node {shown.id}</b> · {escape(' · '.join(facts))}</p>{table}"}


def _frame(tests: list[Candidate]) -> "pd.DataFrame":
    import pandas as pd

    tests.sort(key=lambda test: (not test.admissible, -round(test.score, 12), not test.chosen))
    rows = [
        (
            t.attribute,
            split_text(_ENGLISH, t.split),
            t.threshold,
            t.gain,
            t.score,
            t.verdict.key,
            t.chosen,
        )
        for t in tests
    ]
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"threshold": float})


def _shown(chart: Chart, ax: "Axes | None") -> Chart | None:
    """Of several panels, the last is the one that decides."""
    if ax is None:
        return chart
    chart.draw(ax, panel=-1)
    return None
