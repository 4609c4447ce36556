"""What a student is asked at a node: the right answers, and where the usual slips lead."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from dtviz.explain.context import SPLIT_INFO, Context
from dtviz.explain.detail import FULL
from dtviz.explain.node import enough_digits
from dtviz.explain.ranking import ranked
from dtviz.explain.score import shows_gain
from dtviz.explain.scored import Scored
from dtviz.figures.facts import weight_text
from dtviz.figures.figure import Figure
from dtviz.interactive.nodes import brief
from dtviz.trace.candidate import Candidate
from dtviz.trace.exact import Tally
from dtviz.trace.node import Node
from dtviz.trace.reasons import Verdict
from dtviz.wording.conditions import branch_text, split_text

MOST_TESTS, MOST_BRANCHES = 8, 12
_TOLERANCE, _LEAST_TOLERANCE, _HUNDREDTH = 0.005, 0.002, 0.01
"""A share of the node's impurity: about what intermediates rounded to two decimals cost."""
_LEAST_DECIMALS = 3
_OTHER_BASES = {"natural_log": math.log(2), "decimal_log": math.log10(2)}

Question = dict[str, Any]
Slips = Mapping[str, Fraction | float]


def exercises(c: Context, numbers: Sequence[int]) -> list[dict[str, Any]]:
    """In calculator mode, the figure that the sheet arrives at is right too."""
    exactly = c.exactly.with_decimals(max(c.decimals, _LEAST_DECIMALS))
    made = []
    for node in map(c.trace.node, numbers):
        made.append(_exercise(enough_digits(exactly, node, FULL), node))
        if c.calculator:
            carried = _all_questions(_exercise(c.in_target_units(), node))
            for question, printed in zip(_all_questions(made[-1]), carried, strict=True):
                question |= {"carried": printed["value"], "shown": printed["shown"]}
    return made


def _all_questions(exercise: dict[str, Any]) -> list[Question]:
    return [exercise["impurity"], *(q for test in exercise["tests"] for q in test["questions"])]


def _exercise(c: Context, node: Node) -> dict[str, Any]:
    """The tests are in the order of the columns, which gives nothing away."""
    strongest = [test for test in ranked(node) if test.admissible][:MOST_TESTS]
    tests = [test for test in node.bests() if test in strongest]
    return {
        "node": node.id,
        "impurity": _impurity(c, node, c.rows.name, node.tally),
        "tests": [
            {
                "name": brief(split_text(c.language, test.split)),
                "questions": list(_questions(c, c.scored(node, test))),
                "right": test.verdict in (Verdict.BEST, Verdict.TIED),
                "reply": _reply(c, node, test, tests),
            }
            for test in tests
        ],
    }


def _question(
    c: Context, symbol: str, subject: str, value: Fraction, tolerance: float, slips: Slips
) -> Question:
    """An answer may be off by `tolerance`, or in its last digit if that is worth up to `coarse`."""
    number = c.number(value)
    return {
        "symbol": symbol,
        "subject": brief(subject),
        "value": float(value),
        "shown": c.language.number(number.face_value, number.decimals, trim=number.exact),
        "tolerance": tolerance,
        "coarse": tolerance if c.settings.regression else _HUNDREDTH,
        "slips": [
            [name, float(s)] for name, s in slips.items() if abs(float(s - value)) > tolerance
        ],
    }


def _tolerance(c: Context, scale: float) -> float:
    if c.settings.regression:  # Never less than the rounding of the printed answer.
        return max(_TOLERANCE * scale, 10.0**-c.decimals)
    return max(_TOLERANCE * scale, _LEAST_TOLERANCE)


def _in_other_bases(value: Fraction) -> dict[str, Fraction | float]:
    return {name: value * factor for name, factor in _OTHER_BASES.items()}


