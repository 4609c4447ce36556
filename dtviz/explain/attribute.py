"""One attribute at one node: the tests that it offers, and the best of them worked."""

from collections.abc import Iterator, Sequence
from math import isnan

import numpy as np

from dtviz.explain import sets
from dtviz.explain.blocks import Block, Grid, Paragraph, Row, Section, Text
from dtviz.explain.calculator import rounding_among
from dtviz.explain.context import Context
from dtviz.explain.detail import Detail
from dtviz.explain.ranking import score_cells, score_head, telling, too_small
from dtviz.explain.score import score_blocks
from dtviz.explain.scored import Scored
from dtviz.explain.writer import joined
from dtviz.scoring.splits import Shape
from dtviz.scoring.subsets import EXHAUSTIVE_VALUES
from dtviz.table.model import Kind
from dtviz.trace.candidate import Candidate
from dtviz.trace.node import Node
from dtviz.trace.split import Split
from dtviz.wording.conditions import split_text, value_text

_BEST_FEW = 5
_SIDE_HEAD = 18
_MOST_SORTED = 40


def attribute_section(
    c: Context, node: Node, bests: Sequence[Candidate], detail: Detail
) -> Section:
    """`bests` are the attribute's own: its best test of each shape, and one that was forced."""
    name, blocks = bests[0].attribute, list[Block]()
    two_way = [best for best in bests if best.split.shape is not Shape.MULTIWAY]
    if two_way:
        blocks += _listing(c, node, two_way[0], detail)
    for best in bests:
        if not best.admissible:
            blocks.append(_inadmissible(c, c.scored(node, best)))
            continue
        if two_way:
            blocks.append(c.say(_role(best), "lead", test=split_text(c.language, best.split)))
        blocks += score_blocks(c, c.scored(node, best), detail)
    side_head = isinstance(blocks[0], Grid) and len(name) <= _SIDE_HEAD
    return Section(c.text("attribute.title", name=name), tuple(blocks), side_head=side_head)


def _inadmissible(c: Context, test: Scored) -> Block:
    if test.candidate.split.shape is not Shape.MULTIWAY:
        return c.say("attribute.inadmissible", rule=too_small(c))
    sizes = sorted((tally.size for tally in test.branches), reverse=True)[:_BEST_FEW]
    listed: list[Text] = [*map(c.amount, sizes), *["…"] * (len(test.branches) > _BEST_FEW)]
    return c.say("attribute.inadmissible_multiway", sizes=joined(listed, "; "), rule=too_small(c))


def _role(best: Candidate) -> str:
    if best.split.shape is Shape.MULTIWAY:
        return "attribute.multiway"
    return "attribute.best" if best.leading else "attribute.forced"


def _listing(c: Context, node: Node, best: Candidate, detail: Detail) -> Iterator[Block]:
    """Its thresholds or subsets: all, or the best few."""
    if not detail.listed:
        return
    listing = node.listing(best.attribute)
    top = _BEST_FEW if len(listing) > detail.listed else None
    tests = [t for t in listing.candidates(top) if t.split.shape is not Shape.MULTIWAY]
    count = len(listing) - sum(
        b.split.shape is Shape.MULTIWAY and b.attribute == best.attribute for b in node.bests()
    )
    if count > 1 or not best.split.attribute.categorical:
        few = [c.text("attribute.best_few", count=len(tests))] * (len(tests) < count)
        yield Paragraph(joined([_origin(c, node, best.split, count), *few]), "lead")
    if len(tests) > 1:
        scored = [c.scored(node, test) for test in tests]
        yield _grid(c, scored, best)
        if best.leading:
            figure = "score" if c.settings.plain_ratio else "gain"
            yield from rounding_among(c, c.scored(node, best), scored, figure)
        if not all(test.admissible for test in tests):
            yield c.say("attribute.greyed", "note")


def _origin(c: Context, node: Node, split: Split, count: int) -> Text:
    """The values at the node, and how many tests they give."""
    attribute, values = split.attribute, c.trace.sample.table.x[split.column, node.rows]
    distinct = np.unique(values[~np.isnan(values)])
    facts = {"count": count, "values": len(distinct)}
    if attribute.kind is Kind.NOMINAL:
        classes = len(c.trace.schema.classes)
        method = "by_mean" if not classes else "by_share" if classes == 2 else "heuristic"
        key = "subsets" if len(distinct) <= EXHAUSTIVE_VALUES else f"ordering.{method}"
        return c.text(f"attribute.{key}", **facts)
    if attribute.kind is Kind.ORDINAL:
        order = " < ".join(attribute.values[int(code)] for code in distinct[:_MOST_SORTED])
        order += " < …" * (len(distinct) > _MOST_SORTED)
        return c.text("attribute.ordinal", order=order, **facts)
    if len(values) <= _MOST_SORTED:
        return c.text("attribute.sorted", order=_sorted_rows(c, node, split), **facts)
    if c.trace.sample.table.exam_sized:
        order = "; ".join(value_text(c.language, attribute, value) for value in distinct)
        return c.text("attribute.distinct", order=order, **facts)
    low, high = (value_text(c.language, attribute, distinct[end]) for end in (0, -1))
    return c.text("attribute.range", low=low, high=high, **facts)


def _sorted_rows(c: Context, node: Node, split: Split) -> Text:
    """Each value, ascending, with the targets of its rows."""
    table = c.trace.sample.table
    values, target = table.x[split.column], table.schema.target
    targets: dict[float, list[Text]] = {}
    for row in node.rows[np.argsort(values[node.rows], kind="stable")].tolist():
        if not isnan(values[row]):
            text = value_text(c.language, target, table.y[row])
            label: Text = c.class_name(text) if target.categorical else text
            if table.counts is not None:
                label = (f"{table.counts[row]}×", label)
            targets.setdefault(values[row], []).append(label)
    return joined(
        [
            (
                value_text(c.language, split.attribute, value),
                "\u00a0(",
                joined(own, ", " if target.categorical else "; "),
                ")",
            )
            for value, own in targets.items()
        ],
        "; ",
    )


def _grid(c: Context, tests: Sequence[Scored], best: Candidate) -> Grid:
    leader = c.scored(tests[0].node, best)
    c = telling(c, leader, tests)
    ratio = c.settings.plain_ratio
    lines = [
        Row(
            (
                split_text(c.language, test.candidate.split),
                *(
                    cell
                    for tally, impurity in zip(test.branches, test.impurities, strict=True)
                    for cell in (sets.counts_cell(c, tally), c.number(impurity))
                ),
                *score_cells(c, test, ratio=ratio),
            ),
            "muted" if not test.candidate.admissible else "chosen" if test is leader else "plain",
        )
        for test in tests
    ]
    sides = [
        cell
        for side in ("true", "false")
        for cell in (c.text(f"attribute.{side}", legend=sets.counts_legend(c)), c.impurity)
    ]
    head = (c.text("attribute.test"), *sides, *score_head(c, ratio=ratio))
    return Grid(head, tuple(lines), "lcrcr".ljust(len(head), "r"), "tests")
