"""Score against threshold."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtviz.arrays import Floats
from dtviz.errors import DtvizError
from dtviz.figures import scales
from dtviz.figures.chart import Chart
from dtviz.figures.facts import equals, showing, tolerance
from dtviz.figures.figure import PAGE_WIDTH
from dtviz.figures.fonts import LEADING, SMALL, math_italic, wrap
from dtviz.figures.palette import ACCENT, GREY, INK, LIGHT
from dtviz.figures.plot import Axis, Note, Panel, Plot, Series
from dtviz.figures.scales import Ruler
from dtviz.figures.symbols import SYMBOLS
from dtviz.scoring.splits import Shape
from dtviz.table.model import Attribute, Kind
from dtviz.trace.candidate import Candidate
from dtviz.trace.listing import Curve
from dtviz.trace.node import Node
from dtviz.wording.conditions import split_text

_LINE = LEADING * SMALL
_ACROSS, _WIDEST_CELL, _HEIGHT, _FOOT = 3, 270.0, 72.0, 18.0
_OVERHANG = 9.0
_DOTTED = 40
"""Up to so many thresholds, each has its dot."""


@dataclass(frozen=True)
class _Scan:
    """One attribute's thresholds."""

    attribute: Attribute
    curve: Curve
    merits: Floats
    best: Candidate | None


@dataclass(frozen=True, eq=False)
class ThresholdChart(Chart):
    """A small panel per attribute, three to a row, on one scale. It needs the trace's rows.

    It shows what an attribute's own thresholds compete by: the gain, or a plain gain ratio.
    """

    node: Node
    attributes: tuple[str, ...]
    """Numeric, date or ordinal attributes that have a threshold at the node: 12 fill a page."""

    @property
    def alt(self) -> str:
        peaks = "; ".join(", ".join(self._heading(scan)) for scan in self._scans)
        facts = {"symbol": self._symbol, "id": str(self.node.id), "peaks": peaks}
        return self.language.text("figures.thresholds.alt", **facts)

    @cached_property
    def plot(self) -> Plot:
        scans = self._scans
        across = min(len(scans), 2 if len(scans) == 4 else _ACROSS)
        cell, rows = min(PAGE_WIDTH / across, _WIDEST_CELL), math.ceil(len(scans) / across)
        y = Ruler(self.language, 0, 1.12 * self._highest or 1, _HEIGHT, upright=True).linear()
        left = scales.label_width(y) + 7
        width = cell - left - _OVERHANG
        headings = [self._heading_lines(scan, width) for scan in scans]
        storey = _FOOT + _HEIGHT + _LINE * max(map(len, headings)) + 6
        panels = []
        for index, (scan, heading) in enumerate(zip(scans, headings, strict=True)):
            row, column = divmod(index, across)
            frame = (column * cell + left, (rows - 1 - row) * storey + _FOOT, width, _HEIGHT)
            x = self._axis(scan, width)
            chosen = bool(scan.best and scan.best.chosen)
            notes = [
                Note(line, x.low, y.high, 0, 4 + n * _LINE, colour=ACCENT if chosen else INK)
                for n, line in enumerate(reversed(heading))
            ]
            panels.append(Panel(frame, x, y, series=self._series(scan), notes=notes))
        return Plot(across * cell, rows * storey, panels)

    @cached_property
    def _scans(self) -> list[_Scan]:
        if not self.attributes:
            raise DtvizError("Name at least one attribute whose thresholds to draw.")
        columns = {attribute.name: attribute for attribute in self.node.tree.schema.attributes}
        cuts = [c for c in self.node.bests() if c.split.shape is Shape.THRESHOLD and c.leading]
        bests = {c.attribute: c for c in cuts if c.admissible}
        scans = []
        for name in self.attributes:
            curve = self.node.curve(name)
            if not len(curve.thresholds):
                raise DtvizError(f'"{name}" has no threshold at node {self.node.id}.')
            merits = curve.scores if self._by_ratio else curve.gains
            scans.append(_Scan(columns[name], curve, merits, bests.get(name)))
        return scans

    @property
    def _by_ratio(self) -> bool:
        return self.node.tree.settings.plain_ratio

    @property
    def _symbol(self) -> str:
        symbols = self.symbols or SYMBOLS[self.node.tree.settings.criterion]
        return math_italic(symbols.ratio if self._by_ratio else symbols.gain)

    @property
    def _highest(self) -> float:
        """Zero if there is only rounding noise."""
        highest = max(float(scan.merits.max()) for scan in self._scans)
        return highest if highest > tolerance(self.node) else 0.0

    def _merit(self, candidate: Candidate) -> float:
        return candidate.score if self._by_ratio else candidate.gain

    def _heading(self, scan: _Scan) -> tuple[str, str]:
        if scan.best is None:
            return scan.attribute.name, self.language.text("figures.thresholds.none")
        value = equals(self, self._merit(scan.best), showing(self._highest, self.style.decimals))
        return split_text(self.language, scan.best.split), f"{self._symbol} {value}"

    def _heading_lines(self, scan: _Scan, width: float) -> list[str]:
        test, value = self._heading(scan)
        if len(joined := wrap(f"{test}: {value}", width, 2)) == 1:
            return joined
        return [*wrap(test, width, 4), *wrap(value, width, 2)]

    def _axis(self, scan: _Scan, width: float) -> Axis:
        thresholds, attribute = scan.curve.thresholds, scan.attribute
        first, last = float(thresholds[0]), float(thresholds[-1])
        if not attribute.categorical:
            ruler = Ruler(self.language, *scales.padded(first, last), width, overhang=_OVERHANG)
            return ruler.dates() if attribute.kind is Kind.DATE else ruler.linear()
        sign = "<" if self.node.tree.settings.strict else "≤"
        ticks = [(cut, f"{sign} {attribute.values[int(cut)]}") for cut in thresholds.tolist()]
        return Ruler(self.language, first - 0.5, last + 0.5, width, overhang=_OVERHANG).named(ticks)

    def _series(self, scan: _Scan) -> list[Series]:
        """The line is pale, and its dots are hollow, where a threshold is not admissible."""
        kept = scales.outline(scan.curve.thresholds, scan.merits)
        x, y, allowed = scan.curve.thresholds[kept], scan.merits[kept], scan.curve.admissible[kept]
        dot = 2.4 if len(x) <= _DOTTED else 0
        series = [Series(x.tolist(), np.where(allowed, y, np.nan).tolist(), GREY, 0.8, dot=dot)]
        if not allowed.all():
            series.insert(0, Series(x.tolist(), y.tolist(), LIGHT, 0.8, dot=dot, hollow=True))
        if scan.best and (cut := scan.best.split.threshold) is not None:
            merit = self._merit(scan.best)
            series.append(Series([cut, cut], [0, merit], ACCENT, 0.6, dashed=True))
            series.append(Series([cut], [merit], ACCENT, 0, dot=4.5))
        return series
