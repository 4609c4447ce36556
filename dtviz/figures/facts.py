"""What a node says, in words and numbers. Drawn trees and text trees share these."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from dtviz.figures.figure import Figure
from dtviz.figures.symbols import SYMBOLS
from dtviz.trace.node import Node
from dtviz.trace.tree import Tree
from dtviz.wording.rounding import round_half_up

Reckoning = Callable[[Node], Fraction]
"""A node's impurity as calculator mode finds it."""

_CLASSES_NAMED = 4
_WEIGHT_DECIMALS = 2
_NOISE = 2e-15
"""The relative error that a few float operations leave in an exact result."""
_TRUSTED_DIGITS = 9


def answer_text(figure: Figure, node: Node) -> str:
    """Its class, or its mean."""
    answer = node.prediction
    if isinstance(answer, str):
        return answer
    decimals = _target_decimals(figure, node)
    return figure.language.number(answer, decimals, trim=_is_exact(answer, decimals))


def weight_text(figure: Figure, weight: float) -> str:
    """A count, which may hold fractions of rows."""
    decimals = _weight_decimals(weight)
    return figure.language.number(weight, decimals, trim=_is_exact(weight, decimals))


def class_mix(node: Node) -> dict[str | None, float]:
    """The weight of each class present. Of many, the largest, and under `None` all the rest."""
    counts = {name: count for name, count in node.counts.items() if count}
    named = list(counts)
    if len(named) > _CLASSES_NAMED:
        named.sort(key=lambda name: (name != node.prediction, -counts[name], name))
        del named[_CLASSES_NAMED - 1 :]
    mix: dict[str | None, float] = {name: counts.pop(name) for name in named}
    return mix | {None: sum(counts.values())} if counts else mix


def class_counts(figure: Figure, node: Node) -> list[tuple[str | None, str, str]]:
    """For each part of the mix: its class, what to call it, and its count."""
    mix = class_mix(node)
    unnamed = sum(map(bool, node.counts.values())) - len(mix) + 1
    rest = figure.language.text("figures.tree.other_classes", count=unnamed)
    return [(name, rest if name is None else name, weight_text(figure, mix[name])) for name in mix]


def has_fractions(tree: Tree) -> bool:
    """Whether it is a tree of classes that shared out rows with missing values."""
    sizes = tree.totals.size
    return not tree.settings.regression and not np.allclose(sizes, sizes.round(), rtol=0)


def errors_text(figure: Figure, node: Node) -> str:
    """A leaf as C4.5 writes it: "(3,4/0,4)" for its weight and errors, or "(3,4)" without any."""
    weights = (node.weight, node.errors) if node.errors else (node.weight,)
    return "(" + "/".join(weight_text(figure, weight) for weight in weights) + ")"


def statistics(
    figure: Figure, node: Node, *, leaf: bool, errors: bool, carried: Reckoning | None = None
) -> list[tuple[str, str]]:
    """Pairs such as ("n", "= 14"). A leaf's answer is its mean, and its `errors_text` has its n."""
    facts = _sizes(figure, node)
    if leaf and errors and len(facts) == 1:
        facts = []
    if not leaf and isinstance(mean := node.prediction, float):
        name = figure.language.text("figures.tree.mean")
        facts.append((name, equals(figure, mean, _target_decimals(figure, node))))
    return [*facts, _impurity(figure, node, carried)]


def equals(figure: Figure, value: float, decimals: int) -> str:
    """ "= 0,5" or "≈ 0,940"."""
    exact = _is_exact(value, decimals)
    return f"{'=' if exact else '≈'} {figure.language.number(value, decimals, trim=exact)}"


def showing(value: float, decimals: int, digits: int = 3) -> int:
    """`decimals`, or enough for a few digits of a value that they would round to zero."""
    if not value or round_half_up(value, decimals):
        return decimals
    return digits - 1 - math.floor(math.log10(abs(value)))


def tolerance(node: Node) -> float:
    """Scores at the node that are closer than this differ only by rounding."""
    return float(node.tree.totals[node.index : node.index + 1].tolerance(node.tree.settings)[0])


def _sizes(figure: Figure, node: Node) -> list[tuple[str, str]]:
    """Rows and weight stand apart where they differ."""
    facts = {"n": node.size}
    if not math.isclose(node.size, node.weight):
        rows, weight = (figure.language.text(f"figures.tree.{key}") for key in ("rows", "weight"))
        facts = {rows: node.size, weight: node.weight}
    return [(name, equals(figure, n, _weight_decimals(n))) for name, n in facts.items()]


def _impurity(figure: Figure, node: Node, carried: Reckoning | None) -> tuple[str, str]:
    symbols = figure.symbols or SYMBOLS[node.tree.settings.criterion]
    decimals = figure.style.decimals
    if node.tree.settings.regression:
        decimals = showing(float(node.tree.totals.impurity[0]), decimals)
    shown = round_half_up(float(carried(node)) if carried else node.impurity, decimals)
    if shown != round_half_up(node.impurity, decimals):
        return symbols.impurity, f"≈ {figure.language.number(float(shown), decimals)}"
    return symbols.impurity, equals(figure, node.impurity, decimals)


def _target_decimals(figure: Figure, node: Node) -> int:
    """A numeric target may be in any unit: its spread over the whole table sets the scale."""
    spread = float(node.tree.totals[:1].deviation(node.tree.settings)[0])
    return showing(spread, figure.style.decimals)


def _weight_decimals(weight: float) -> int:
    return showing(weight, _WEIGHT_DECIMALS, digits=1)


def _is_exact(value: float, decimals: int) -> bool:
    """A float proves that a short decimal is exact. To a long one, any float is close."""
    rounded = round_half_up(value, decimals).normalize()
    short = len(rounded.as_tuple().digits) <= _TRUSTED_DIGITS
    return short and math.isclose(value, rounded, rel_tol=_NOISE)
