"""Each attribute's importance, by impurity and by permutation, as two columns of bars."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan
from typing import TYPE_CHECKING

from dtviz.figures.chart import Chart
from dtviz.figures.fonts import measure, shorten
from dtviz.figures.palette import ACCENT, GREY, INK, LIGHT, tint
from dtviz.figures.panels import whiskers
from dtviz.figures.plot import Axis, Bar, Note, Panel, Plot, Series
from dtviz.figures.scales import Ruler
from dtviz.table.model import Schema

if TYPE_CHECKING:
    from dtviz.analysis.importance import Importance

_WIDTH, _ROW, _NAMES, _GAP, _BELOW, _ABOVE, _FIGURES = 155.0, 12.0, 120.0, 14.0, 27.0, 14.0, 34.0


@dataclass(frozen=True, eq=False)
class ImportanceChart(Chart):
    schema: Schema
    items: Sequence["Importance"]
    texts: Sequence[tuple[str, str]]
    """Each item's two figures, as the document writes them."""

    @property
    def alt(self) -> str:
        pairs = zip(self._names, self.texts, strict=True)
        bars = "; ".join(f"{name}: {', '.join(filter(None, texts))}" for name, texts in pairs)
        return self.language.text("model.figure.importance_alt", bars=bars)

    @cached_property
    def plot(self) -> Plot:
        left = max(map(measure, self._names)) + 6
        shares = [100 * own.impurity for own in self.items]
        panels = [self._panel(0, left, [(share, share, share) for share in shares], LIGHT)]
        rises = [own.permutation for own in self.items]
        if not isnan(rises[0].value):
            spans = [(rise.value, rise.low, rise.high) for rise in rises]
            panel = self._panel(1, left + _WIDTH + _GAP, spans, tint(ACCENT, 0.45))
            places, ends = whiskers((-row, low, high) for row, (_, low, high) in enumerate(spans))
            panels.append(replace(panel, series=[*panel.series, Series(ends, places, INK, 0.7)]))
        height = _BELOW + _ROW * len(self.items) + _ABOVE
        return Plot(left + len(panels) * (_WIDTH + _GAP), height, panels)

    @property
    def _names(self) -> list[str]:
        return [shorten(self.schema.attributes[own.column].name, _NAMES) for own in self.items]

    def _panel(
        self, place: int, left: float, spans: list[tuple[float, float, float]], fill: str
    ) -> Panel:
        low, high = min(0, *(span[1] for span in spans)), max(0, *(span[2] for span in spans))
        high = low + ((high - low) or 1) * _WIDTH / (_WIDTH - _FIGURES)
        x = Ruler(self.language, low, high, _WIDTH, overhang=6).linear()
        names = [(-row, name) for row, name in enumerate(self._names) if not place]
        y = Axis(0.5 - len(spans), 0.5, names, ruled=False)
        kind = ("impurity", "permutation")[place]
        loss = self.language.text(f"model.loss.{'mse' if self.schema.regression else 'brier'}")
        title, unit = (
            self.language.text(f"model.figure.{kind}.{k}", loss=loss) for k in ("title", "x")
        )
        notes = [
            Note(title, low, y.high, 0, 5, bold=True),
            Note(unit, (low + high) / 2, y.low, 0, 4 - _BELOW, "center"),
            *(
                Note(texts[place], max(span[2], 0), -row, 3, -2.6)
                for row, (span, texts) in enumerate(zip(spans, self.texts, strict=True))
            ),
        ]
        bars = [Bar(-row, span[0], 0.62, fill, fill) for row, span in enumerate(spans)]
        zero = [Series([0, 0], [y.low, y.high], GREY, 0.4)] if low else []
        return Panel((left, _BELOW, _WIDTH, _ROW * len(spans)), x, y, bars, zero, notes)
