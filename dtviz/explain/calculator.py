"""Calculator mode: where the rounded figures would decide otherwise, the exact ones are given."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from dtviz.explain.blocks import Block, Text
from dtviz.explain.context import Context
from dtviz.explain.score import shows_gain
from dtviz.explain.scored import Scored
from dtviz.explain.writer import joined
from dtviz.formula.equation import decimals_to_tell
from dtviz.formula.expression import rounded
from dtviz.formula.precise import settled
from dtviz.trace.reasons import Verdict
from dtviz.wording.conditions import split_text

Figure = tuple[Text, Fraction, Fraction]
"""A name, its figure as carried, and its exact figure."""


def rounding_note(
    c: Context, first: Figure, others: Sequence[Figure], margin: Fraction = Fraction(0)
) -> Iterator[Block]:
    """A note, if rounding changes whether `first` exceeds another by more than `margin`."""
    _, carried, exact = first
    misled = [o for o in others if _sign(carried - o[1] - margin) != _sign(exact - o[2] - margin)]
    if not c.calculator or not misled:
        return
    decimals = c.decimals + 1
    for one, other in combinations([exact - margin, *(value for *_, value in misled)], 2):
        decimals = decimals_to_tell(one, [other], decimals)
    figures = [(name, ": ", rounded(value, decimals)) for name, _, value in (first, *misled)]
    yield c.say("calculator.decision", "note", figures=joined(figures, "; "))


def rounding_among(c: Context, winner: Scored, tests: Sequence[Scored], by: str) -> Iterator[Block]:
    """`by` names the figure that these tests compete with: "gain" or "score"."""
    name = by if shows_gain(c) else "weighted"

    def figure(test: Scored) -> Figure:
        text = split_text(c.language, test.candidate.split)
        return text, getattr(test, name), getattr(test.exact, name)

    running = (Verdict.BEST, Verdict.TIED, Verdict.LOWER)
    if c.calculator:
        rivals = [figure(test) for test in tests if test.candidate.verdict in running]
        yield from rounding_note(c, figure(winner), rivals)


def _sign(value: Fraction) -> int:
    value = settled(value)
    return (value > 0) - (value < 0)
