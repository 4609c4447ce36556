"""Just the theory that this sheet uses."""

from collections.abc import Iterator

from dtviz.explain.blocks import Block, Formula, Item, Items, Section, Text
from dtviz.explain.context import SPLIT_INFO, Context
from dtviz.explain.conventions import conventions
from dtviz.explain.measures import CLASS, MEAN, SHARE, TARGET
from dtviz.explain.score import BRANCH, TEST, shows_gain, weighted_definition
from dtviz.formula.equation import Equation, equate
from dtviz.formula.expression import Bars, Log2, Over


def recap_section(c: Context) -> Section:
    kind = "number" if c.settings.regression else "class"
    steps = [c.text(f"recap.steps.{key}") for key in (f"stop_{kind}", _selection(c), "split")]
    blocks = [
        c.say(f"recap.tree_{kind}"),
        *impurity_theory(c),
        *gain_theory(c),
        *ratio_theory(c),
        c.say("recap.algorithm", "lead", name=algorithm_name(c)),
        Items(tuple(map(Item, steps)), "number"),
        c.say("recap.strengths"),
        Section(
            c.text("recap.conventions"), (Items(tuple(map(Item, conventions(c)))),), "conventions"
        ),
    ]
    return Section(c.text("recap.title"), tuple(blocks), "recap")


def algorithm_name(c: Context) -> Text:
    return c.text(f"measures.algorithm.{c.settings.algorithm}")


def definitions(c: Context) -> tuple[Equation, ...]:
    """The impurity, its weighted mean over the branches, and the gain."""
    before, after = c.impurity(c.rows), c.impurity.given(c.rows, TEST)
    return (
        equate(before, c.measure.definition(c.rows)),
        equate(after, weighted_definition(c, c.rows)),
        equate(c.gain(c.rows, TEST), before - after),
    )


def _selection(c: Context) -> str:
    if c.by_ratio:
        return "ratio" if c.settings.plain_ratio else "filtered_ratio"
    return "gain" if shows_gain(c) else "weighted"


def impurity_theory(c: Context) -> Iterator[Block]:
    rows = c.rows
    size = c.text("recap.weight" if c.weighted_rows else "recap.size")
    facts: dict[str, Text] = {
        "rows": rows,
        "bars": Bars(rows),
        "size": size,
        "theory": c.term("theory"),
    }
    if c.settings.regression:
        yield c.say("recap.symbols_number", "lead", y=TARGET, mean=MEAN, **facts)
    else:
        yield c.say("recap.symbols_class", "lead", share=SHARE, c=CLASS, **facts)
    yield Formula(definitions(c)[:1])


def gain_theory(c: Context) -> Iterator[Block]:
    rows, branch = c.rows, c.rows.sub(BRANCH)
    yield c.say(
        "recap.gain", "lead", test=TEST, rows=rows, branch=branch, v=BRANCH, theory=c.term("gain")
    )
    yield Formula(definitions(c)[1:])


def ratio_theory(c: Context) -> Iterator[Block]:
    rows, branch = c.rows, c.rows.sub(BRANCH)
    if c.by_ratio:
        share, info = Bars(branch) / Bars(rows), SPLIT_INFO(rows, TEST)
        yield c.say("recap.ratio", "lead")
        yield Formula(
            (
                equate(info, -Over(share * Log2(share), BRANCH)),
                equate(c.ratio(rows, TEST), c.gain(rows, TEST) / info),
            )
        )
