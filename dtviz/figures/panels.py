"""Small charts side by side, each with its axes named."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from dtviz.figures.fonts import measure, shorten
from dtviz.figures.plot import Axis, Note, Panel, Plot, Series
from dtviz.figures.scales import label_width

_BELOW, _ABOVE, _BETWEEN, _KEY_LINE = 27.0, 26.0, 16.0, 13.0
_WIDEST_KEY = 110.0


@dataclass(frozen=True)
class Pane:
    title: str
    x: Axis
    y: Axis
    names: tuple[str, str]
    series: Sequence[Series] = field(default_factory=tuple)


def abreast(
    panes: Sequence[Pane], width: float, height: float, key: Sequence[tuple[str, str]] = ()
) -> Plot:
    """Each pane's axes have the given size. `key` names colours, in a line at the foot."""
    panels, left = [], 0.0
    foot = _KEY_LINE * -(-len(key) // 3)
    for pane in panes:
        x, y, margin = pane.x, pane.y, label_width(pane.y) + 6
        notes = [
            Note(pane.title, x.low, y.high, -margin, 18, bold=True),
            Note(pane.names[1], x.low, y.high, -margin, 7.5),
            Note(pane.names[0], (x.low + x.high) / 2, y.low, 0, 4 - _BELOW, "center"),
        ]
        frame = (left + margin + 1, foot + _BELOW, width, height)
        panels.append(Panel(frame, x, y, series=pane.series, notes=notes))
        left += margin + width + _BETWEEN
    panels[0] = replace(panels[0], notes=[*panels[0].notes, *_key(panels[0], key, left)])
    return Plot(left, foot + _BELOW + height + _ABOVE, panels)


def whiskers(spans: Iterable[tuple[float, float, float]]) -> tuple[list[float], list[float]]:
    """For each place and its two ends, a stroke of one broken line: the places, and the ends."""
    gap = float("nan")
    points = [point for at, low, high in spans for point in ((at, low), (at, high), (gap, gap))]
    return [at for at, _ in points], [end for _, end in points]


def _key(panel: Panel, key: Sequence[tuple[str, str]], width: float) -> list[Note]:
    notes, x, y = [], panel.x.low, panel.y.low
    for line in range(0, len(key), 3):
        entries = [(shorten(name, _WIDEST_KEY), colour) for name, colour in key[line : line + 3]]
        right = (width - sum(measure(name) + 22 for name, _ in entries)) / 2 - panel.frame[0]
        up = -_BELOW - _KEY_LINE * (line // 3) - 10
        for name, colour in entries:
            notes += [Note("■", x, y, right, up, colour=colour), Note(name, x, y, right + 9, up)]
            right += measure(name) + 22
    return notes
