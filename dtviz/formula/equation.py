"""Chains of steps, with `=` and `≈` decided by the values."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from dtviz.formula.expression import Expr, Number, carried, rounded
from dtviz.formula.precise import settled

Sign: TypeAlias = Literal["=", "≈", "<", "≤", ">", "≥", "⇒"]

_MOST_DECIMALS = 15


@dataclass(frozen=True)
class Equation:
    first: Expr
    steps: tuple[tuple[Sign, Expr], ...]

    @property
    def result(self) -> Expr:
        return self.steps[-1][1]

    def then(self, sign: Sign, other: Expr) -> "Equation":
        """Compared with something: "… ≈ 0,029 < 0,1"."""
        return Equation(self.first, (*self.steps, (sign, other)))


def equate(first: Expr, *steps: Expr) -> Equation:
    """Forms of one quantity, from its name to its value. A step that says nothing new is dropped.

    A step gets `=` only if nothing in it is rounded, and every `=` also holds as printed. Where an
    exact result follows rounded terms that miss it, the quantity is named again:
    "x ≈ 0,333 + 0,333 + 0,333 ⇒ x = 1".
    """
    chain: list[tuple[Sign, Expr]] = []
    previous = first
    for step in steps:
        if step == previous:
            continue
        if step.exact and not previous.exact and not _same_in_print(previous, step):
            chain.append(("⇒", first))
        chain.append(("=" if step.exact else "≈", step))
        previous = step
    return Equation(first, tuple(chain))


def _same_in_print(one: Expr, other: Expr) -> bool:
    try:
        return one.numeric and other.numeric and not settled(one.face_value - other.face_value)
    except ArithmeticError:  # a divisor was rounded to 0
        return False


def worked(first: Expr, *steps: Expr, decimals: int, carry: bool = False) -> Equation:
    """`equate`, ending in the value of the last step; with `carry`, in its value as printed."""
    last = (first, *steps)[-1]
    result = (carried if carry else rounded)(last, decimals)
    return equate(first, *(steps[:-1] if isinstance(last, Number) else steps), result)


def decimals_to_tell(value: Fraction, others: Iterable[Fraction], least: int) -> int:
    """The fewest decimals, from `least` up, at which `value` prints unlike all that it is not."""
    rivals = [other for other in others if settled(other - value)]
    for decimals in range(least, _MOST_DECIMALS):
        shown = Number(value, decimals).face_value
        if all(Number(rival, decimals).face_value != shown for rival in rivals):
            return decimals
    return _MOST_DECIMALS
