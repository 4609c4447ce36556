"""Rounding as it is taught: a half goes up."""

from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

Number: TypeAlias = int | float | Fraction | Decimal


def round_half_up(value: Number, decimals: int) -> Decimal:
    """Round away from zero at a half, without ever giving a negative zero.

    A float stands for its first 13 digits, so that 3/400 computed in floats still rounds up.
    """
    if isinstance(value, float):
        value = Decimal(f"{value:.13g}" if abs(value) < 10.0 ** (12 - decimals) else str(value))
    scaled = Fraction(value) * Fraction(10) ** decimals
    units = int(abs(scaled) + Fraction(1, 2))
    return Decimal(f"{units if scaled >= 0 else -units}e{-decimals}")
