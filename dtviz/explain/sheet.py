"""The solution sheet: its parts in order, within its pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dtviz.errors import DtvizError
from dtviz.explain.blocks import Block, Document, Text
from dtviz.explain.classify import Instance, classify_section, instance_list
from dtviz.explain.comparison import OTHER_CRITERION, other_root_section, shapes_section
from dtviz.explain.context import Context
from dtviz.explain.exercise import exercise_section
from dtviz.explain.extent import PAGE, extent
from dtviz.explain.growth import growth_section
from dtviz.explain.outcome import outcome_section
from dtviz.explain.pruning.section import pruning_section
from dtviz.explain.recap import algorithm_name, recap_section
from dtviz.explain.verification import verification_section
from dtviz.table.model import Table

MOST_PAGES = 25
"""Unless `detail` or `nodes` is chosen."""
PLANS = (22, 17, 12)
"""Pages to plan for, in turn. The first leaves room for page breaks and the error of `extent`."""
_LEAST_GROWTH = 6 * PAGE


def solution_sheet(c: Context, instances: Sequence[Table] = (), pages: int = PLANS[0]) -> Document:
    c, trace = c.in_target_units(), c.trace
    if trace.grown.drawn:
        raise DtvizError(
            "This tree was given, so there is no growth to work. Report on its exercise file."
        )
    rows = [(table, row) for table in instances for row in range(len(table))]
    for tight in (False, True):
        draft = replace(c.draft(), tight=tight)
        opening = [exercise_section(draft, list(_questions(c, rows))), recap_section(draft)]
        closing = list(_after_growth(draft, rows))
        if extent([*opening, *closing]) <= pages * PAGE - _LEAST_GROWTH:
            break
    c.shown.update(draft.shown)
    growth = growth_section(c, pages * PAGE - extent([*opening, *closing]))
    language = c.language
    source = (
        language.text("sheet.source", name=trace.source)
        if trace.source
        else language.text("sheet.frame")
    )
    fingerprint = language.text("sheet.fingerprint", code=trace.fingerprint)
    criterion = c.text(f"measures.criterion.{c.settings.criterion}")
    return Document(
        language,
        c.options.title or language.text("sheet.title", target=trace.schema.target.name),
        c.text(
            "sheet.subtitle",
            algorithm=algorithm_name(c),
            criterion=criterion,
            source=source,
            fingerprint=fingerprint,
        ),
        f"{source} · {fingerprint}",
        (*opening, growth, *closing),
    )


def _after_growth(c: Context, rows: Sequence[Instance]) -> Iterator[Block]:
    if c.trace.pruning or c.settings.collapse:
        yield pruning_section(c)
    yield outcome_section(c)
    if rows:
        yield classify_section(c, rows)
    if c.trace.node(0).best:
        yield other_root_section(c)
    if c.options.compare_splits:
        yield shapes_section(c)
    yield verification_section(c)


def _questions(c: Context, rows: Sequence[Instance]) -> Iterator[Text]:
    settings = c.settings
    kind = "number" if settings.regression else "class"
    criterion = c.text(f"measures.criterion.{settings.criterion}")
    yield c.text("exercise.ask.grow", algorithm=algorithm_name(c), criterion=criterion)
    if c.trace.pruning:
        yield c.text(f"exercise.ask.prune.{settings.prune}")
    yield c.text(f"exercise.ask.rules_{kind}")
    if rows:
        yield c.text(f"exercise.ask.classify_{kind}", count=len(rows), rows=instance_list(c, rows))
    if c.trace.node(0).best:
        yield c.text(
            "exercise.ask.other_root",
            impurity=c.text(f"measures.{OTHER_CRITERION[settings.criterion]}.with"),
        )
    if c.options.compare_splits:
        yield c.text("exercise.ask.shapes")
