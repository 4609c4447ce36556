"""Charts of a tree's answers on unseen rows. They draw sums and bins, never a single row."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from dtviz.arrays import Floats
from dtviz.figures import scales
from dtviz.figures.chart import Chart
from dtviz.figures.palette import ACCENT, CUT, GREY, class_colours, tint
from dtviz.figures.panels import Pane, abreast, whiskers
from dtviz.figures.plot import Axis, Plot, Series
from dtviz.figures.scales import Ruler

if TYPE_CHECKING:
    from dtviz.analysis.performance import Performance
    from dtviz.analysis.sizes import SizeCurve

_SQUARE, _WIDE, _HIGH = 118.0, 190.0, 125.0
_PALE = tint(GREY, 0.55)


@dataclass(frozen=True, eq=False)
class _ModelChart(Chart):
    def _word(self, key: str, **facts: str | int) -> str:
        return self.language.text(f"model.figure.{key}", **facts)

    def _pane(self, name: str, x: Axis, y: Axis, series: list[Series]) -> Pane:
        title, across, up = (self._word(f"{name}.{part}") for part in ("title", "x", "y"))
        return Pane(title, x, y, (across, up), series)

    def _upright(self, low: float, high: float) -> Axis:
        return Ruler(self.language, low, high, _HIGH, upright=True).linear()


@dataclass(frozen=True, eq=False)
class CurvesChart(_ModelChart):
    """ROC, precision against recall, and calibration. Chance, or perfect calibration, is dashed."""

    performance: "Performance"

    @property
    def alt(self) -> str:
        return self._word("curves_alt")

    @cached_property
    def plot(self) -> Plot:
        classes, curves = self.performance.answers.rows.schema.classes, self.performance.curves
        colours, alone = class_colours(classes), len(curves) == 1
        roc, precision, calibration = [_dashed(0, 1)], list[Series](), [_dashed(0, 1)]
        for code, (ranking, bins) in curves.items():
            ink = ACCENT if alone else colours[classes[code]]
            roc.append(_curve(np.r_[0, ranking.false_rate], np.r_[0, ranking.recall], ink))
            # Steps, as the average precision sums them: a straight line would flatter.
            ends = np.repeat(np.r_[0, ranking.recall], 2)[1:-1]
            precision.append(_curve(ends, np.repeat(ranking.precision, 2), ink))
            spans = [(own.predicted, own.observed.low, own.observed.high) for own in bins]
            points = [own.predicted for own in bins], [own.observed.value for own in bins]
            calibration += [
                Series(*whiskers(spans), tint(ink, 0.4), 1.2),
                Series(*points, ink, 0, dot=3),
            ]
            if alone:
                precision.append(Series([0, 1], [ranking.prevalence] * 2, GREY, 0.6, dashed=True))
                own, false_rate = self.performance.by_class[code], self.performance.false_rate
                roc.append(_ring(false_rate, own.recall.value))
                precision.append(_ring(own.recall.value, own.precision.value))
        unit = Axis(-0.02, 1.02, [(at, self.language.number(at)) for at in (0, 0.25, 0.5, 0.75, 1)])
        panes = {"roc": roc, "precision": precision, "calibration": calibration}
        key = [(classes[code], colours[classes[code]]) for code in curves if not alone]
        return abreast(
            [self._pane(k, unit, unit, v) for k, v in panes.items()], _SQUARE, _SQUARE, key
        )


@dataclass(frozen=True, eq=False)
class ResidualsChart(_ModelChart):
    """True against predicted values, by bands, and the histogram of the residuals."""

    performance: "Performance"

    @property
    def alt(self) -> str:
        return self._word("residuals_alt")

    @cached_property
    def plot(self) -> Plot:
        return abreast([self._bands(), self._histogram()], _WIDE, _HIGH)

    def _bands(self) -> Pane:
        bands = self.performance.bands
        reach = [value for own in bands for value in (own.predicted, own.mean, own.low, own.high)]
        low, high = scales.padded(min(reach), max(reach))
        series = [
            _dashed(low, high),
            Series(*whiskers((b.predicted, b.low, b.high) for b in bands), tint(ACCENT, 0.4), 1.6),
            Series([b.predicted for b in bands], [b.mean for b in bands], ACCENT, 0, dot=3.2),
        ]
        x = Ruler(self.language, low, high, _WIDE, overhang=8).linear()
        return self._pane("bands", x, self._upright(low, high), series)

    def _histogram(self) -> Pane:
        edges, shares = self.performance.residual_histogram
        heights = 100 * shares
        x = Ruler(self.language, *scales.padded(edges[0], edges[-1]), _WIDE, overhang=8).linear()
        y = self._upright(0, 1.08 * float(heights.max()))
        outline = (
            np.repeat(edges, 3).tolist(),
            np.c_[np.r_[0, heights], 0 * edges, np.r_[heights, 0]],
        )
        series = [Series(outline[0], outline[1].ravel().tolist(), ACCENT, 0.8)]
        return self._pane(
            "residuals", x, y, [*series, Series([0, 0], [0, y.high], GREY, 0.6, True)]
        )


@dataclass(frozen=True, eq=False)
class SizeChart(_ModelChart):
    """Squared loss on training rows and on unseen ones, against the number of leaves."""

    curve: "SizeCurve"
    leaves: int
    regression: bool

    @property
    def alt(self) -> str:
        chosen = self.language.text("figures.pruning.chosen", count=self.leaves)
        return self.language.text("figures.pruning.loss_alt", loss=self._loss, chosen=chosen)

    @cached_property
    def plot(self) -> Plot:
        curve, language = self.curve, self.language
        logarithmic, across = curve.leaves[-1] > 24, language.text("figures.pruning.leaves")
        sizes = (np.log10 if logarithmic else np.array)([*curve.leaves, self.leaves]).tolist()
        chosen = sizes.pop()
        ruler = Ruler(language, *scales.padded(sizes[0], sizes[-1]), 1.5 * _WIDE)
        x = ruler.logarithmic() if logarithmic else ruler.linear(finest=1)
        y = self._upright(0, 1.08 * max(*curve.training, *curve.unseen) or 1)
        series = [
            Series(sizes, curve.training, _PALE, 0.9, dot=2.4),
            Series(sizes, curve.unseen, ACCENT, 1.2, dot=2.8),
            Series([chosen] * 2, [0, y.high], CUT, 0.8, dashed=True),
        ]
        across = language.text("figures.pruning.log_scale", name=across) if logarithmic else across
        key = [
            (self._word("training"), _PALE),
            (self._word("unseen"), ACCENT),
            (language.text("figures.pruning.chosen", count=self.leaves), CUT),
        ]
        return abreast([Pane("", x, y, (across, self._loss), series)], 1.5 * _WIDE, _HIGH, key)

    @property
    def _loss(self) -> str:
        return self.language.text(f"figures.pruning.loss.{'mse' if self.regression else 'squared'}")


def _curve(x: Floats, y: Floats, colour: str) -> Series:
    kept = scales.outline(x, y)
    return Series(x[kept].tolist(), y[kept].tolist(), colour, 1.1)


def _dashed(low: float, high: float) -> Series:
    return Series([low, high], [low, high], GREY, 0.6, dashed=True)


def _ring(x: float, y: float) -> Series:
    return Series([x], [y], CUT, 0, dot=6, hollow=True)
