"""Write one figure of a trace to files: its tree, or the gains at a node."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from dtviz.analysis.distributions import Distributions
from dtviz.analysis.flows import Flows
from dtviz.analysis.scale import target_decimals
from dtviz.errors import DtvizError
from dtviz.figures import svg
from dtviz.figures.batch import Batch
from dtviz.figures.figure import Figure
from dtviz.figures.fonts import LEGIBLE, measure
from dtviz.figures.gains import GainChart
from dtviz.figures.layout import POSTER
from dtviz.figures.options import TreeOptions
from dtviz.figures.pages import paginate
from dtviz.figures.palette import GREY
from dtviz.figures.plot import Note, Plot
from dtviz.figures.scene import Group, Scene, Text
from dtviz.figures.text import dot_source, indented
from dtviz.figures.tree import TreeFigure
from dtviz.options import sort_keywords
from dtviz.output import PathLike, format_of, refuse_overwriting, write_files
from dtviz.table.model import EXAM_ROWS
from dtviz.trace.argument import check_trace
from dtviz.trace.trace import Trace
from dtviz.wording.options import Style

PICTURES = ("svg", "png", "pdf")
TREE_FORMATS = (*PICTURES, "dot", "txt")
_MARGIN, _FOOT = 6.0, 14.0
_MOST_BARS = 40


def tree(trace: Trace, *paths: PathLike, **style: Any) -> None:
    """Write the final tree as .svg, .png, .pdf, .dot or .txt.

    A picture holds the top 400 nodes at most, and says so if there are more. Text holds them all.
    With `style="distributions"`, each test of a picture shows how its rows spread.
    """
    figure = tree_figure(trace, **style)
    scene = cache(lambda: _poster(figure))

    def content(kind: str) -> bytes:
        if kind == "txt":
            return f"{tree_text(trace, **style)}\n".encode()
        if kind == "dot":
            return dot_source(figure, _signature(figure, trace)).encode()
        if kind == "svg":
            return svg.svg_file(svg.scene_body(scene()), scene().width, scene().height, figure.alt)
        from dtviz.figures.canvas import picture

        return picture(scene(), kind)

    _write(trace, paths, TREE_FORMATS, content)


def tree_figure(trace: Trace, **keywords: Any) -> TreeFigure:
    check_trace(trace)
    look, style = sort_keywords(keywords, TreeOptions, Style)
    plain = TreeOptions(**look).style == "plain"
    distributions = None if plain else Distributions(Flows(trace))
    if trace.schema.regression and trace.root.size > EXAM_ROWS:
        style.setdefault("decimals", target_decimals(trace.final, Style().decimals))
    return TreeFigure(trace.root, distributions=distributions, style=Style(**style))


def tree_text(trace: Trace, **style: Any) -> str:
    """The final tree, a node to a line."""
    figure = tree_figure(trace, **style)
    return "\n".join([*indented(figure), "", _signature(figure, trace)])


def gains(trace: Trace, *paths: PathLike, node: int = 0, **style: Any) -> None:
    """Write the bar chart of the attributes' scores at a node, as .svg, .png or .pdf."""
    chart = GainChart(trace.node(node), _MOST_BARS, style=style_of(style))
    place = chart.language.text("figures.tree.node", id=node)
    plot = _signed(chart.plot, f"{place} · {_signature(chart, trace)}")

    def content(kind: str) -> bytes:
        from dtviz.figures.canvas import chart_body, picture

        if kind == "svg":
            return svg.svg_file(chart_body(plot, "chart-"), plot.width, plot.height, chart.alt)
        return picture(plot, kind)

    _write(trace, paths, PICTURES, content)


def _write(
    trace: Trace,
    paths: Collection[PathLike],
    known: Collection[str],
    content: Callable[[str], bytes],
) -> None:
    if not paths:
        raise DtvizError('Name at least one file to write, such as "figure.svg".')
    kinds = {Path(path): format_of(path, known) for path in paths}
    refuse_overwriting(paths, trace.files)
    write_files({path: content(kind) for path, kind in kinds.items()})


def style_of(keywords: dict[str, Any]) -> Style:
    return Style(**sort_keywords(keywords, Style)[0])


def _signature(figure: Figure, trace: Trace) -> str:
    return figure.language.text("figures.signature", fingerprint=trace.fingerprint)


def _poster(figure: TreeFigure) -> Scene:
    """As much of the tree as one picture holds, with margins and a footer."""
    trace = figure.root.trace
    with Batch() as batch:
        pages = paginate(figure, most=1, room=POSTER)
        batch.start(pages.parts)
        footer = _signature(figure, trace)
        [scene] = batch.scenes()
    if pages.left_out:
        counts = {"drawn": len(list(pages.parts[0].nodes())), "all": trace.summary.nodes}
        footer = f"{figure.language.text('figures.tree.abridged', **counts)} · {footer}"
    text = Text(footer, size=LEGIBLE, colour=GREY)
    width, height = max(scene.width, text.width) + 2 * _MARGIN, scene.height + 2 * _MARGIN + _FOOT
    left = (width - scene.width) / 2
    groups = [replace(group, x=group.x + left, y=group.y + _MARGIN) for group in scene.groups]
    return Scene((*groups, Group((text,), width / 2, height - _MARGIN)), width, height)


def _signed(plot: Plot, footer: str) -> Plot:
    """With margins, and the footer under its first panel."""
    panels = [
        replace(panel, frame=(left + _MARGIN, bottom + _MARGIN + _FOOT, *size))
        for panel in plot.panels
        for left, bottom, *size in [panel.frame]
    ]
    first, width = panels[0], max(plot.width, measure(footer)) + 2 * _MARGIN
    right, up = width / 2 - first.frame[0], _MARGIN - first.frame[1]
    note = Note(footer, first.x.low, first.y.low, right, up, "center", colour=GREY)
    panels[0] = replace(first, notes=[*first.notes, note])
    return Plot(width, plot.height + 2 * _MARGIN + _FOOT, panels)