def _impurity(c: Context, node: Node, subject: str, tally: Tally) -> Question:
    value = c.impurity_of(tally)
    slips: dict[str, Slips] = {
        "entropy": _in_other_bases(value) | {"sign": -value},
        "gini": {"complement": 1 - value},
        "sdr": {"no_root": value**2},
    }
    tolerance = _tolerance(c, max(node.impurity, float(value)))
    question = _question(
        c, c.symbols.impurity, subject, value, tolerance, slips.get(c.measure.key, {})
    )
    return question | {"given": _given(c, tally)}


def _given(c: Context, tally: Tally) -> str:
    """The totals to work from."""
    figure = Figure(style=c.style)
    if c.settings.regression:
        totals = {"n": tally.weight, "Σy": tally.total, "Σy²": tally.squares}
        amounts = {name: c.amount(value) for name, value in totals.items()}
        return "; ".join(
            f"{name}\u00a0=\u00a0{c.language.number(n.face_value, n.decimals, trim=True)}"
            for name, n in amounts.items()
        )
    counts = zip(c.trace.schema.classes, tally.counts, strict=True)
    return "; ".join(f"{name}: {weight_text(figure, float(n))}" for name, n in counts if n)


def _questions(c: Context, test: Scored) -> Iterator[Question]:
    node, split, language = test.node, test.candidate.split, c.language
    if test.incomplete:
        yield _impurity(c, node, language.text("measures.known"), test.known)
    for condition, tally in list(zip(split.conditions, test.branches, strict=True))[:MOST_BRANCHES]:
        if tally.weight:
            yield _impurity(c, node, branch_text(language, condition), tally)
    yield _gain(c, test)
    if test.candidate.penalty:
        net = f"{c.symbols.gain} {language.text('measures.net')}"
        given = language.text("interactive.thresholds", count=test.thresholds_tried)
        tolerance = _tolerance(c, node.impurity)
        yield _question(c, net, split.attribute.name, test.net_gain, tolerance, {}) | {
            "given": given
        }
    if c.by_ratio and test.exact.split_info:
        info = test.split_info
        name, tolerance = split.attribute.name, _tolerance(c, float(info))
        yield _question(c, SPLIT_INFO.name, name, info, tolerance, _in_other_bases(info))
        tolerance = _tolerance(c, node.impurity / min(float(test.exact.split_info), 1))
        yield _question(
            c, c.symbols.ratio, name, test.score, tolerance, {"undivided": test.net_gain}
        )


def _gain(c: Context, test: Scored) -> Question:
    """Or the weighted impurity, where the sheet compares that."""
    name, tolerance = test.candidate.attribute, _tolerance(c, test.node.impurity)
    filled = [i for i, tally in zip(test.impurities, test.branches, strict=True) if tally.weight]
    plain_mean = sum(filled, Fraction(0)) / len(filled)
    if not shows_gain(c):
        subject, slips = f"{c.rows.name} | {name}", {"unweighted": plain_mean}
        return _question(c, c.symbols.impurity, subject, test.weighted, tolerance, slips)
    before, share = c.measure.value(test.known), test.known.weight / test.node.tally.weight
    usual: dict[str, Fraction | float] = {"unweighted": share * (before - plain_mean)}
    if c.measure.key == "entropy":
        usual |= _in_other_bases(test.gain)
    usual |= {"unscaled": test.gain / share, "children": test.weighted}
    return _question(c, c.symbols.gain, name, test.gain, tolerance, usual)


def _reply(c: Context, node: Node, test: Candidate, tests: Sequence[Candidate]) -> str:
    """What the student who picks this test is told."""
    made = node.chosen or node.best
    if test.verdict in (Verdict.BEST, Verdict.TIED):
        key = "forced" if node.forced else "tied"
        key = "right" if made and test.split == made.split else key
    elif test.verdict is not Verdict.LOWER:
        key = test.verdict.key
    elif c.by_ratio and test.gain >= max(other.gain for other in tests):
        key = "plain_gain"
    elif math.isclose(test.score, min(other.score for other in tests), abs_tol=1e-12):
        key = "lowest" if shows_gain(c) else "highest_impurity"
    else:
        key = "lower"
    name = brief(split_text(c.language, made.split)) if made else ""
    return c.language.text(f"interactive.reply.{key}", test=name)
