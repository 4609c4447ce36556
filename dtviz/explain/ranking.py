"""Tests side by side: the columns that compare them, and digits enough to show the winner."""

from collections.abc import Sequence
from fractions import Fraction

from dtviz.explain.blocks import Text
from dtviz.explain.context import SPLIT_INFO, Context
from dtviz.explain.score import TEST, shows_gain, shows_weighted
from dtviz.explain.scored import Scored
from dtviz.formula.equation import decimals_to_tell
from dtviz.trace.candidate import Candidate
from dtviz.trace.node import Node
from dtviz.trace.reasons import Verdict


def ranked(node: Node) -> list[Candidate]:
    """Each attribute's best test: the one made, the greedy one, then by falling score."""
    return sorted(
        node.bests(),
        key=lambda t: (
            not t.chosen,
            t.verdict is not Verdict.BEST,
            not t.admissible,
            -round(t.score, 12),
        ),
    )


def telling(c: Context, winner: Scored, tests: Sequence[Scored]) -> Context:
    """With enough decimals that the winner looks neither like a rival nor like zero."""
    if c.calculator:  # There the decimals are those asked for, and a note settles a close call.
        return c
    rivals = [
        t for t in tests if t.candidate.admissible and t.candidate.verdict is not Verdict.TIED
    ]
    decimals = c.decimals
    if shows_gain(c):
        for figure in ("gain", "score"):
            others = [Fraction(0), *(getattr(rival, figure) for rival in rivals)]
            decimals = decimals_to_tell(getattr(winner, figure), others, decimals)
    else:
        decimals = decimals_to_tell(winner.weighted, (r.weighted for r in rivals), decimals)
    return c.with_decimals(decimals)


def score_head(c: Context, *, ratio: bool) -> list[Text]:
    return [
        *[c.impurity.given(c.rows, TEST)] * shows_weighted(c),
        *[c.gain] * shows_gain(c),
        *[SPLIT_INFO, c.ratio] * ratio,
    ]


def score_cells(c: Context, test: Scored, *, ratio: bool) -> list[Text]:
    figures = [*[test.weighted] * shows_weighted(c), *[test.gain] * shows_gain(c)]
    if ratio:
        figures += [test.split_info, test.score]
    return list(map(c.number, figures))


def too_small(c: Context) -> Text:
    """The limits on size that a test must meet."""
    settings = c.settings
    rules = [c.text("attribute.limit.branches", count=settings.min_branch)]
    if settings.min_leaf > 1:
        rules.append(c.text("attribute.limit.leaves", count=settings.min_leaf))
    if settings.weka and not all(a.categorical for a in c.trace.schema.attributes):
        rules.append(c.text("attribute.limit.thresholds"))
    return c.series(rules)
