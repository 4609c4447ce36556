"""One node worked: its rows, its impurity, its attributes, the choice and its children."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from dtviz.analysis.alternatives import NOTHING_STOPS_THE_ROOT
from dtviz.explain import sets
from dtviz.explain.attribute import attribute_section
from dtviz.explain.blocks import (
    Block,
    Formula,
    Item,
    Items,
    Paragraph,
    Picture,
    Section,
    Strong,
    Text,
)
from dtviz.explain.choice import choice_paragraph, compared, comparison_blocks
from dtviz.explain.context import Context
from dtviz.explain.detail import FULL, Detail
from dtviz.explain.extent import illustrated
from dtviz.explain.missing import missing_in_partition
from dtviz.explain.ranking import ranked, telling
from dtviz.explain.stopping import AFTER_COMPARISON, chi_square_blocks, leaf_text, variation
from dtviz.explain.writer import joined
from dtviz.figures.thresholds import ThresholdChart
from dtviz.formula.equation import decimals_to_tell
from dtviz.scoring.splits import Shape
from dtviz.trace.candidate import Candidate
from dtviz.trace.condition import merged
from dtviz.trace.node import Node
from dtviz.trace.tree import Tree
from dtviz.wording.conditions import condition_text

MOST_CHILDREN = 16
_MOST_CURVES = 6


def contested(tree: Tree) -> list[int]:
    """The nodes where tests were compared, by id. Every other node is a leaf at first sight."""
    return np.flatnonzero((tree.arity > 0) | np.isin(tree.stop, AFTER_COMPARISON)).tolist()


def node_section(c: Context, node: Node, detail: Detail = FULL, *after: Block) -> Section:
    c = enough_digits(c, node, detail)
    blocks = [*_rows(c, node, detail), *impurity_blocks(c, node)]
    if _is_contested(node):
        blocks += attribute_blocks(c, node, detail)
        decision = [*comparison_blocks(c, node, detail), *_decision(c, node, after)]
        if detail.figures:
            blocks.append(Section(c.text("node.choice"), tuple(decision)))
        else:
            blocks += decision
    else:
        blocks.append(Paragraph(leaf_text(c, node), "result"))
    place = condition_text(c.language, node.condition) if node.condition else c.text("node.root")
    return Section(c.text("node.title", id=node.id, place=place), tuple(blocks), f"node-{node.id}")


def enough_digits(c: Context, node: Node, detail: Detail) -> Context:
    """Near ties and small units take more decimals, throughout the node."""
    impurity = c.measure.value(node.tally)
    c = c.with_decimals(decimals_to_tell(impurity, [0 * impurity], c.decimals))
    best = node.best
    return telling(c, c.scored(node, best), compared(c, node, detail)) if best else c


def impurity_blocks(c: Context, node: Node) -> Iterator[Block]:
    tally = node.tally
    if c.settings.regression:
        yield Formula((sets.mean_of(c, tally),))
    yield sets.impurity_formula(c, tally, c.impurity(c.rows), sets.pattern_name(c, tally))
    if c.settings.min_variation is not None and tally.total and _is_contested(node):
        yield Formula((variation(c, node),))


def attribute_blocks(c: Context, node: Node, detail: Detail) -> Iterator[Block]:
    """The attributes' tests, with the curves of those that have thresholds."""
    tests = ranked(node)
    offered = list(dict.fromkeys(test.attribute for test in tests))
    worked = offered[: detail.attributes + node.forced]
    if len(worked) < len(offered) and detail.figures:
        yield c.say("node.only_best", count=len(worked), total=len(offered))
    yield from chosen_attributes(c, node, worked, detail)


def chosen_attributes(
    c: Context, node: Node, names: Collection[str], detail: Detail
) -> Iterator[Block]:
    """Several questions of an exam may meet the same root: an attribute is worked there once."""
    tests = [test for test in node.bests() if test.attribute in names]
    by_name = {t.attribute: [own for own in tests if own.attribute == t.attribute] for t in tests}
    if not node.parent and detail is FULL:
        rules = replace(c.settings, **NOTHING_STOPS_THE_ROOT)
        labels = {
            name: repr((rules, name, [t.split for t in own])) for name, own in by_name.items()
        }
        if done := [name for name in by_name if labels[name] in c.shown]:
            yield c.say("exam.worked_above", count=len(done), names=some(c, done))
        by_name = {name: own for name, own in by_name.items() if name not in done}
        c.shown.update(labels.values())
    for own in by_name.values():
        yield attribute_section(c, node, own, detail)
    if detail.figures:
        yield from _curves(c, node, [test for test in ranked(node) if test.attribute in by_name])


