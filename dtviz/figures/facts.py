"""What a node says, in words and numbers. Drawn trees and text trees share these."""

import math

from dtviz.figures.figure import Figure
from dtviz.figures.symbols import SYMBOLS
from dtviz.trace.node import Node
from dtviz.wording.rounding import round_half_up

_WEIGHT_DECIMALS = 2
_NOISE = 2e-15
"""The relative error that a few float operations leave in an exact result."""
_TRUSTED_DIGITS = 9


def answer_text(figure: Figure, node: Node) -> str:
    """Its class, or its mean."""
    answer = node.prediction
    if isinstance(answer, str):
        return answer
    root = node.tree.totals[:1]
    decimals = _decimals(figure, float(root.deviation(node.tree.settings)[0]))
    return figure.language.number(answer, decimals, trim=_is_exact(answer, decimals))


def weight_text(figure: Figure, weight: float) -> str:
    """A count, which may hold fractions of rows."""
    decimals = _weight_decimals(weight)
    return figure.language.number(weight, decimals, trim=_is_exact(weight, decimals))


def is_whole(weight: float) -> bool:
    return _is_exact(weight, 0)


def errors_text(figure: Figure, node: Node) -> str:
    """A leaf as C4.5 writes it: "(3,4/0,4)" for its weight and errors, or "(3,4)" without any."""
    weights = (node.weight, node.errors) if node.errors else (node.weight,)
    return "(" + "/".join(weight_text(figure, weight) for weight in weights) + ")"


def size_facts(figure: Figure, node: Node) -> list[tuple[str, str]]:
    """Pairs such as ("n", "= 14"). Rows and weight stand apart where they differ."""
    facts = {"n": node.size}
    if not math.isclose(node.size, node.weight):
        rows, weight = (figure.language.text(f"figures.tree.{key}") for key in ("rows", "weight"))
        facts = {rows: node.size, weight: node.weight}
    return [(name, equals(figure, n, _weight_decimals(n))) for name, n in facts.items()]


def impurity_fact(figure: Figure, node: Node) -> tuple[str, str]:
    symbols = figure.symbols or SYMBOLS[node.tree.settings.criterion]
    decimals = figure.style.decimals
    if node.tree.settings.regression:
        decimals = _decimals(figure, float(node.tree.totals.impurity[0]))
    return symbols.impurity, equals(figure, node.impurity, decimals)


def equals(figure: Figure, value: float, decimals: int) -> str:
    """ "= 0,5" or "≈ 0,940"."""
    exact = _is_exact(value, decimals)
    return f"{'=' if exact else '≈'} {figure.language.number(value, decimals, trim=exact)}"


def showing(value: float, decimals: int, digits: int = 2) -> int:
    """`decimals`, or enough for a few digits of a value that they would round to zero."""
    if not value or round_half_up(value, decimals):
        return decimals
    return digits - 1 - math.floor(math.log10(abs(value)))


def _decimals(figure: Figure, scale: float) -> int:
    """For a numeric target, which may be in any unit."""
    return showing(scale, figure.style.decimals, digits=3)


def _weight_decimals(weight: float) -> int:
    return showing(weight, _WEIGHT_DECIMALS, digits=1)


def _is_exact(value: float, decimals: int) -> bool:
    """A float proves that a short decimal is exact. To a long one, any float is close."""
    rounded = round_half_up(value, decimals).normalize()
    short = len(rounded.as_tuple().digits) <= _TRUSTED_DIGITS
    return short and math.isclose(value, rounded, rel_tol=_NOISE)
