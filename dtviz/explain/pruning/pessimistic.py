"""Pessimistic pruning: each visit weighs a node as a leaf, its subtree and its largest branch."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from dtviz.explain.blocks import Block, Formula, Grid, Row, Section, Text
from dtviz.explain.calculator import rounding_note
from dtviz.explain.context import Context
from dtviz.explain.pruning import bounds
from dtviz.explain.pruning.bounds import ERRORS, RATE, ROWS
from dtviz.explain.pruning.numbers import amount
from dtviz.formula.equation import decimals_to_tell
from dtviz.formula.expression import Expr, Number, Symbol, literal, total
from dtviz.trace.pruning import Estimate, Pessimistic, Visit
from dtviz.wording.conditions import split_text

LEAF, SUBTREE, RAISED = Symbol("L"), Symbol("T"), Symbol("B")

_MOST_LEAVES = 10
_MOST_RATES = 4
_SUMMARISED = 20


def theory(c: Context, record: Pessimistic) -> Iterator[Block]:
    yield from bounds.definition(c)
    names = {"leaf": LEAF, "subtree": SUBTREE, "raised": RAISED}
    rule = c.text(f"pruning.tie.{c.settings.prune_tie}")
    if record.slack:
        rule = c.text("pruning.visit.slack", slack=literal(record.slack))
    yield c.say(
        "pruning.visit.raising" if c.settings.raising else "pruning.visit.method",
        rule=rule,
        **names,
    )


def steps(c: Context, record: Pessimistic, most: int) -> Iterator[Block]:
    """Work at most `most` visits, those nearest the root, and list some of the others."""
    visits = record.visits
    by_height = sorted(range(len(visits)), key=lambda k: visits[k].leaf.node)
    worked = set([k for k in by_height if len(visits[k].subtree) <= 4 * _MOST_LEAVES][:most])
    others = sorted([k for k in by_height if k not in worked][:_SUMMARISED])
    if others:
        yield c.say(
            "pruning.visit.some", "lead", count=len(worked), total=len(visits), listed=len(others)
        )
        yield _summary(c, [(k, visits[k]) for k in others])
    seen: set[tuple[float, float]] = set()
    for k in sorted(worked):
        title = c.text(
            "pruning.visit.title", number=k + 1, node=visits[k].leaf.node, test=_test(c, visits[k])
        )
        yield Section(title, tuple(_visit(c, visits[k], record.slack, seen)), f"visit-{k + 1}")


def expected_errors(c: Context, leaves: Sequence[Estimate]) -> Expr:
    return total(c.number(bounds.expected(c, leaf)) for leaf in leaves)


def _test(c: Context, visit: Visit) -> str:
    split = c.trace.node(visit.leaf.node).split
    assert split
    return split_text(c.language, split)


def _visit(
    c: Context, visit: Visit, slack: float, seen: set[tuple[float, float]]
) -> Iterator[Block]:
    options = {LEAF: (visit.leaf,), SUBTREE: visit.subtree} | (
        {RAISED: visit.raised} if visit.raised else {}
    )
    exact = {name: expected_errors(c.exactly, leaves) for name, leaves in options.items()}
    c = c.with_decimals(_decimals(c, [expr.value for expr in exact.values()], slack))
    sums = {name: expected_errors(c, leaves) for name, leaves in options.items()}
    listed = {name: leaves for name, leaves in options.items() if len(leaves) <= _MOST_LEAVES}
    if c.settings.bound != "penalty":
        yield from _rates(c, [leaf for leaves in listed.values() for leaf in leaves], seen)
    yield _estimates(c, visit, listed)
    equations = [
        c.equation(name, added if name in listed else c.number(added))
        for name, added in sums.items()
    ]
    yield from (Formula((equation,)) for equation in equations if len(equation.steps) > 1)
    figures = [c.equation(name, c.number(value)) for name, value in sums.items()]
    compared = [(name, sums[name].value, exact[name].value) for name in sums]
    for simpler in compared[::2]:
        others = [other for other in compared[1:] if other is not simpler]
        yield from rounding_note(c, simpler, others, Fraction(str(slack)))
    yield c.say(
        f"pruning.visit.{_reason(visit, exact, slack)}",
        "result",
        figures=c.series(figures),
        node=visit.leaf.node,
        largest=visit.largest or 0,
        leaf=LEAF,
        subtree=SUBTREE,
        raised=RAISED,
        slack=c.text("pruning.visit.within", slack=literal(slack)) if slack else "",
    )


def _reason(visit: Visit, sums: dict[Symbol, Expr], slack: float) -> str:
    if (
        not slack
        and abs(sums[LEAF].value - sums[SUBTREE].value) < 1e-9
        and visit.outcome != "raise"
    ):
        return f"{visit.outcome}_tied"
    return f"{visit.outcome}_of_three" if visit.raised else visit.outcome


def _decimals(c: Context, sums: list[Fraction], slack: float) -> int:
    """Enough to show on which side of each comparison a figure lies."""
    margins = [one - other - Fraction(slack) for one in sums for other in sums if one is not other]
    clear = [margin for margin in margins if abs(margin) > 1e-6]
    return max([c.decimals, *(decimals_to_tell(m / 2, [Fraction(0)], c.decimals) for m in clear)])


def _rates(
    c: Context, leaves: Sequence[Estimate], seen: set[tuple[float, float]]
) -> Iterator[Block]:
    """Each pair of errors and rows is worked once, and only a few of them at a visit."""
    new = {(round(e.errors, 9), round(e.weight, 9)): e for e in leaves if e.weight > 1e-9}
    equations = {key: bounds.rate(c, leaf) for key, leaf in new.items() if key not in seen}
    for key in [key for key, equation in equations.items() if len(equation.steps) > 1][
        :_MOST_RATES
    ]:
        seen.add(key)
        yield Formula((equations[key],))


def _estimates(c: Context, visit: Visit, options: dict[Symbol, tuple[Estimate, ...]]) -> Grid:
    by_rate = c.settings.bound != "penalty"
    roles = {LEAF: "as_leaf", SUBTREE: "subtree", RAISED: "raised"}
    rows: list[Row] = []
    for name, leaves in options.items():
        role = c.text(f"pruning.visit.role.{roles[name]}", name=name, largest=visit.largest or 0)
        for line, leaf in enumerate(leaves):
            rate: list[Text] = []
            if by_rate:
                rate = [bounds.rate(c, leaf).result if leaf.weight > 1e-9 else "–"]
            counts = amount(c, leaf.weight), amount(c, leaf.errors)
            cells = (
                "" if line else role,
                str(leaf.node),
                *counts,
                *rate,
                c.number(bounds.expected(c, leaf)),
            )
            rows.append(Row(cells, "total" if rows and not line else "plain"))
    last = [RATE(ERRORS, ROWS), ROWS * RATE] if by_rate else [ERRORS + literal(c.settings.penalty)]
    head = ("", c.text("pruning.head.node"), ROWS, ERRORS, *last)
    return Grid(head, tuple(rows), "lc" + "r" * (len(head) - 2), "estimates")


def _summary(c: Context, visits: list[tuple[int, Visit]]) -> Grid:
    def added(leaves: Sequence[Estimate]) -> Number:
        return c.number(sum(leaf.expected for leaf in leaves))

    raising = c.settings.raising
    rows = [
        Row(
            (
                str(k + 1),
                str(visit.leaf.node),
                _test(c, visit),
                *map(added, [[visit.leaf], visit.subtree, *[visit.raised] * raising]),
                c.text(f"pruning.outcome.{visit.outcome}"),
            )
        )
        for k, visit in visits
    ]
    words = [c.text(f"pruning.head.{key}") for key in ("visit", "node", "test", "outcome")]
    head = (*words[:3], LEAF, SUBTREE, *[RAISED] * raising, words[3])
    return Grid(head, tuple(rows), "ccl" + "r" * (2 + raising) + "l", "visits")
