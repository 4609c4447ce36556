"""The floats of a pruning record as printed numbers."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise

from dtviz.explain.writer import Writer
from dtviz.formula.equation import decimals_to_tell
from dtviz.formula.expression import Number, literal, rounded

_MOST_DECIMALS = 9


def amount(w: Writer, value: float) -> Number:
    """A weight or a number of errors. Only a whole one is taken for exact."""
    whole = round(value)
    return literal(whole) if abs(value - whole) < 1e-9 else rounded(value, max(2, w.decimals))


def decimals_for(w: Writer, values: Iterable[Fraction | float]) -> int:
    """Enough to tell the values from each other and from 0, and to give each two digits."""
    ordered = sorted({Fraction(f"{float(value):.11g}") for value in values} | {Fraction(0)})
    needed = [decimals_to_tell(high, [low], w.decimals) for low, high in pairwise(ordered)]
    needed += [decimals_to_tell(value / 20, [Fraction(0)], 0) for value in ordered[1:2]]
    return max(w.decimals, min(max(needed, default=0), _MOST_DECIMALS))
