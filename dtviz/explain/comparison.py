"""The same table under another convention: the root by another criterion, and the other shape."""

from collections.abc import Sequence

from dtviz.analysis.alternatives import root_under, tree_with
from dtviz.analysis.training import squared_error, training_hits
from dtviz.explain.blocks import Beside, Block, Formula, Grid, Paragraph, Row, Section, Strong, Text
from dtviz.explain.choice import choice_paragraph, comparison_blocks
from dtviz.explain.context import Context
from dtviz.explain.detail import ABRIDGED, BRIEF, DETAILS, FULL
from dtviz.explain.extent import extent
from dtviz.explain.growth import least_extent
from dtviz.explain.node import attribute_blocks, enough_digits, impurity_blocks
from dtviz.explain.recap import definitions, ratio_theory
from dtviz.formula.expression import literal
from dtviz.trace.node import Node
from dtviz.trace.reasons import Verdict
from dtviz.trace.trace import Trace
from dtviz.wording.conditions import split_text

OTHER_CRITERION = {
    "entropy": "gini",
    "gain-ratio": "gini",
    "gini": "entropy",
    "error": "entropy",
    "mse": "sdr",
    "sdr": "mse",
}
_PAGES = 3


def other_root_section(c: Context, other: Context | None = None) -> Section:
    """Both roots must have a greedy choice. `other` is by default under the usual rival."""
    other = other or c.about(root_under(c.trace, OTHER_CRITERION[c.settings.criterion]))
    root, room = other.trace.node(0), c.room(_PAGES)
    details = [FULL, ABRIDGED, BRIEF] if c.trace.sample.table.exam_sized else [BRIEF]
    if c.options.detail != "auto":
        details = [DETAILS[c.options.detail]]
    for detail in details:
        if detail is not details[-1] and least_extent(root, detail, room) > room:
            continue
        draft = enough_digits(other.draft(), root, detail)
        blocks: list[Block] = [
            draft.say("comparison.lead", "lead", impurity=draft.term("the_name")),
            Formula(definitions(draft)[:1]),
            *ratio_theory(draft),
            *impurity_blocks(draft, root),
            *attribute_blocks(draft, root, detail),
        ]
        verdict = Paragraph(
            (choice_paragraph(draft, root, made=False).text, " ", _conclusion(c, root)), "result"
        )
        blocks.append(
            Section(c.text("node.choice"), (*comparison_blocks(draft, root, detail), verdict))
        )
        if extent(blocks) <= room:
            break
    c.shown.update(draft.shown)
    return Section(
        c.text("comparison.title", impurity=other.term("with")), tuple(blocks), "other-root"
    )


def _conclusion(c: Context, root: Node) -> Text:
    before, after = c.trace.node(0).best, root.best
    assert before and after
    tied = [test.split for test in root.bests() if test.verdict is Verdict.TIED]
    key = "same" if before.split == after.split else "tied" if before.split in tied else "different"
    tests: dict[str, Text] = {
        "before": split_text(c.language, before.split),
        "after": Strong(split_text(c.language, after.split)),
    }
    return c.text(
        f"comparison.{key}", criterion=c.text(f"measures.criterion.{c.settings.criterion}"), **tests
    )


def shapes_section(c: Context) -> Section:
    """The multiway tree beside the binary one."""
    trees = {shape: tree_with(c.trace, shape) for shape in ("multiway", "binary")}
    named = [(c.text(f"comparison.shapes.{shape}"), trace) for shape, trace in trees.items()]
    blocks = (c.say("comparison.shapes.lead", "lead"), *side_by_side(c, named))
    return Section(c.text("comparison.shapes.title"), blocks, "shapes")


def side_by_side(c: Context, trees: Sequence[tuple[Text, Trace]]) -> list[Block]:
    """Named trees: their sizes and their fit to the training rows, and then the trees."""
    pictures = [
        block for name, trace in trees for block in c.tree(c.drawn(trace.root, compact=True), name)
    ]
    keys = ("tree", "tests", "leaves", "depth", "error" if c.settings.regression else "accuracy")
    head = tuple(c.text(f"comparison.shapes.{key}") for key in keys)
    lines = tuple(Row((name, *_facts(c, trace))) for name, trace in trees)
    return [Grid(head, lines, "lrrrr", "shapes"), Beside(tuple(pictures))]


def _facts(c: Context, trace: Trace) -> list[Text]:
    summary = trace.summary
    sizes = map(str, (summary.nodes - summary.leaves, summary.leaves, summary.depth))
    if c.settings.regression:
        return [*sizes, c.number(squared_error(trace))]
    hits, rows = training_hits(trace)
    return [*sizes, c.equation(literal(hits) / rows)]
