"""New rows followed through the final tree."""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import isclose, isnan
from operator import mul

from dtviz.explain import sets
from dtviz.explain.blocks import (
    Block,
    Grid,
    Item,
    Items,
    Paragraph,
    Row,
    Section,
    Strong,
    Text,
)
from dtviz.explain.calculator import rounding_note
from dtviz.explain.context import Context
from dtviz.explain.data import cell_text
from dtviz.explain.extent import LINE_LENGTH, PAGE, extent, fitting, illustrated, length
from dtviz.explain.measures import MEAN
from dtviz.explain.node import some
from dtviz.formula.expression import Expr, Symbol, literal, total
from dtviz.table.model import Table
from dtviz.trace.node import Node
from dtviz.trace.trace import Journey
from dtviz.wording.conditions import condition_text, value_text

Instance = tuple[Table, int]

_MOST_LISTED = 6
_PAGES = 3
_MOST_ENDS = 8
_MOST_CLASSES = 6


def classify_section(c: Context, rows: Sequence[Instance]) -> Section:
    """The first rows step by step, and the answers for the others."""
    blocks: list[Block] = []
    for number, (table, row) in enumerate(rows, 1):
        section = instance_section(c, table, row, number)
        if blocks and c.options.detail != "full" and extent([*blocks, section]) > c.room(_PAGES):
            break
        blocks.append(section)
    if len(blocks) < len(rows):
        blocks.append(_others(c, rows, len(blocks)))
    key = "classify.title_number" if c.settings.regression else "classify.title"
    return Section(c.text(key), tuple(blocks), "classify")


def instance_list(c: Context, rows: Sequence[Instance]) -> Text:
    """For the text of the exercise: the rows themselves, if they take few lines."""
    listed = c.series([f"({instance_cells(c, *row)})" for row in rows[:_MOST_LISTED]])
    if len(rows) > _MOST_LISTED or length(listed) > 3 * LINE_LENGTH:
        return c.text("exercise.ask.listed_below", count=len(rows))
    return listed


def instance_cells(c: Context, table: Table, row: int) -> str:
    values = [cell_text(c, table, k, row) for k in range(len(table.schema.attributes))]
    return ("; " if any("," in value for value in values) else ", ").join(values)


def instance_section(c: Context, table: Table, row: int, number: int) -> Section:
    journey = c.trace.follow(table, row)
    steps = (Item(_step(c, journey, node, table, row)) for node in journey.nodes)
    items = list(fitting(steps, PAGE / 2))
    if len(items) < len(journey.nodes):
        items.append(Item(c.text("classify.more_steps", count=len(journey.nodes) - len(items))))
    figure = c.drawn(c.trace.root, path={node.id for node in journey.nodes}, compact=True)
    key = "classify.value" if c.settings.regression else "classify.class"
    blocks = [
        Paragraph((_values(c, table, row), "."), "lead"),
        Items(tuple(items), "number"),
        *_mixture(c, journey),
        c.say(key, "result", target=c.trace.schema.target.name, answer=_answer(c, journey)),
    ]
    title = c.text("classify.instance", number=number)
    shown = illustrated(blocks, c.tree(figure, ""))
    return Section(title, tuple(shown), f"instance-{number}", side_head=len(shown) == 1)


def _values(c: Context, table: Table, row: int) -> Text:
    attributes = table.schema.attributes
    return some(
        c, [f"{a.name} = {cell_text(c, table, k, row)}" for k, a in enumerate(attributes)], 20
    )


def _step(c: Context, journey: Journey, node: Node, table: Table, row: int) -> Text:
    answer = sets.answer_of(c, node)
    if node.split is None:
        key = "classify.leaf" if node.weight or c.trace.grown.drawn else "classify.empty_leaf"
        return c.text(key, id=node.id, answer=answer)
    attribute, column = node.split.attribute, node.split.column
    facts: dict[str, Text | int] = {
        "id": node.id,
        "name": attribute.name,
        "value": cell_text(c, table, column, row),
    }
    taken = [child for child in node.children if child in journey.nodes]
    if not taken:
        return c.text("classify.unseen", answer=answer, **facts)
    if len(taken) > 1:
        shares = [
            c.text("classify.share", share=c.equation(_share(c, child)), id=child.id)
            for child in taken[:_MOST_ENDS]
        ]
        return c.text(
            "classify.spread", shares=c.series(shares + ["…"] * (len(taken) > _MOST_ENDS)), **facts
        )
    condition = taken[0].condition
    assert condition
    facts |= {"next": taken[0].id, "branch": condition_text(c.language, condition)}
    if not isnan(table.x[column, row]):
        return c.text(
            "classify.equals" if len(condition.values or ()) == 1 else "classify.meets", **facts
        )
    if node.tree.fills is not None:
        fill = value_text(c.language, attribute, node.tree.fills[node.index, 0])
        return c.text("classify.filled", fill=fill, **facts)
    return c.text("classify.learned" if condition.missing else "classify.largest", **facts)


