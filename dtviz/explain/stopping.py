"""Why a node is a leaf, with the figures that stopped it, and what it predicts."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from dtviz.explain import sets
from dtviz.explain.blocks import Block, Formula, Grid, Row, Text
from dtviz.explain.context import Context
from dtviz.explain.measures import MEAN, MEASURES
from dtviz.explain.ranking import too_small
from dtviz.explain.writer import joined
from dtviz.formula.equation import Equation, decimals_to_tell, equate
from dtviz.formula.expression import Bars, Expr, Over, Symbol, literal, rounded, total
from dtviz.trace.exact import exact
from dtviz.trace.node import Node
from dtviz.trace.reasons import Stop
from dtviz.wording.conditions import branch_text

AFTER_COMPARISON = (
    Stop.ZERO_GAIN,
    Stop.MIN_GAIN,
    Stop.CHI_SQUARE,
    Stop.MANY_VALUED,
    Stop.MAX_LEAVES,
)
"""A leaf with one of these reasons is worked like an inner node."""
CHI_SQUARE, OBSERVED, EXPECTED = Symbol("χ") ** 2, Symbol("O"), Symbol("E")

_MOST_CELLS = 12


def leaf_text(c: Context, node: Node) -> Text:
    """The reason, then the answer: "It is pure. It is a leaf of class Yes."."""
    facts = _FACTS[node.stop](c, node) if node.stop in _FACTS else {}
    key = node.stop.key
    if c.settings.regression and node.stop in (Stop.PURE, Stop.IDENTICAL):
        key += "_number"
    if node.stop is Stop.ZERO_GAIN and not node.best:
        key = "no_gain"
    return joined([c.text(f"stopping.reason.{key}", **facts), *_answer(c, node)])


def errors_text(c: Context, node: Node) -> Text:
    """A leaf as C4.5 writes it: (n/errors)."""
    tally, errors = node.tally, sets.errors_of(node)
    return (
        "(",
        joined([c.amount(n) for n in (tally.weight, errors)[: 1 + bool(errors)]], "/"),
        ")",
    )


def _answer(c: Context, node: Node) -> Iterator[Text]:
    answer, tally = sets.answer_of(c, node), node.tally
    if node.stop is Stop.EMPTY:
        yield c.text(
            "stopping.inherited_mean" if c.settings.regression else "stopping.inherited",
            answer=answer,
        )
    elif c.settings.regression:
        pure = node.stop is Stop.PURE or not node.tree.answers_means
        yield c.text(
            "stopping.value" if pure else "stopping.mean",
            answer=answer if pure else sets.mean_of(c, tally),
        )
    elif node.tied_classes:
        inherits = c.settings.class_tie == "parent" and node.parent
        by_parent = inherits and node.parent and node.parent.prediction == node.prediction
        tied = c.series([c.class_name(name) for name in node.tied_classes])
        rule = c.text("stopping.by_parent" if by_parent else "stopping.by_order")
        yield c.text(
            "stopping.tie", classes=tied, rule=rule, answer=(answer, " ", errors_text(c, node))
        )
    elif node.stop is Stop.PURE and tally.weight.denominator == 1:
        yield c.text("stopping.class", answer=answer)
    else:
        key = "stopping.class" if node.stop is Stop.PURE else "stopping.majority"
        yield c.text(key, answer=(answer, " ", errors_text(c, node)))


def _against(c: Context, name: Expr, figure: Callable[[Context], Expr], limit: float) -> Equation:
    """A figure beside a limit, with digits enough to show on which side it lies."""
    bar, value = exact(limit), figure(c.exactly).value
    for decimals in range(min(decimals_to_tell(value, [bar], c.decimals), 12), 13):
        finer = c.with_decimals(decimals)
        equation = finer.equation(name, figure(finer))
        if (equation.result.face_value < bar) == (value < bar):
            break
    return equation.then("<" if value < bar else "≥", literal(limit))


def variation(c: Context, node: Node) -> Equation:
    """The coefficient of variation against its limit. The mean must not be 0."""
    tally = node.tally

    def figure(c: Context) -> Expr:
        return c.number(MEASURES["sdr"].reckoned(c, tally)) / c.number(abs(tally.mean))

    return _against(c, Symbol("CV"), figure, c.settings.min_variation or 0)


def variation_definition() -> Equation:
    return equate(Symbol("CV"), Symbol("σ") / Bars(MEAN))


def _small_gain(c: Context, node: Node) -> dict[str, Text | int]:
    best = node.best
    assert best
    name = c.net_gain if best.penalty else c.gain

    def gain(c: Context) -> Expr:
        return c.number(c.scored(node, best).net_gain)

    return {"figure": _against(c, name, gain, c.settings.min_gain)}


_FACTS: dict[Stop, Callable[[Context, Node], dict[str, Text | int]]] = {
    Stop.MAX_DEPTH: lambda c, node: {"depth": node.depth},
    Stop.MIN_SPLIT: lambda c, node: {"limit": c.settings.min_split},
    Stop.MIN_VARIATION: lambda c, node: {"figure": variation(c, node)},
    Stop.TOO_SMALL: lambda c, node: {"rule": too_small(c)},
    Stop.MIN_GAIN: _small_gain,
    Stop.MAX_LEAVES: lambda c, node: {"count": c.settings.max_leaves or 0},
}


def chi_square_blocks(c: Context, node: Node) -> Iterator[Block]:
    """The test of independence between the greedy split's branches and the classes."""
    level, best = c.settings.chi_square, node.best
    if level is None or best is None or node.forced or node.stop in (Stop.ZERO_GAIN, Stop.MIN_GAIN):
        return
    whole, children = node.tally, c.scored(node, best).partition.children
    classes = [k for k, count in enumerate(whole.counts) if count]
    cells: dict[str, list[tuple[Fraction, Fraction]]] = {
        branch_text(c.language, condition): [
            (child.tally.counts[k], child.tally.weight * whole.counts[k] / whole.weight)
            for k in classes
        ]
        for condition, child in zip(best.split.conditions, children, strict=True)
        if len(child)
    }
    terms = [
        (c.amount(o) - c.number(e)) ** 2 / c.number(e) for row in cells.values() for o, e in row
    ]
    definition = Over((OBSERVED - EXPECTED) ** 2 / EXPECTED, Symbol("v, c"))
    yield c.say("stopping.chi.lead", "lead", observed=OBSERVED, expected=EXPECTED)
    if len(terms) <= _MOST_CELLS:
        names = [c.class_name(c.trace.schema.classes[k]) for k in classes]
        head = [(name, ": ", symbol) for name in names for symbol in (OBSERVED, EXPECTED)]
        lines = [
            Row((label, *(n for o, e in row for n in (c.amount(o), c.number(e)))))
            for label, row in cells.items()
        ]
        yield Grid((best.attribute, *head), tuple(lines), "l" + "r" * len(head), "expected")
        yield c.formula(CHI_SQUARE, total(terms))
    else:
        yield Formula((c.equation(CHI_SQUARE, definition, c.number(total(terms))),))
    _, freedom, p = node.chi_square(best.split)
    decimals = decimals_to_tell(Fraction(p), [exact(level)], c.decimals)
    figure = equate(Symbol("p"), rounded(p, decimals)).then(
        ">" if p > level else "≤", literal(level)
    )
    outcome = "stopping.chi.fails" if p > level else "stopping.chi.passes"
    yield c.say(outcome, freedom=c.text("stopping.chi.freedom", count=freedom), figure=figure)
