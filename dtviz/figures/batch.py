"""Draw all the figures of a document at once, in child processes."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict
from typing import Self

from dtviz.figures import svg
from dtviz.figures.chart import Chart
from dtviz.figures.figure import Drawing, Figure
from dtviz.figures.scene import Scene
from dtviz.figures.worker import Worker


class Batch:
    """Figures drawn in the background, while the caller does something else.

        with Batch(charts=True) as batch:   # as early as possible: matplotlib loads meanwhile
            ...                             # read, fit, explain
            batch.start(figures)            # again after `collect`, for the next document
            ...                             # import WeasyPrint
            drawings = batch.collect()

    This module imports nothing heavy.
    """

    def __init__(self, *, charts: bool = False) -> None:
        """`charts` tells that some are likely to come. Either way, any figure can be drawn."""
        self._workers = ExitStack()
        self._matplotlib = self._hire_matplotlib() if charts else None
        self._graphviz = self._hire("dtviz.figures.placing", "centres")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._workers.close()

    def start(self, figures: Sequence[Figure]) -> None:
        self._figures = figures
        self._charts = self._start_charts([f for f in figures if isinstance(f, Chart)])
        self._scenes = self._start_trees([f for f in figures if not isinstance(f, Chart)])

    def collect(self) -> list[Drawing]:
        """In the order of the figures."""
        trees = ((svg.scene_body(scene), scene.width, scene.height) for scene in self.scenes())
        charts = self._charts()
        return [
            svg.drawing(*next(charts if isinstance(figure, Chart) else trees), figure.alt)
            for figure in self._figures
        ]

    def scenes(self) -> list[Scene]:
        """The trees among the figures, as shapes."""
        return self._scenes()

    def _start_trees(self, figures: Sequence[Figure]) -> Callable[[], list[Scene]]:
        from dtviz.figures.layout import Layout
        from dtviz.figures.tree import TreeFigure

        layouts = [Layout(figure) for figure in figures if isinstance(figure, TreeFigure)]
        placed = self._graphviz.submit([layout.dot for layout in layouts])
        return lambda: list(map(Layout.scene, layouts, placed.result()))

    def _start_charts(
        self, figures: Sequence[Chart]
    ) -> Callable[[], Iterator[tuple[str, float, float]]]:
        if figures and not self._matplotlib:
            self._matplotlib = self._hire_matplotlib()
        worker = self._matplotlib
        plots = [figure.plot for figure in figures]
        jobs = [{"plot": asdict(plot), "prefix": f"chart{n}-"} for n, plot in enumerate(plots)]
        painted = worker.submit(jobs) if worker and jobs else None

        def finish() -> Iterator[tuple[str, float, float]]:
            if painted:
                bodies = painted.result()
            else:
                from dtviz.figures.canvas import inline_chart

                bodies = list(map(inline_chart, jobs))
            for body, plot in zip(bodies, plots, strict=True):
                yield body, plot.width, plot.height

        return finish

    def _hire_matplotlib(self) -> Worker | None:
        """Where matplotlib is loaded already, as in a notebook, a child would only be slower."""
        if "matplotlib" in sys.modules:
            return None
        return self._hire("dtviz.figures.canvas", "inline_chart")

    def _hire(self, module: str, function: str) -> Worker:
        return self._workers.enter_context(closing(Worker(module, function)))


def draw_all(figures: Sequence[Figure]) -> list[Drawing]:
    with Batch() as batch:
        batch.start(figures)
        return batch.collect()
