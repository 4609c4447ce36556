"""What the students are given: rows, a drawn tree, logarithms. None of it tells an answer."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from math import inf

import numpy as np

from dtviz.explain.blocks import Block, Grid, Row, Strong, Text
from dtviz.explain.context import Context
from dtviz.explain.data import table_blocks
from dtviz.explain.measures import ENTROPY, MEASURES
from dtviz.explain.node import some
from dtviz.explain.scored import Scored
from dtviz.formula.equation import equate
from dtviz.formula.expression import Log2, Symbol, literal, rounded
from dtviz.scoring.splits import NO_BRANCH
from dtviz.table.model import Table
from dtviz.trace.exact import Tally
from dtviz.trace.node import Node
from dtviz.trace.tree import Given

_ACROSS = 10
_TREE_PARTS = 8


def data_blocks(c: Context) -> Iterator[Block]:
    """Without the counts of the classes, which are the first step of most answers."""
    schema, table = c.trace.schema, c.trace.sample.table
    rows = len(table) if table.counts is None else int(table.counts.sum())
    names = [attribute.name for attribute in schema.attributes]
    yield c.say(
        "exam.data.numbers" if schema.regression else "exam.data.classes",
        "lead",
        rows=c.text("sets.examples", count=rows),
        attributes=c.text("exercise.attributes", count=len(names), names=some(c, names, 14)),
        target=Strong(schema.target.name),
    )
    yield from table_blocks(c, table, pages=inf)


def held_out_blocks(c: Context, key: str, table: Table) -> Iterator[Block]:
    """The "validation" or the "test" table, unless an earlier question has shown it."""
    if key not in c.shown:
        c.shown.add(key)
        yield c.say(f"exam.data.{key}", "lead")
        yield from table_blocks(c, table, pages=inf)


def instance_blocks(c: Context, table: Table) -> Iterator[Block]:
    unnamed = replace(table, schema=replace(table.schema, identifier=None))
    return table_blocks(c, unnamed, pages=inf)


def given_tree_blocks(c: Context, contents: Mapping[int, str]) -> Iterator[Block]:
    """Only what the teacher wrote: the tests, the leaves' answers, and their `contents`."""
    tree = c.trace.grown
    if not c.settings.regression:
        none, answers = np.zeros(len(tree), np.intp), np.eye(len(tree.schema.classes))
        tree = replace(
            tree,
            totals=replace(tree.totals, value=0 * tree.totals.value),
            given=Given(answers[tree.predicted], none, none + NO_BRANCH),
        )
    root = replace(c.trace, grown=tree, final=tree).root
    kind = "bare" if not contents else "numbers" if c.settings.regression else "counts"
    yield c.say(f"exam.given.{kind}", "lead", target=Strong(tree.schema.target.name))
    yield from c.tree(c.drawn(root, remarks=contents, compact=True), "", _TREE_PARTS)


def _logarithms(tally: Tally) -> set[int]:
    """The whole numbers whose logarithms give its entropy. A pure set needs none."""
    counts = [count for count in tally.counts if count]
    if len(counts) < 2:
        return set()
    if all(count.denominator == 1 for count in counts):
        return {*map(int, counts), int(tally.weight)}
    return {part for count in counts for part in (count / tally.weight).as_integer_ratio()}


def logarithms_at(node: Node, *parts: Tally) -> set[int]:
    """Those that the impurity of the node, and of these parts of it, needs."""
    if MEASURES[node.tree.settings.criterion] is not ENTROPY:
        return set()
    return set().union(*map(_logarithms, (node.tally, *parts)))


def logarithms_for(tests: Iterable[Scored]) -> set[int]:
    needed: set[int] = set()
    for test in tests:
        ratio = test.node.tree.settings.criterion == "gain-ratio"
        needed |= logarithms_at(test.node, test.known, *test.branches, *[test.outcomes] * ratio)
        needed.add(test.thresholds_tried)
    return needed


def logarithm_blocks(c: Context, numbers: Iterable[int]) -> Iterator[Block]:
    """Of whole numbers, in rising order: a list of fractions would spell out the nodes' counts.

    The further decimal keeps a difference of two as good as the figures that are asked for.
    """
    listed = sorted(n for n in numbers if n > 1)
    if not listed:
        return
    a, b, n = map(Symbol, "abn")
    yield c.say("exam.logarithms", "lead", rule=equate(Log2(a / b), Log2(a) - Log2(b)))
    across = -(-len(listed) // -(-len(listed) // _ACROSS))
    for start in range(0, len(listed), across):
        part = listed[start : start + across]
        values: list[Text] = [rounded(Log2(literal(k)), c.decimals + 1) for k in part]
        yield Grid((n, *map(str, part)), (Row((Log2(n), *values)),), "l" + "c" * len(part))
