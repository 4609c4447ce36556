"""Expression trees. Nothing is simplified: 6/14 stays 6/14.

Build them with `+ - * / **` and the functions below, which add the brackets that the printed form
needs. So a printer only walks the tree.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Literal

from dtviz.formula import precise
from dtviz.wording.rounding import round_half_up


class Approximate(Fraction):
    """A rounded figure that later steps go on from. It is never taken for exact."""


class Expr:
    @property
    def operands(self) -> tuple["Expr", ...]:
        return ()

    def apply(self, *values: Fraction) -> Fraction:
        """Its value, given those of its operands."""
        raise TypeError(f"{self!r} has no value")

    @cached_property
    def value(self) -> Fraction:
        """The true value, whatever is rounded in print."""
        return self.apply(*(operand.value for operand in self.operands))

    @property
    def face_value(self) -> Fraction:
        """What a reader gets who takes each printed number at its word."""
        return self.apply(*(operand.face_value for operand in self.operands))

    @property
    def exact(self) -> bool:
        """Whether no number in it is rounded."""
        return all(operand.exact for operand in self.operands)

    @property
    def numeric(self) -> bool:
        """Whether it is free of symbols."""
        return all(operand.numeric for operand in self.operands)

    def __add__(self, other: "Expr | int") -> "Expr":
        return total([self, _expr(other)])

    def __radd__(self, other: int) -> "Expr":
        return _expr(other) + self

    def __sub__(self, other: "Expr | int") -> "Expr":
        return total([self, -_expr(other)])

    def __rsub__(self, other: int) -> "Expr":
        return _expr(other) - self

    def __neg__(self) -> "Expr":
        return Minus(_bracketed(self))

    def __mul__(self, other: "Expr | int") -> "Expr":
        return Product(_bracketed(self), _bracketed(_expr(other)))

    def __rmul__(self, other: int) -> "Expr":
        return _expr(other) * self

    def __truediv__(self, other: "Expr | int") -> "Expr":
        return Quotient(self, _expr(other))

    def __rtruediv__(self, other: int) -> "Expr":
        return _expr(other) / self

    def __pow__(self, exponent: "Expr | int") -> "Expr":
        base = _bracketed(self) if isinstance(self, Number | Symbol | Group) else Group(self)
        return Power(base, _expr(exponent))


@dataclass(frozen=True)
class Number(Expr):
    """Printed half up to `decimals`. Only an exact number drops its trailing zeros."""

    amount: Fraction
    decimals: int = 0
    approximate: bool = False
    """The amount is itself an approximation, such as a quantile computed in floats."""

    def apply(self, *values: Fraction) -> Fraction:
        return self.amount

    @cached_property
    def face_value(self) -> Fraction:
        return Fraction(round_half_up(precise.settled(self.amount), self.decimals))

    @cached_property
    def exact(self) -> bool:
        return not self.approximate and self.face_value == precise.settled(self.amount)


@dataclass(frozen=True)
class Symbol(Expr):
    """A name such as H, Gini, S_v or IG(S, Wind). Strings among the arguments are plain text."""

    name: str
    subscript: "Expr | str | None" = None
    arguments: tuple["Expr | str", ...] = ()
    separator: Literal[",", "|"] = ","

    @property
    def numeric(self) -> bool:
        return False

    def __call__(self, *arguments: "Expr | str") -> "Symbol":
        return replace(self, arguments=arguments)

    def given(self, subject: "Expr | str", condition: "Expr | str") -> "Symbol":
        """H(S | A)."""
        return replace(self, arguments=(subject, condition), separator="|")

    def sub(self, subscript: "Expr | str") -> "Symbol":
        return replace(self, subscript=subscript)


@dataclass(frozen=True)
class _Unary(Expr):
    operand: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.operand,)


@dataclass(frozen=True)
class _Binary(Expr):
    left: Expr
    right: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.left, self.right)


@dataclass(frozen=True)
class _Variadic(Expr):
    items: tuple[Expr, ...]

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.items


class Group(_Unary):
    """Round brackets."""

    def apply(self, *values: Fraction) -> Fraction:
        return values[0]


class Bars(_Unary):
    """|x|: an absolute value, or the size of a set."""

    def apply(self, *values: Fraction) -> Fraction:
        return abs(values[0])


class Minus(_Unary):
    def apply(self, *values: Fraction) -> Fraction:
        return -values[0]


class Log2(_Unary):
    def apply(self, *values: Fraction) -> Fraction:
        return precise.log2(values[0])


class Sqrt(_Unary):
    def apply(self, *values: Fraction) -> Fraction:
        return precise.root(values[0])


@dataclass(frozen=True)
class Over(_Unary):
    """Σ or max of the operand over an index. It states a definition and has no value."""

    index: Expr
    operator: Literal["∑", "max", "min"] = "∑"


class Product(_Binary):
    def apply(self, *values: Fraction) -> Fraction:
        return prod(values, start=Fraction(1))


class Quotient(_Binary):
    def apply(self, *values: Fraction) -> Fraction:
        return values[0] / values[1]


class Power(_Binary):
    def apply(self, *values: Fraction) -> Fraction:
        return precise.power(*values)


class Sum(_Variadic):
    """A `Minus` among the items is printed as a subtraction."""

    def apply(self, *values: Fraction) -> Fraction:
        return sum(values, Fraction(0))


class Max(_Variadic):
    def apply(self, *values: Fraction) -> Fraction:
        return max(values)


class Min(_Variadic):
    def apply(self, *values: Fraction) -> Fraction:
        return min(values)


def total(terms: Iterable[Expr]) -> Expr:
    items = [item for term in terms for item in (term.items if isinstance(term, Sum) else [term])]
    items[1:] = [_bracketed(item) if isinstance(item, Number) else item for item in items[1:]]
    return Sum(tuple(items)) if len(items) > 1 else items[0] if items else literal(0)


def literal(value: int | float) -> Number:
    """A count, a setting or a cell of the table, with all its digits."""
    digits = Decimal(str(value))
    return Number(Fraction(digits), max(0, -int(digits.as_tuple().exponent)))


def rounded(value: Expr | Fraction | int | float, decimals: int) -> Number:
    """One number in place of an expression. A float is never taken for exact."""
    if isinstance(value, float):
        return Number(Fraction(f"{value:.13g}"), decimals, approximate=True)
    if isinstance(value, Expr):
        return Number(value.value, decimals, _approximate(value))
    return Number(Fraction(value), decimals, isinstance(value, Approximate))


def carried(value: Expr | Fraction | int | float, decimals: int) -> Number:
    """`rounded` as on a calculator: found from the printed numbers, and worth just its digits."""
    number = rounded(value, decimals)
    if isinstance(value, Expr) and not isinstance(value, Number):
        with suppress(ArithmeticError):  # a divisor was rounded to 0
            number = Number(value.face_value, decimals, not value.exact)
    return number if number.exact else Number(Approximate(number.face_value), decimals, True)


def _approximate(expr: Expr) -> bool:
    return expr.approximate if isinstance(expr, Number) else any(map(_approximate, expr.operands))


def _expr(value: Expr | int) -> Expr:
    return value if isinstance(value, Expr) else literal(value)


def _bracketed(expr: Expr) -> Expr:
    signed = isinstance(expr, Sum | Minus) or (isinstance(expr, Number) and expr.amount < 0)
    return Group(expr) if signed else expr
