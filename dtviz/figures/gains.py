"""Each attribute's best score at a node, as bars."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from statistics import fmean

from dtviz.errors import DtvizError
from dtviz.figures.chart import Chart
from dtviz.figures.facts import showing, tolerance
from dtviz.figures.fonts import LEADING, SMALL, math_italic, measure, wrap
from dtviz.figures.palette import ACCENT, GREY, INK, LIGHT, PAPER, tint
from dtviz.figures.plot import Axis, Bar, Note, Panel, Plot, Series
from dtviz.figures.symbols import SYMBOLS
from dtviz.trace.candidate import Candidate
from dtviz.trace.node import Node
from dtviz.trace.reasons import Verdict
from dtviz.wording.conditions import split_text
from dtviz.wording.rounding import round_half_up

_LINE = LEADING * SMALL
_NAME_WIDTH, _BAR_LENGTH, _THICKNESS, _GAP = 150.0, 130.0, 8.5, 4.0
_TO_BASELINE = -2.6
"""From the middle of a line of text."""
_MOST_DECIMALS = 13
_CONTENDING = (Verdict.BEST, Verdict.TIED, Verdict.LOWER)


@dataclass(frozen=True)
class _Measure:
    """What one panel shows of every candidate."""

    title: str
    values: list[float]
    decisive: bool = True
    average: float | None = None


@dataclass(frozen=True, eq=False)
class GainChart(Chart):
    """About 260 pt wide with short names, and 15 pt high per bar. The node must have `bests()`.

    Under the gain ratio it has two panels: the gains with their average, then the ratios.
    """

    node: Node
    most: int = 12
    """Bars. The chart says how many weaker ones it leaves out."""

    @property
    def alt(self) -> str:
        decisive = self._measures[-1]
        bars = zip(self._shown, self._numbers(decisive), strict=True)
        listed = "; ".join(
            f"{split_text(self.language, c.split)}: {self._tagged(c, number)}" for c, number in bars
        )
        facts = {"symbol": decisive.title, "id": str(self.node.id), "bars": listed}
        return self.language.text("figures.gains.alt", **facts)

    @cached_property
    def plot(self) -> Plot:
        names = [wrap(split_text(self.language, c.split), _NAME_WIDTH, 4) for c in self._shown]
        heights = [len(lines) * _LINE + _GAP for lines in names]
        rows = [end - h / 2 for end, h in zip(accumulate(heights), heights, strict=True)]
        hidden = len(self._ranked) - len(self._shown)
        footed = hidden or self._measures[0].average is not None
        bottom, height = 2 + _LINE * bool(footed) + _LINE * bool(hidden), sum(heights)
        left = max(measure(line) for lines in names for line in lines) + 2 * _GAP
        panels = []
        for shown in self._measures:
            panel, reach = self._panel(shown, rows, (left, bottom, self._length, height))
            panels.append(panel)
            left += reach + 3 * _GAP
        notes = [*panels[0].notes, *_names(names, rows)]
        if hidden:
            more = self.language.text("figures.gains.more", count=hidden)
            notes.append(Note(more, 0, height, 0, 3 - bottom, colour=GREY))
            left = max(left, panels[0].frame[0] + measure(more) + 3 * _GAP)
        panels[0] = replace(panels[0], notes=notes)
        return Plot(left - 2 * _GAP, bottom + height + _LINE + _GAP, panels)

    @cached_property
    def _ranked(self) -> list[Candidate]:
        if not (bests := self.node.bests()):
            raise DtvizError(
                f"Node {self.node.id} has no gains to show: it became a leaf before any split "
                "was scored. Choose a node that has a test."
            )
        return sorted(bests, key=_standing)

    @cached_property
    def _shown(self) -> list[Candidate]:
        """A forced split is shown however weak it is."""
        return [c for rank, c in enumerate(self._ranked) if rank < self.most or c.chosen]

    @cached_property
    def _measures(self) -> list[_Measure]:
        criterion, shown = self.node.tree.settings.criterion, self._shown
        symbols = self.symbols or SYMBOLS[criterion]
        gain = math_italic(symbols.gain)
        if any(c.penalty for c in shown):
            gain = self.language.text("figures.gains.penalised", symbol=gain)
        gains = [c.gain - c.penalty for c in shown]
        if criterion != "gain-ratio":
            return [_Measure(gain, gains)]
        averaged = [c.gain - c.penalty for c in self._ranked if c.averaged]
        return [
            _Measure(gain, gains, decisive=False, average=fmean(averaged) if averaged else None),
            _Measure(math_italic(symbols.ratio), [c.score for c in shown]),
        ]

    @property
    def _length(self) -> float:
        return _BAR_LENGTH / len(self._measures) + 10 * (len(self._measures) - 1)

    def _panel(
        self, shown: _Measure, rows: Sequence[float], frame: tuple[float, float, float, float]
    ) -> tuple[Panel, float]:
        """The panel, and how far to the right its text reaches."""
        top, height = max(*shown.values, shown.average or 0, 0) or 1, frame[3]
        bars, series, notes = [], [], [Note(shown.title, 0, 0, 0, _GAP, colour=GREY)]
        for c, value, number, y in zip(
            self._shown, shown.values, self._numbers(shown), rows, strict=True
        ):
            length, strong = max(value, 0), c.chosen and shown.decisive
            bars.append(Bar(y, length, _THICKNESS, *_look(c, shown.decisive)))
            text = self._tagged(c, number) if shown.decisive else number
            ink = ACCENT if strong else INK
            clear = max(length, shown.average or 0)
            notes.append(Note(text, clear, y, 3, _TO_BASELINE, "left", strong, ink))
        if shown.average is not None:
            number = self.language.number(shown.average, self._decimals(shown))
            text = self.language.text("figures.gains.average", value=number)
            series.append(Series([shown.average] * 2, [0, height], INK, 0.7, dashed=True))
            notes.append(Note(text, shown.average, height, -measure(text) / 2, -SMALL))
        reach = max(n.x / top * frame[2] + n.right + measure(n.text, bold=n.bold) for n in notes)
        axes = Axis(0, top, ruled=False), Axis(height, 0, ruled=False)
        return Panel(frame, *axes, bars, series, notes), max(reach, frame[2])

    def _numbers(self, shown: _Measure) -> list[str]:
        decimals = self._decimals(shown)
        return [self.language.number(value, decimals if value else 0) for value in shown.values]

    def _decimals(self, shown: _Measure) -> int:
        """Enough to tell the best from those that it beats, and the average from those below it."""
        outcomes = list(zip((c.verdict for c in self._shown), shown.values, strict=True))
        if shown.decisive:
            apart = [(shown.values[0], v) for verdict, v in outcomes if verdict is Verdict.LOWER]
        else:
            below = [v for verdict, v in outcomes if verdict is Verdict.BELOW_AVERAGE]
            apart = [(shown.average or 0, value) for value in below]
        noise = tolerance(self.node)
        apart = [(a, b) for a, b in apart if abs(a - b) > noise]
        best = max(shown.values)
        decimals = showing(best if best > noise else 0, self.style.decimals)
        for digits in range(decimals, decimals + _MOST_DECIMALS):
            if all(round_half_up(a, digits) != round_half_up(b, digits) for a, b in apart):
                return digits
        return decimals

    def _tagged(self, candidate: Candidate, number: str) -> str:
        if candidate.chosen:
            key = "forced" if self.node.forced and not self.node.trace.imported else "chosen"
        elif candidate.verdict is Verdict.LOWER:
            return number
        else:
            key = candidate.verdict.key
        return f"{number} ({self.language.text(f'figures.gains.verdict.{key}')})"


def _standing(candidate: Candidate) -> tuple[int, float]:
    """The best, its equals in the order of the columns, the others, and last the inadmissible."""
    if candidate.verdict in (Verdict.BEST, Verdict.TIED):
        return int(candidate.verdict is Verdict.TIED), 0
    return 2 if candidate.admissible else 3, -candidate.score


def _names(names: Sequence[Sequence[str]], rows: Sequence[float]) -> list[Note]:
    return [
        Note(line, 0, y, -_GAP, _TO_BASELINE + ((len(lines) - 1) / 2 - n) * _LINE, "right")
        for lines, y in zip(names, rows, strict=True)
        for n, line in enumerate(lines)
    ]


def _look(candidate: Candidate, decisive: bool) -> tuple[str, str, bool]:
    """Fill, outline and dashes: dark if chosen, half dark if as good, hollow if out of the race."""
    if candidate.chosen and decisive:
        return ACCENT, ACCENT, False
    if candidate.verdict not in _CONTENDING:
        return PAPER, GREY, True
    if candidate.verdict is not Verdict.LOWER and decisive:
        return tint(ACCENT, 0.55), ACCENT, False
    return LIGHT, LIGHT, False
