"""The final tree, its rules, its fit to the training rows and the attributes never tested."""

from collections.abc import Iterator, Sequence
from itertools import tee

from dtviz.analysis.training import squared_error, training_hits
from dtviz.explain import sets
from dtviz.explain.blocks import Block, Item, Items, Section, Text
from dtviz.explain.context import Context
from dtviz.explain.extent import PAGE, fitting
from dtviz.explain.node import some
from dtviz.explain.rules import RULES
from dtviz.explain.stopping import errors_text
from dtviz.figures.layout import HALF_PAGE
from dtviz.formula.expression import Symbol, literal
from dtviz.trace.node import Node

_TREE_PAGES, _RULE_PAGES = 6, 2
_DEEPEST_INDENT = 10


def outcome_section(c: Context) -> Section:
    blocks = [
        *final_tree(c),
        Section(c.text("outcome.rules"), tuple(rule_blocks(c)), "rules"),
        Section(c.text("outcome.fit"), (*fit_blocks(c), *unused_attributes(c)), "fit"),
    ]
    return Section(c.text("outcome.title"), tuple(blocks), "tree")


def final_tree(c: Context) -> list[Block]:
    trace, summary = c.trace, c.trace.summary
    shape = c.text(
        "outcome.shape",
        count=summary.nodes - summary.leaves,
        leaves=c.text("outcome.leaves", count=summary.leaves),
        depth=summary.depth,
    )
    figure, pages = c.drawn(trace.root), int(c.room(_TREE_PAGES) / PAGE)
    parts = c.tree(figure, shape, 2)
    return c.tree(figure, shape, 2 * pages, HALF_PAGE) if parts[1:] else parts


def rule_blocks(c: Context) -> Iterator[Block]:
    def answer(leaf: Node) -> Text:
        if c.settings.regression:
            return sets.answer_of(c, leaf)
        return (sets.answer_of(c, leaf), " ", errors_text(c, leaf))

    style, summary = c.options.rules, c.trace.summary
    if summary.depth > _DEEPEST_INDENT:
        style = "flat"
    texts, depths = tee(RULES[style](c, c.trace.root, answer))
    kept = fitting((Item(text) for _, text in texts), c.room(_RULE_PAGES))
    lines = [(item, depth) for item, (depth, _) in zip(kept, depths, strict=False)]
    kind = "means" if c.settings.regression else "weights" if c.weighted_rows else "classes"
    yield c.say(f"outcome.rules_of_{kind}", "lead")
    if style == "flat":
        yield Items(tuple(item for item, _ in lines), "number")
    else:
        yield _nested(lines, 0)
    if len(lines) < (summary.leaves if style == "flat" else summary.nodes - 1):
        yield c.say("outcome.more_rules", "note", total=summary.leaves)


def _nested(lines: Sequence[tuple[Item, int]], depth: int) -> Items:
    starts = [k for k, (_, own) in enumerate(lines) if own == depth]
    items = [
        Item(
            lines[start][0].text,
            _nested(below, depth + 1) if (below := lines[start + 1 : end]) else None,
        )
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]
    return Items(tuple(items), "none")


def fit_blocks(c: Context) -> Iterator[Block]:
    if c.settings.regression:
        yield c.say(
            "outcome.squared_error",
            figure=c.equation(Symbol("MSE"), c.number(squared_error(c.trace))),
        )
        return
    hits, rows = training_hits(c.trace)
    figure = c.equation(Symbol(c.language.text("outcome.accuracy")), literal(hits) / rows)
    key = "outcome.all_right" if hits == rows else "outcome.some_wrong"
    yield c.say(key, count=rows - hits, total=rows, figure=figure)


def unused_attributes(c: Context) -> Iterator[Block]:
    tree = c.trace.final
    tested = set(tree.splits.column[tree.arity > 0].tolist())
    names = [a.name for column, a in enumerate(tree.schema.attributes) if column not in tested]
    if tree.schema.attributes:
        yield c.say("outcome.unused", count=len(names), names=some(c, names))
