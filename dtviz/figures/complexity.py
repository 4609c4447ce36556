"""The charts of cost-complexity pruning. The trace's `pruning` must be a `CostComplexity`."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtviz.arrays import Floats
from dtviz.errors import DtvizError
from dtviz.figures import scales
from dtviz.figures.chart import Chart
from dtviz.figures.facts import equals, showing
from dtviz.figures.fonts import measure
from dtviz.figures.palette import ACCENT, CUT, GREY, INK, LIGHT, tint
from dtviz.figures.plot import Axis, Note, Panel, Plot, Series
from dtviz.figures.scales import Ruler
from dtviz.trace.pruning import CostComplexity, Step
from dtviz.trace.trace import Trace

_WIDTH, _HEIGHT = 250.0, 125.0
"""Of the axes."""
_LEGEND_INDENT = 46.0
_FEW = 12
"""Up to so many trees, each is drawn, on a linear scale."""


@dataclass(frozen=True, eq=False)
class _PruningChart(Chart):
    trace: Trace

    @property
    def record(self) -> CostComplexity:
        if not isinstance(self.trace.pruning, CostComplexity):
            raise DtvizError("This chart needs a tree grown with --prune cost-complexity.")
        return self.trace.pruning

    @property
    def chosen(self) -> Step:
        return self.record.steps[self.record.chosen]

    def _word(self, key: str, **facts: str | int) -> str:
        return self.language.text(f"figures.pruning.{key}", **facts)

    def _upright(self, low: float, high: float) -> Axis:
        return Ruler(self.language, low, high, _HEIGHT, upright=True).linear()

    def _framed(
        self, x: Axis, y: Axis, names: tuple[str, str], series: list[Series], notes: list[Note]
    ) -> Plot:
        """With the names of both axes, and room for the legend."""
        left, bottom = scales.label_width(y) + 8, 27.0
        notes = [
            *notes,
            Note(names[0], (x.low + x.high) / 2, y.low, 0, 4 - bottom, "center"),
            Note(names[1], x.low, y.high, 2 - left, 14),
        ]
        legend = max(measure(line) for each in series for line in each.legend.split("\n"))
        panel = Panel((left, bottom, _WIDTH, _HEIGHT), x, y, series=series, notes=notes)
        return Plot(left + _WIDTH + _LEGEND_INDENT + legend, bottom + _HEIGHT + 24, [panel])


@dataclass(frozen=True, eq=False)
class CostChart(_PruningChart):
    """R(T) + α|T| against α: a line per tree, named by its leaves, and the lower envelope.

    Of a long sequence it draws a few trees, and α on a logarithmic scale.
    """

    @property
    def alt(self) -> str:
        return self._word("cost_alt", count=len(self.record.steps), chosen=self._chosen_text)

    @cached_property
    def plot(self) -> Plot:
        steps, x = self.record.steps, self._x
        start, end = self._alpha(np.array([x.low, x.high])).tolist()
        corners = np.array([start, *(s.alpha for s in steps if start < s.alpha < end), end])
        grid = np.union1d(corners, self._alpha(np.linspace(x.low, x.high, 60 * self._logarithmic)))
        lowest = np.interp(grid, *self._envelope(end))
        y = self._upright(0, 1.3 * float(lowest[-1]) or 1)
        series, notes = self._trees(x, y)
        kept = scales.outline(self._across(grid), lowest, slices=60)
        points = self._across(grid[kept]).tolist(), lowest[kept].tolist()
        series.insert(0, Series(*points, tint(ACCENT, 0.3), 3.5, legend=self._word("envelope")))
        if len(steps) <= _FEW:
            costs = np.interp(corners[1:-1], grid, lowest).tolist()
            series.append(Series(corners[1:-1].tolist(), costs, INK, 0, dot=2.5))
        if (given := self.record.alpha) is not None and start <= given <= end:
            at, value = float(self._across(np.array(given))), equals(self, given, self._digits)
            series.append(Series([at, at], [0, y.high], CUT, 0.8, True, legend=f"𝛼 {value}"))
        name = self._word("log_scale", name="𝛼") if self._logarithmic else "𝛼"
        return self._framed(x, y, (name, "𝑅(𝑇) + 𝛼 ∣𝑇∣"), series, notes)

    @property
    def _digits(self) -> int:
        return showing(self.record.alpha or 0, self.style.decimals)

    @property
    def _chosen_text(self) -> str:
        return self._word("chosen", count=self.chosen.leaves)

    @cached_property
    def _logarithmic(self) -> bool:
        return len(self.record.steps) > _FEW and self.record.steps[-1].alpha > 0

    @cached_property
    def _x(self) -> Axis:
        alphas = [step.alpha for step in self.record.steps if step.alpha > 0]
        last = max(alphas, default=0)
        # A given alpha far beyond the last corner would squeeze all the rest out of sight.
        end = 1.25 * max(last, min(self.record.alpha or 0, 3 * last or math.inf)) or 1
        if not self._logarithmic:
            return Ruler(self.language, 0, end, _WIDTH).linear()
        first = min(max(alphas[0], end * 1e-7), self.chosen.alpha or end)
        return Ruler(
            self.language, math.log10(first / 2), math.log10(2 * end), _WIDTH
        ).logarithmic()

    def _across(self, alpha: Floats) -> Floats:
        return np.log10(alpha) if self._logarithmic else alpha

    def _alpha(self, across: Floats) -> Floats:
        return 10**across if self._logarithmic else across

    def _envelope(self, end: float) -> tuple[list[float], list[float]]:
        """Its corners: each tree is the cheapest from its own alpha on."""
        steps = self.record.steps
        corners = [*((step.alpha, step) for step in steps), (end, steps[-1])]
        return [a for a, _ in corners], [step.risk + a * step.leaves for a, step in corners]

    def _trees(self, x: Axis, y: Axis) -> tuple[list[Series], list[Note]]:
        """Each line ends at the frame, where its leaves are written."""
        series: list[Series] = []
        notes: list[Note] = []
        start, end = self._alpha(np.array([x.low, x.high])).tolist()
        legends = iter([self._word("trees")])
        for step in self._sampled():
            leaving = min((y.high - step.risk) / step.leaves, end)
            if leaving <= start:
                continue
            last, chosen = float(self._across(np.array(leaving))), step is self.chosen
            across = np.linspace(x.low, last, 30 if self._logarithmic else 2)
            costs = (step.risk + self._alpha(across) * step.leaves).tolist()
            ink, width = (ACCENT, 1.3) if chosen else (GREY, 0.5)
            legend = self._chosen_text if chosen else next(legends, "")
            series.append(Series(across.tolist(), costs, ink, width, legend=legend))
            atop, name = leaving < end, str(step.leaves)
            place = (0.0, 3.0) if atop else (3 + measure(name) / 2, -2.6)
            note = Note(name, last, costs[-1], *place, "center", chosen, ink)
            # Larger trees leave higher up the right side, and then further left along the top.
            while any(_touch(note, other, x, y) for other in notes):
                note = replace(note, right=note.right - atop, up=note.up + (not atop))
            notes.append(note)
        return series, notes

    def _sampled(self) -> list[Step]:
        """From the smallest: every tree, or the chosen one and a few of very different sizes."""
        steps = self.record.steps
        kept = set(range(len(steps)))
        if len(steps) > _FEW:
            sizes = np.log([step.leaves for step in steps])
            kept = {int(np.abs(sizes - size).argmin()) for size in np.linspace(0, sizes[0], 7)}
        return [steps[index] for index in sorted(kept | {self.record.chosen}, reverse=True)]


def _touch(a: Note, b: Note, x: Axis, y: Axis) -> bool:
    across = (a.x - b.x) / (x.high - x.low) * _WIDTH + a.right - b.right
    up = (a.y - b.y) / (y.high - y.low) * _HEIGHT + a.up - b.up
    return abs(across) < (measure(a.text) + measure(b.text)) / 2 + 2 and abs(up) < 7


@dataclass(frozen=True, eq=False)
class LossChart(_PruningChart):
    """Held-out loss ± SE against leaves. Only where held-out rows chose: `pruning.best` is set."""

    @property
    def alt(self) -> str:
        chosen = self._word("chosen", count=self.chosen.leaves)
        return self._word("loss_alt", loss=self._loss_name, chosen=chosen)

    @cached_property
    def plot(self) -> Plot:
        record = self.record
        if record.best is None:
            raise DtvizError("No held-out rows measured these trees: leave out --alpha and --cp.")
        table = np.array([(s.leaves, s.loss, s.standard_error) for s in record.steps], float)
        leaves, loss, error = table.T
        logarithmic = leaves[0] > 2 * _FEW
        size = np.log10(leaves) if logarithmic else leaves
        ruler = Ruler(self.language, *scales.padded(size[-1], size[0]), _WIDTH)
        x = ruler.logarithmic() if logarithmic else ruler.linear(finest=1)
        y = self._upright(*scales.padded((loss - error).min(), (loss + error).max()))
        series = self._curve(size[::-1], loss[::-1], error[::-1])
        best, chosen = record.best, record.chosen
        series.append(
            Series([size[best]], [loss[best]], INK, 0, dot=4.5, legend=self._word("best"))
        )
        if self.trace.settings.select == "1se":
            limit, name = [loss[best] + error[best]] * 2, self._word("one_se")
            series.append(Series([x.low, x.high], limit, CUT, 0.8, dashed=True, legend=name))
        name = self._word("chosen", count=self.chosen.leaves)
        series.append(Series([size[chosen]], [loss[chosen]], ACCENT, 0, False, 9, True, name))
        across = self._word("leaves")
        across = self._word("log_scale", name=across) if logarithmic else across
        return self._framed(x, y, (across, self._loss_name), series, [])

    def _curve(self, size: Floats, loss: Floats, error: Floats) -> list[Series]:
        """With an error bar at each tree, or between two pale lines if the trees are many."""
        kept = scales.outline(size, loss, slices=60)
        size, loss, error = size[kept], loss[kept], error[kept]
        few, gaps = len(size) <= 2 * _FEW, np.full(len(size), np.nan)
        if few:
            x, y = np.c_[size, size, gaps].ravel(), np.c_[loss - error, loss + error, gaps].ravel()
        else:
            x, y = np.r_[size, np.nan, size], np.r_[loss - error, np.nan, loss + error]
        return [
            Series(x.tolist(), y.tolist(), LIGHT, 1.6 if few else 0.9, legend=self._word("se")),
            Series(size.tolist(), loss.tolist(), GREY, 0.9, dot=2.4 * few),
        ]

    @property
    def _loss_name(self) -> str:
        settings, folds = self.trace.settings, self.record.folds
        loss = self._word(f"loss.{'mse' if settings.regression else settings.loss}")
        return self._word("by_folds" if folds else "by_validation", loss=loss, folds=folds or 0)