def _curves(c: Context, node: Node, tests: Sequence[Candidate]) -> Iterator[Block]:
    cut = [t for t in tests if t.split.shape is Shape.THRESHOLD and t.leading and t.admissible]
    names = [t.attribute for t in cut[:_MOST_CURVES] if len(node.curve(t.attribute).gains) > 1]
    if names:
        chart = ThresholdChart(node, tuple(names), **c.look)
        caveat = [c.text("calculator.chart")] * c.calculator
        yield Picture(chart, joined([c.text("node.curves", id=node.id), *caveat]))


def some(c: Context, names: list[str], most: int = 8) -> Text:
    """A series of names that stays short."""
    if len(names) <= most + 1:
        return c.series(names)
    return c.series([*names[:most], c.text("node.more", count=len(names) - most)])


def _is_contested(node: Node) -> bool:
    return not node.is_leaf or node.stop in AFTER_COMPARISON


def _contents(c: Context, node: Node) -> Text:
    size = sets.size_text(c, node.tally)
    if c.settings.regression:
        return size
    return (size, " (", sets.class_counts(c, node.tally), ")")


def _rows(c: Context, node: Node, detail: Detail) -> Iterator[Block]:
    sentences = []
    if node.depth > 1:
        path = [condition_text(c.language, condition) for condition in merged(node.path)]
        sentences.append(c.text("node.path", path=c.series(path)))
    sentences.append(
        c.text(
            "node.holds" if node.parent else "node.holds_all",
            rows=c.rows,
            contents=_contents(c, node),
        )
    )
    if node.parent and len(node.members) <= 2 * sets.MOST_NAMED_ROWS:
        key = "node.rows_in_part" if node.members.fractions else "node.rows"
        sentences.append(c.text(key, names=sets.row_names(c, node.members)))
    offered = {test.attribute for test in node.bests()}
    idle = [a.name for a in c.trace.schema.attributes if a.name not in offered]
    if idle and offered and detail.figures:
        sentences.append(c.text("node.idle", count=len(idle), names=some(c, idle)))
    yield Paragraph(joined(sentences), "lead")


def _decision(c: Context, node: Node, pictures: Sequence[Block]) -> Iterator[Block]:
    yield from chi_square_blocks(c, node)
    if node.is_leaf:
        found = (choice_paragraph(c, node).text, " ") if node.best else ()
        yield Paragraph((*found, leaf_text(c, node)), "result")
        return
    assert node.chosen
    if spread := list(missing_in_partition(c, c.scored(node, node.chosen))):
        yield from (choice_paragraph(c, node), *spread)
        yield from illustrated(list(_children(c, node)), pictures)
    else:
        yield from illustrated([choice_paragraph(c, node), *_children(c, node)], pictures)


def _children(c: Context, node: Node) -> Iterator[Block]:
    assert node.chosen
    items = [Item(_child(c, child)) for child in node.children[:MOST_CHILDREN]]
    if len(node.children) > MOST_CHILDREN:
        items.append(Item(c.text("node.more_children", count=len(node.children) - MOST_CHILDREN)))
    yield Items(tuple(items))
    agree = len({child.prediction for child in node.children}) == 1
    if agree and all(child.is_leaf for child in node.children) and not c.settings.regression:
        gains = c.scored(node, node.chosen).useful and not node.forced
        key = "node.agree" if gains else "node.agree_without_gain"
        yield c.say(key, answer=sets.answer_of(c, node.children[0]))


def _child(c: Context, child: Node) -> Text:
    assert child.condition
    name = Strong(condition_text(c.language, child.condition))
    fate = c.text("node.open") if _is_contested(child) else leaf_text(c, child)
    if not child.weight:
        return c.text("node.empty_child", name=name, id=child.id, fate=fate)
    return c.text("node.child", name=name, id=child.id, contents=_contents(c, child), fate=fate)
