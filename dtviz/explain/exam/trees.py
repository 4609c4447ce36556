"""The working of the questions that grow a tree."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import isclose

from dtviz.explain.blocks import Block, Paragraph, Section, Text
from dtviz.explain.context import Context
from dtviz.explain.exam.root import theory_once
from dtviz.explain.extent import PAGE
from dtviz.explain.growth import growth_section
from dtviz.explain.outcome import final_tree, fit_blocks, unused_attributes
from dtviz.explain.pruning.section import pruning_section
from dtviz.explain.writer import joined
from dtviz.trace.trace import Trace

_PAGES = 12


def nodes_working(c: Context) -> Iterator[Block]:
    yield from theory_once(c)
    yield from growth_section(c, _PAGES * PAGE).blocks


def growth_working(c: Context) -> Iterator[Block]:
    yield from nodes_working(c)
    if c.trace.pruning or c.settings.collapse:
        yield pruning_section(c)
    outcome = (*final_tree(c), *fit_blocks(c), *unused_attributes(c))
    yield Section(c.text("outcome.title"), outcome)


def rival_verdict(
    c: Context, trees: Sequence[tuple[str, Trace]], errors: Sequence[Fraction | float]
) -> Block:
    """Which of two named trees is the smaller, and which errs less on the training rows."""
    names, traces = zip(*trees, strict=True)
    if traces[0].fingerprint == traces[1].fingerprint:
        return c.say("exam.rival.same", "result")

    def least(key: str, figures: Sequence[Fraction | float]) -> Text:
        if isclose(*figures, abs_tol=1e-12):
            return c.text(f"exam.rival.{key}_equal")
        return c.text(f"exam.rival.{key}", tree=names[figures.index(min(figures))])

    leaves = [trace.summary.leaves for trace in traces]
    kind = "mse" if c.settings.regression else "rate"
    first, second = map(c.number, errors)
    figures = c.text(f"exam.rival.{kind}", first=first, second=second)
    return Paragraph(joined([least("leaves", leaves), figures, least("errors", errors)]), "result")
