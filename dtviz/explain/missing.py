"""Where the training rows go that lack the tested value."""

from collections.abc import Iterator

from dtviz.explain import sets
from dtviz.explain.blocks import Block, Grid, Row, Text
from dtviz.explain.context import Context
from dtviz.explain.scored import Scored
from dtviz.formula.expression import Bars, Symbol
from dtviz.scoring.splits import Shape
from dtviz.trace.exact import RowSet
from dtviz.wording.conditions import branch_text, value_text

_MOST_BRANCHES = 12


def missing_in_score(c: Context, scored: Scored) -> Iterator[Block]:
    split, partition = scored.candidate.split, scored.partition
    rows = partition.unknown + partition.placed
    if not len(rows) or split.shape is Shape.PRESENCE:
        return
    facts = {"name": split.attribute.name, "rows": _rows(c, rows)}
    if scored.incomplete:
        yield c.say("missing.fractional", "lead", known=c.known_rows, **facts)
    elif split.missing is not None:
        branch = branch_text(c.language, split.conditions[split.missing])
        yield c.say("missing.best_side", "lead", branch=branch, **facts)
    else:
        yield c.say(f"missing.{c.settings.missing_rule}", "lead", value=_fills(c, scored), **facts)


def missing_in_partition(c: Context, scored: Scored) -> Iterator[Block]:
    """The fraction of each such row that every branch of the chosen test gets."""
    if not scored.incomplete:
        return
    split, partition = scored.candidate.split, scored.partition
    yield c.say(
        "missing.spread", "lead", name=split.attribute.name, rows=_rows(c, partition.unknown)
    )
    known, unknown = c.amount(scored.known.weight), c.amount(partition.unknown.tally.weight)
    lines = []
    for condition, tally in zip(split.conditions, scored.branches, strict=True):
        if own := tally.weight:
            share = c.amount(own) / known
            weight = c.equation(c.amount(own) + share * unknown)
            lines.append(Row((branch_text(c.language, condition), c.equation(share), weight)))
    head = (split.attribute.name, c.text("missing.share"), Bars(c.rows.sub(Symbol("v"))))
    yield Grid(head, tuple(lines[:_MOST_BRANCHES]), "lll", "shares")
    if len(lines) > _MOST_BRANCHES:
        yield c.say("missing.likewise", "note")


def _rows(c: Context, rows: RowSet) -> Text:
    size = sets.size_text(c, rows.tally)
    if len(rows) > sets.MOST_NAMED_ROWS:
        return size
    return c.text("missing.rows", size=size, count=len(rows), names=sets.row_names(c, rows))


def _fills(c: Context, scored: Scored) -> Text:
    split = scored.candidate.split
    overall, *by_class = (
        value_text(c.language, split.attribute, fill) for fill in scored.node.fills(split.column)
    )
    if c.settings.missing_rule == "common":
        return overall
    lacking = scored.partition.placed.tally.counts
    return c.series(
        [
            c.text("missing.in_class", value=fill, name=c.class_name(name))
            for name, fill, count in zip(c.trace.schema.classes, by_class, lacking, strict=True)
            if count
        ]
    )
