"""Axes with round ticks, written in the reader's language and spaced so that labels never touch."""

import math
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import count, pairwise

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.figures.fonts import measure, shorten
from dtviz.figures.plot import Axis, Ticks
from dtviz.wording.language import Language

_GAP, _LEAST_SPACING = 8.0, 24.0
_MOST_DIGITS = 9
_EPOCH = date(1970, 1, 1)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def padded(low: float, high: float, share: float = 0.05) -> tuple[float, float]:
    """A range with some room at both ends, even around a single value."""
    margin = (high - low) * share or abs(low) / 10 or 1
    margin = max(margin, 1e-12 * abs(low))  # matplotlib refuses a narrower range
    return low - margin, high + margin


def linear(
    language: Language, low: float, high: float, length: float, *, upright: bool = False
) -> Axis:
    """`length` is in pt. On an `upright` axis the labels' widths do not matter."""
    options = (_numbers(language, low, high, step) for step in _steps(high - low))
    return _roomy(low, high, length, options, upright)


def whole(language: Language, low: float, high: float, length: float) -> Axis:
    options = (_numbers(language, low, high, step) for step in _steps(high - low) if step >= 1)
    return _roomy(low, high, length, options)


def logarithmic(language: Language, low: float, high: float, length: float) -> Axis:
    """For data that are already decimal logarithms."""

    def ticks(leading: Sequence[int], stride: int) -> Ticks:
        powers = range(math.floor(low), math.ceil(high) + 1)
        values = (Decimal(d).scaleb(p) for p in powers if p % stride == 0 for d in leading)
        return [(at, _short(language, v)) for v in values if low <= (at := math.log10(v)) <= high]

    options = (ticks([1], stride) if stride else ticks([1, 2, 5], 1) for stride in count())
    return _roomy(low, high, length, options)


def dates(language: Language, low: float, high: float, length: float) -> Axis:
    """Days since 1970: in years if there are several, or else in days or hours."""
    year = 365.2425
    if high - low < 3 * year:
        steps = [hours / 24 for hours in (1 / 3600, 1 / 60, 1 / 4, 1, 6) if high - low < hours]
        options = (
            [(day * step, language.date(day * step)) for day in _multiples(low, high, step)]
            for step in (*steps, 1, 2, 7, 14, 30, 60, 90, 180, 365, 730, 1500)
        )
        return _roomy(low, high, length, options)
    first, last = (min(max(_EPOCH.year + day / year, 1), 9999) for day in (low, high))
    years = (
        [n * int(step) for n in _multiples(first, last, float(step))]
        for step in _steps(last - first)
        if step >= 1
    )
    starts = ([((date(y, 1, 1) - _EPOCH).days, str(y)) for y in each] for each in years)
    return _roomy(low, high, length, starts)


def named(ticks: Ticks, low: float, high: float, length: float) -> Axis:
    """Given labels, or every so many of them."""
    short = [(at, shorten(text, length / 3)) for at, text in ticks]
    return _roomy(low, high, length, (short[::stride] for stride in count(1)))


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


def _roomy(
    low: float, high: float, length: float, options: Iterator[Ticks], upright: bool = False
) -> Axis:
    """With the first set of ticks whose labels have room."""

    def has_room(ticks: Ticks) -> bool:
        return all(
            (b - a) / (high - low) * length
            >= (18 if upright else max((measure(s) + measure(t)) / 2 + _GAP, _LEAST_SPACING))
            for (a, s), (b, t) in pairwise(ticks)
        )

    return Axis(low, high, next(filter(has_room, options), ()))


def _steps(span: float) -> Iterator[Decimal]:
    """1, 2 and 5 times the powers of ten, from too fine upwards."""
    for power in count(math.floor(math.log10(span)) - 1):
        yield from (Decimal(digit).scaleb(power) for digit in (1, 2, 5))


def _multiples(low: float, high: float, step: float) -> range:
    return range(math.ceil(low / step), math.floor(high / step) + 1)


def _numbers(language: Language, low: float, high: float, step: Decimal) -> Ticks:
    values = (n * step for n in _multiples(low, high, float(step)))
    return [(float(value), _short(language, value)) for value in values]


def _short(language: Language, value: Decimal) -> str:
    """In full, or with a power of ten if that saves many zeros."""
    full, power = language.number(value), value.adjusted()
    if len(full) <= _MOST_DIGITS:
        return full
    scientific = f"{language.number(value.scaleb(-power))}·10{str(power).translate(_SUPERSCRIPTS)}"
    return min(full, scientific, key=len)
