"""One figure outside any document, as a notebook shows it."""

from zlib import crc32

from dtviz.figures import svg
from dtviz.figures.batch import Batch
from dtviz.figures.chart import Chart
from dtviz.figures.figure import Figure
from dtviz.figures.layout import POSTER
from dtviz.figures.pages import paginate
from dtviz.figures.scene import Scene
from dtviz.figures.tree import TreeFigure


def _top_of(figure: TreeFigure) -> Scene:
    """As much of a tree as one picture holds. The nodes where it is cut say so."""
    with Batch() as batch:
        batch.start(paginate(figure, most=1, room=POSTER).parts)
        return batch.scenes()[0]


def svg_text(figure: Figure) -> str:
    """With its own fonts and paper, so that it reads the same in any theme."""
    if isinstance(figure, Chart):
        from dtviz.figures.canvas import chart_body

        plot = figure.plot
        # A page shares its ids among all its figures.
        prefix = f"chart{crc32(repr(plot).encode()):x}-"
        body, size = chart_body(plot, prefix), (plot.width, plot.height)
    else:
        assert isinstance(figure, TreeFigure)
        scene = _top_of(figure)
        body, size = svg.scene_body(scene), (scene.width, scene.height)
    return svg.svg_file(body, *size, figure.alt).decode()
