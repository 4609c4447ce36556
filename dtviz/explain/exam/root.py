"""The working of the questions about the root."""

from collections.abc import Iterator, Sequence

from dtviz.explain import sets
from dtviz.explain.blocks import Block, Paragraph, Section, Strong, Text
from dtviz.explain.choice import choice_paragraph, comparison_blocks, merit
from dtviz.explain.context import Context
from dtviz.explain.detail import ABRIDGED, DETAILS, FULL, Detail
from dtviz.explain.node import attribute_blocks, chosen_attributes, enough_digits, impurity_blocks
from dtviz.explain.ranking import telling
from dtviz.explain.recap import gain_theory, impurity_theory, ratio_theory
from dtviz.explain.writer import joined
from dtviz.trace.candidate import Candidate
from dtviz.trace.node import Node
from dtviz.wording.conditions import split_text


def theory_once(c: Context, *, gain: bool = True) -> Iterator[Block]:
    """The definitions that no earlier question has given."""
    parts = {"impurity": impurity_theory}
    if gain:
        parts |= {"gain": gain_theory} | ({"ratio": ratio_theory} if c.by_ratio else {})
    for name, part in parts.items():
        if (label := f"theory of {name} for {c.measure.key}") not in c.shown:
            c.shown.add(label)
            yield from part(c)


def _detail(c: Context) -> Detail:
    return DETAILS.get(c.options.detail, FULL if c.small else ABRIDGED)


def _whole_table(c: Context, root: Node) -> Iterator[Block]:
    contents = sets.size_text(c, root.tally)
    if not c.settings.regression:
        contents = (contents, " (", sets.class_counts(c, root.tally), ")")
    yield c.say("exam.whole_table", "lead", rows=c.rows, contents=contents)
    yield from impurity_blocks(c, root)


def impurity_working(c: Context, root: Node) -> Iterator[Block]:
    c = enough_digits(c, root, FULL)
    yield from theory_once(c, gain=False)
    yield from _whole_table(c, root)
    figure = c.equation(c.impurity(c.rows), c.number(c.impurity_of(root.tally)))
    yield c.say("exam.impurity", "result", figure=figure)


def scores_working(c: Context, root: Node, names: Sequence[str]) -> Iterator[Block]:
    c = enough_digits(c, root, FULL)
    yield from theory_once(c)
    yield from _whole_table(c, root)
    yield from chosen_attributes(c, root, names, _detail(c))
    tests = [c.scored(root, t) for t in root.bests() if t.attribute in names and t.admissible]
    figures = [(split_text(c.language, t.candidate.split), ": ", merit(c, t)) for t in tests]
    yield Paragraph((joined(figures, "; "), "."), "result")


def root_working(c: Context, root: Node) -> Iterator[Block]:
    c, detail = enough_digits(c, root, FULL), _detail(c)
    yield from theory_once(c)
    yield from _whole_table(c, root)
    yield from attribute_blocks(c, root, detail)
    decision = (*comparison_blocks(c, root, detail), choice_paragraph(c, root))
    yield Section(c.text("node.choice"), decision)


def attribute_working(c: Context, root: Node, name: str) -> Iterator[Block]:
    c = enough_digits(c, root, FULL)
    yield from theory_once(c)
    yield from _whole_table(c, root)
    yield from chosen_attributes(c, root, [name], _detail(c))


def best_two_way(
    c: Context, root: Node, leaders: Sequence[Candidate], multiway: Candidate | None = None
) -> Block:
    """`leaders` are an attribute's best test with two branches, and those that tie with it."""
    c, (best, *tied) = enough_digits(c, root, FULL), leaders
    if multiway:
        c = telling(c, c.scored(root, best), [c.scored(root, multiway)])
    test, figure = Strong(split_text(c.language, best.split)), merit(c, c.scored(root, best))
    sentences = [c.text("exam.best_two_way", test=test, merit=figure)]
    if tied:
        names = c.series([split_text(c.language, test.split) for test in tied])
        sentences.append(c.text("exam.gain_tied" if c.by_gain_first else "exam.tied", tests=names))
    if multiway:
        sentences.append(c.text("exam.multiway", merit=merit(c, c.scored(root, multiway))))
        sentences += [c.text("exam.multiway_gains")] * (not c.by_ratio)
    return Paragraph(joined(sentences), "result")


def ratio_verdict(c: Context, by_gain: Node, by_ratio: Node, *, identifier: bool) -> Block:
    """With `identifier`, the first attribute names the rows."""
    plain, ratio = by_gain.best, by_ratio.best
    assert plain and ratio
    tests: dict[str, Text] = {
        "gain": Strong(split_text(c.language, plain.split)),
        "ratio": Strong(split_text(c.language, ratio.split)),
    }
    sentences = [c.text(f"exam.ratio.{'same' if plain.split == ratio.split else 'other'}", **tests)]
    if identifier:
        name = c.trace.schema.attributes[0].name
        sentences.append(c.text("exam.ratio.identifier", name=name))
        sentences.append(c.text(f"exam.ratio.{'caught' if ratio.split.column else 'uncaught'}"))
    return Paragraph(joined(sentences), "result")
