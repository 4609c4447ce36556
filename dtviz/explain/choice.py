"""The comparison of a node's tests, and which one is made."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from dtviz.explain.blocks import Block, Grid, Paragraph, Picture, Row, Strong, Text
from dtviz.explain.calculator import rounding_among, rounding_note
from dtviz.explain.context import Context
from dtviz.explain.detail import Detail
from dtviz.explain.extent import charted
from dtviz.explain.ranking import ranked, score_cells, score_head
from dtviz.explain.score import TEST, shows_gain
from dtviz.explain.scored import Scored
from dtviz.explain.writer import joined
from dtviz.figures.gains import GainChart
from dtviz.formula.equation import Equation
from dtviz.formula.expression import Expr, Group, literal, total
from dtviz.scoring.splits import Shape
from dtviz.trace.candidate import Candidate
from dtviz.trace.node import Node
from dtviz.trace.reasons import Verdict
from dtviz.wording.conditions import split_text

_MOST_TERMS = 12
_MOST_TIES = 5
_REMARKED = (Verdict.BELOW_AVERAGE, Verdict.NO_GAIN, Verdict.TOO_SMALL, Verdict.TIED)


def compared(c: Context, node: Node, detail: Detail) -> list[Scored]:
    return [c.scored(node, test) for test in ranked(node)[: detail.compared]]


def comparison_blocks(c: Context, node: Node, detail: Detail) -> Iterator[Block]:
    tests, everyone = compared(c, node, detail), node.bests()
    yield from _average(c, node)
    if len(everyone) < 2:
        return
    # The chart has the exact figures, which may differ from the carried ones in the last digit.
    if detail.figures and shows_gain(c) and node.best and not c.calculator:
        chart = GainChart(node, min(len(tests), GainChart.most), **c.look)
        yield from charted(_grid(c, tests), Picture(chart))
        return
    yield _grid(c, tests)
    if node.best:
        yield from rounding_among(c, c.scored(node, node.best), tests, "score")
    if len(everyone) > len(tests):
        yield c.say("choice.weaker", "note", count=len(everyone) - len(tests))


def choice_paragraph(c: Context, node: Node, *, made: bool = True) -> Paragraph:
    """The greedy choice and its ties; then, with `made`, the split that the node got."""
    best, chosen = node.best, node.chosen if made else None
    sentences: list[Text] = []
    if best:
        sentences += [_winner(c, node, best), *_ties(c, node, best)]
    if chosen and node.forced:
        same = "same" if best and best.split == chosen.split else "different"
        sentences.append(c.text(f"choice.forced.{same}", **_facts(c, node, chosen)))
    elif chosen:
        if not c.scored(node, chosen).useful:
            sentences.append(c.text("choice.zero_gain"))
        key = "choice.made" if node.parent else "choice.made_root"
        sentences.append(c.text(key, test=Strong(split_text(c.language, chosen.split))))
    return Paragraph(joined(sentences), "result")


def merit(c: Context, test: Scored) -> Equation:
    """The figure by which tests are compared: "IG ≈ 0,247"."""
    if not shows_gain(c):
        return c.equation(c.impurity.given(c.rows, TEST), c.number(test.weighted))
    name = c.ratio if c.by_ratio else c.net_gain if test.candidate.penalty else c.gain
    return c.equation(name, c.number(test.score))


def _facts(c: Context, node: Node, test: Candidate) -> dict[str, Text]:
    return {"test": split_text(c.language, test.split), "merit": merit(c, c.scored(node, test))}


def _winner(c: Context, node: Node, best: Candidate) -> Text:
    if sum(test.admissible for test in node.bests()) == 1:
        key = "only" if best.split.shape is Shape.MULTIWAY else "only_attribute"
    elif c.by_ratio:
        key = "ratio" if c.settings.plain_ratio else "filtered_ratio"
    else:
        key = "gain" if shows_gain(c) else "weighted"
    return c.text(f"choice.winner.{key}", **_facts(c, node, best))


def _ties(c: Context, node: Node, best: Candidate) -> Iterator[Text]:
    rivals = [test for test in node.bests() if test.verdict is Verdict.TIED]
    own = [
        test
        for test in node.candidates(best.attribute, top=_MOST_TIES + 1)
        if test.verdict is Verdict.TIED and test not in rivals
    ]
    preferred = best.attribute in c.settings.prefer
    by_shape = all(rival.attribute == best.attribute for rival in rivals)
    for tests, rule in (
        (rivals, "shape" if by_shape else "preferred" if preferred else "column"),
        (own, "subset" if best.split.shape is Shape.SUBSET else "threshold"),
    ):
        names = [split_text(c.language, test.split) for test in tests[:_MOST_TIES]]
        if len(tests) > _MOST_TIES:
            names.append(c.language.text("choice.others"))
        if tests:
            rule_text = c.text(f"choice.tie_rule.{rule}")
            key = "choice.gain_tie" if tests is own and c.by_gain_first else "choice.tie"
            yield c.text(key, count=len(tests), tests=c.series(names), rule=rule_text)


def _average(c: Context, node: Node) -> Iterator[Block]:
    """The gain that a test must reach for its ratio to count."""
    tests = node.bests()
    gains = [c.number(c.scored(node, test).net_gain) for test in tests if test.averaged]
    if not gains or len(tests) < 2:
        return
    running = (Verdict.BEST, Verdict.TIED, Verdict.LOWER, Verdict.BELOW_AVERAGE)
    if many := [test.attribute for test in tests if test.verdict in running and not test.averaged]:
        yield c.say("choice.many_valued", count=len(many), names=c.series(many))
    steps: list[Expr] = [literal(1) / len(gains) * Group(total(gains))] * (
        1 < len(gains) <= _MOST_TERMS
    )
    name, mean = c.gain.sub(c.language.text("measures.mean")), c.number(total(gains) / len(gains))
    yield c.say("choice.average_j48" if c.settings.weka else "choice.average", "lead")
    yield c.formula(name, *steps, mean)
    scored = [c.scored(node, test) for test in tests if test.averaged]
    exact = sum((test.exact.net_gain for test in scored), Fraction(0)) / len(scored)
    each = [(t.candidate.attribute, t.net_gain, t.exact.net_gain) for t in scored]
    yield from rounding_note(c, (name, mean.value, exact), each)


def _grid(c: Context, tests: Sequence[Scored]) -> Grid:
    remarked = any(test.candidate.verdict in _REMARKED for test in tests)
    penalised = any(test.candidate.penalty for test in tests)
    head = score_head(c, ratio=c.by_ratio)
    after_gain = len(score_head(c, ratio=False))
    head[after_gain:after_gain] = [c.net_gain] * penalised
    lines = []
    for test in tests:
        candidate, cells = test.candidate, score_cells(c, test, ratio=c.by_ratio)
        cells[after_gain:after_gain] = [c.number(test.net_gain)] * penalised
        if not candidate.admissible:
            cells = ["–"] * len(cells)
        verdict = candidate.verdict
        remark = c.text(f"choice.verdict.{verdict.key}") if verdict in _REMARKED else ""
        out = verdict in _REMARKED and verdict is not Verdict.TIED
        lines.append(
            Row(
                (split_text(c.language, candidate.split), *cells, *[remark] * remarked),
                "chosen" if candidate.chosen else "muted" if out else "plain",
            )
        )
    align = "l" + "r" * len(head) + "l" * remarked
    return Grid((c.text("attribute.test"), *head, *[""] * remarked), tuple(lines), align, "scores")
