"""Each impurity as formulas: its definition, and its steps on the totals of a set of rows."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from dtviz.explain.writer import Writer
from dtviz.formula.expression import Bars, Expr, Log2, Max, Over, Sqrt, Symbol, total
from dtviz.trace.exact import Tally
from dtviz.wording.options import Style

CLASS, ROW = Symbol("c"), Symbol("i")
SHARE, TARGET, MEAN = Symbol("p", CLASS), Symbol("y", ROW), Symbol("μ")

_FEW_TERMS = 4


@dataclass(frozen=True)
class Measure:
    key: str
    """Its name in the catalogues."""
    definition: Callable[[Symbol], Expr]
    steps: Callable[[Writer, Tally], list[Expr]]
    """From the fractions to the value of each term. The set must not be empty."""

    def value(self, tally: Tally) -> Fraction:
        return _value(self, tally) if tally.weight else Fraction(0)

    def reckoned(self, w: Writer, tally: Tally) -> Fraction:
        """The value at which this writer's steps arrive."""
        exact = self.value(tally)
        return w.number(self.steps(w, tally)[-1]).value if w.calculator and exact else exact


@lru_cache(maxsize=4096)
def _value(measure: Measure, tally: Tally) -> Fraction:
    return measure.steps(Writer(Style()), tally)[0].value


def _shares(w: Writer, tally: Tally) -> list[Expr]:
    return [w.amount(count) / w.amount(tally.weight) for count in tally.counts if count]


def _entropy(w: Writer, tally: Tally) -> list[Expr]:
    shares = _shares(w, tally)
    terms = [-(p * Log2(p)) for p in shares]
    if len(shares) > _FEW_TERMS:
        return [total(terms), total(map(w.number, terms))]
    products = [w.number(p) * w.number(-Log2(p)) for p in shares]
    return [total(terms), total(products), total(map(w.number, products))]


def _gini(w: Writer, tally: Tally) -> list[Expr]:
    squares = [p**2 for p in _shares(w, tally)]
    return [1 + total(-p for p in squares), 1 + total(-w.amount(p.value) for p in squares)]


def _error(w: Writer, tally: Tally) -> list[Expr]:
    most, weight = max(tally.counts), w.amount(tally.weight)
    return [1 - Max(tuple(_shares(w, tally))), w.amount(tally.weight - most) / weight]


def _variance(w: Writer, tally: Tally) -> list[Expr]:
    weight = w.amount(tally.weight)
    squares, square = w.amount(tally.squares) / weight, (w.amount(tally.total) / weight) ** 2
    return [squares - square, w.number(squares) - w.number(square)]


def _deviation(w: Writer, tally: Tally) -> list[Expr]:
    variance = _variance(w, tally)[0]
    return [Sqrt(variance), Sqrt(w.number(variance))]


def _variance_of(rows: Symbol) -> Expr:
    return Over(TARGET**2, ROW) / Bars(rows) - (Over(TARGET, ROW) / Bars(rows)) ** 2


ENTROPY = Measure("entropy", lambda _: -Over(SHARE * Log2(SHARE), CLASS), _entropy)
MEASURES = {
    "entropy": ENTROPY,
    "gain-ratio": ENTROPY,
    "gini": Measure("gini", lambda _: 1 - Over(SHARE**2, CLASS), _gini),
    "error": Measure("error", lambda _: 1 - Over(SHARE, CLASS, "max"), _error),
    "mse": Measure("mse", _variance_of, _variance),
    "sdr": Measure("sdr", lambda rows: Sqrt(_variance_of(rows)), _deviation),
}
