"""Logarithms and roots as fractions that are right to far more digits than anyone prints."""

from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

_CONTEXT = Context(prec=70)
_GRID = 10**50
_LN_2 = _CONTEXT.ln(2)


@lru_cache(maxsize=4096)
def log2(value: Fraction) -> Fraction:
    return Fraction(_CONTEXT.divide(_CONTEXT.ln(_decimal(value)), _LN_2))


def root(value: Fraction) -> Fraction:
    return Fraction(_CONTEXT.sqrt(_decimal(value)))


def power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator == 1:
        return base**exponent.numerator
    return Fraction(_CONTEXT.power(_decimal(base), _decimal(exponent)))


def settled(value: Fraction) -> Fraction:
    """Without the noise of the last digits: logarithms that cancel leave exactly 0, or 0.4."""
    return value if value.denominator <= _GRID else Fraction(round(value * _GRID), _GRID)


def _decimal(value: Fraction) -> Decimal:
    return _CONTEXT.divide(value.numerator, value.denominator)
