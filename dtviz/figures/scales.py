"""Axes with round ticks, written in the reader's language and spaced so that labels never touch."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import count, pairwise

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.figures.fonts import measure, shorten
from dtviz.figures.plot import Axis, Ticks
from dtviz.wording.language import Language

_GAP, _LEAST_SPACING = 14.0, 18.0
_MOST_DIGITS = 8
_EPOCH, _YEAR = date(1970, 1, 1), 365.2425
_DAY_STEPS = (
    *(seconds / 86_400 for seconds in (1, 10, 60, 300, 900, 3600, 3 * 3600, 6 * 3600)),
    *(1, 2, 7, 14, 30, 60, 90, 180, 365),
)


@dataclass(frozen=True)
class Ruler:
    """A range of values along `length` pt. Each method gives it one kind of ticks."""

    language: Language
    low: float
    high: float
    length: float
    upright: bool = False
    """On an upright axis the labels' widths do not matter."""
    overhang: float = math.inf
    """How far in pt a label may stick out beyond either end."""

    def linear(self, finest: float = 0) -> Axis:
        return self._roomy(
            self._numbers({float(n * step): n * step for n in self._multiples(float(step))})
            for step in _steps(self.high - self.low)
            if step >= finest
        )

    def logarithmic(self) -> Axis:
        """For a range that is already in decimal logarithms."""
        powers = range(math.floor(self.low), math.ceil(self.high) + 1)

        def ticks(leading: Sequence[int], stride: int) -> Ticks:
            values = (Decimal(d).scaleb(p) for p in powers if p % stride == 0 for d in leading)
            return self._numbers({math.log10(value): value for value in values})

        return self._roomy(ticks([1], n) if n else ticks([1, 2, 5], 1) for n in count())

    def dates(self) -> Axis:
        """For days since 1970: in years if there are several, or else in days or parts of one."""
        span = self.high - self.low
        if span < 3 * _YEAR:
            return self._roomy(
                [(n * step, self.language.date(n * step)) for n in self._multiples(step)]
                for step in _DAY_STEPS
                if span / step < 100
            )
        first, last = (int(_EPOCH.year + day / _YEAR) for day in (self.low, self.high))
        years = range(max(first, date.min.year), min(last, date.max.year) + 1)
        return self._roomy(
            [((date(year, 1, 1) - _EPOCH).days, str(year)) for year in years if year % step == 0]
            for step in _steps(len(years))
            if step >= 1
        )

    def named(self, ticks: Ticks) -> Axis:
        """Given labels, or every so many of them."""
        short = [(at, shorten(text, self.length / 3)) for at, text in ticks]
        return self._roomy(short[::stride] for stride in count(1))

    def _roomy(self, options: Iterable[Ticks]) -> Axis:
        """The finest option whose labels have room. One tick is no scale: rather two far apart."""
        fewest: Ticks = ()
        for option in options:
            ticks = [tick for tick in option if self._is_inside(*tick)]
            if len(ticks) < 2:
                return Axis(self.low, self.high, fewest or ticks)
            if all(self._are_apart(*pair) for pair in pairwise(ticks)):
                return Axis(self.low, self.high, ticks)
            ends = [ticks[0], ticks[-1]]
            fewest = ends if self._are_apart(*ends) else fewest or ends[:1]
        return Axis(self.low, self.high, fewest)

    def _is_inside(self, at: float, text: str) -> bool:
        inside = self._points(min(at - self.low, self.high - at))
        return inside >= 0 and measure(text) / 2 <= inside + self.overhang

    def _are_apart(self, a: tuple[float, str], b: tuple[float, str]) -> bool:
        labels = 0 if self.upright else (measure(a[1]) + measure(b[1])) / 2 + _GAP
        return self._points(b[0] - a[0]) >= max(labels, _LEAST_SPACING)

    def _points(self, distance: float) -> float:
        return distance / (self.high - self.low) * self.length

    def _multiples(self, step: float) -> range:
        return range(math.ceil(self.low / step), math.floor(self.high / step) + 1)

    def _numbers(self, values: Mapping[float, Decimal]) -> Ticks:
        """In full, or all as "2e10" if that saves many zeros."""
        number = self.language.number
        full = [number(value) for value in values.values()]
        short = [
            f"{number(v.scaleb(-v.adjusted()))}e{number(v.adjusted())}" if v else "0"
            for v in values.values()
        ]
        longest, shortened = (max(map(len, texts), default=0) for texts in (full, short))
        labels = short if longest > max(_MOST_DIGITS, shortened) else full
        return list(zip(values, labels, strict=True))


def padded(low: float, high: float) -> tuple[float, float]:
    """A range with some room at both ends, even around a single value."""
    margin = (high - low) / 20 or min(abs(low) / 10, 1) or 1
    margin = max(margin, 1e-12 * abs(low))  # matplotlib refuses a narrower range
    return float(low - margin), float(high + margin)


def label_width(axis: Axis) -> float:
    return max((measure(text) for _, text in axis.ticks), default=0)


def outline(x: Floats, y: Floats, slices: int = 150) -> Ints:
    """The points of a curve in ascending x that show: each thin slice's highest and lowest."""
    if len(x) <= 2 * slices:
        return np.arange(len(x))
    edges = np.unique(np.searchsorted(x, np.linspace(x[0], x[-1], slices, endpoint=False)))
    spans = pairwise([*edges.tolist(), len(x)])
    extremes = [a + pick(y[a:b]) for a, b in spans for pick in (np.argmin, np.argmax)]
    return np.unique([0, *extremes, len(x) - 1])


def _steps(span: float) -> Iterator[Decimal]:
    """1, 2 and 5 times the powers of ten, from too fine upwards."""
    for power in count(math.floor(math.log10(span)) - 1):
        yield from (Decimal(digit).scaleb(power) for digit in (1, 2, 5))