def _share(c: Context, child: Node) -> Expr:
    assert child.parent
    return c.amount(child.tally.weight) / c.amount(child.parent.tally.weight)


def _portion(c: Context, journey: Journey, end: Node) -> Expr:
    """The part of the row that ends here: the product of its shares at every fork."""
    shares = [
        _share(c, node)
        for node in end.lineage
        if node.parent and sum(child in journey.nodes for child in node.parent.children) > 1
    ]
    return shares[0] if len(shares) == 1 else c.number(reduce(mul, shares))


def mixed(c: Context, journey: Journey, k: int | None) -> Expr:
    """Class k's probability, or the mean, over the nodes where the row ends."""
    terms = []
    for end, _ in journey.ends:
        tally = next(node for node in reversed(end.lineage) if node.weight).tally
        own = (
            c.number(tally.mean)
            if k is None
            else c.amount(tally.counts[k]) / c.amount(tally.weight)
        )
        if k is not None and end.tree.given and end.tree.estimate[end.index].max() == 1:
            own = literal(int(end.tree.estimate[end.index, k]))  # The leaf's class was laid down.
        terms.append(_portion(c, journey, end) * own)
    return total(terms)


def _mixture(c: Context, journey: Journey) -> Iterator[Block]:
    if len(journey.ends) == 1:
        return
    worked, chances = len(journey.ends) <= _MOST_ENDS, journey.probabilities
    ends = some(c, [str(end.id) for end, _ in journey.ends])
    if isinstance(journey.prediction, float):
        yield c.say("classify.mixed_means", "lead", ends=ends)
        yield c.formula(MEAN, mixed(c, journey, None) if worked else c.number(journey.prediction))
        return
    yield c.say("classify.mixed", "lead", ends=ends)
    likeliest = sorted(chances, key=lambda name: -chances[name])[:_MOST_CLASSES]
    for k, name in enumerate(chances):
        if name in likeliest:
            yield c.formula(
                Symbol("P")(name), mixed(c, journey, k) if worked else c.number(chances[name])
            )
    if worked and c.calculator:
        figures = {
            name: (
                Symbol("P")(name),
                c.number(mixed(c, journey, k)).value,
                mixed(c.exactly, journey, k).value,
            )
            for k, name in enumerate(chances)
        }
        yield from rounding_note(c, figures[journey.prediction], list(figures.values()))
    if len(likeliest) > 1 and isclose(chances[likeliest[0]], chances[likeliest[1]]):
        yield c.say("classify.tie")


def _answer(c: Context, journey: Journey) -> Text:
    if isinstance(journey.prediction, str):
        return Strong(c.class_name(journey.prediction))
    if len(journey.ends) == 1:
        return sets.answer_of(c, journey.ends[0][0])
    return Strong(
        c.number(mixed(c, journey, None) if len(journey.ends) <= _MOST_ENDS else journey.prediction)
    )


def _others(c: Context, rows: Sequence[Instance], done: int) -> Section:
    def line(number: int) -> Row:
        table, row = rows[number]
        return Row(
            (str(number + 1), instance_cells(c, table, row), _answer(c, c.trace.follow(table, row)))
        )

    lines = tuple(fitting(map(line, range(done, len(rows))), c.room(1)))
    head = (c.text("classify.number"), c.text("classify.values"), c.trace.schema.target.name)
    blocks: list[Block] = [Grid(head, lines, "rll", "answers")]
    if left := len(rows) - done - len(lines):
        blocks.append(c.say("classify.unlisted", "note", count=left))
    return Section(c.text("classify.others"), tuple(blocks))
