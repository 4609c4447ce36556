"""The text of the exercise, its table, and how that table was read."""

from collections.abc import Sequence

from dtviz.explain import sets
from dtviz.explain.blocks import Block, Item, Items, Section, Strong, Text
from dtviz.explain.context import Context
from dtviz.explain.data import table_blocks
from dtviz.explain.extent import PAGE, fitting
from dtviz.explain.node import some
from dtviz.explain.writer import joined


def exercise_section(c: Context, questions: Sequence[Text]) -> Section:
    schema, everyone = c.trace.schema, c.trace.everyone.tally
    names = [attribute.name for attribute in schema.attributes]
    facts: dict[str, Text | int] = {
        "rows": sets.size_text(c, everyone),
        "attributes": c.text("exercise.attributes", count=len(names), names=some(c, names, 14)),
        "target": Strong(schema.target.name),
    }
    if schema.regression:
        opening = c.say("exercise.numbers", **facts)
    else:
        opening = c.say("exercise.classes", counts=sets.class_counts(c, everyone), **facts)
    blocks = [
        opening,
        Items(tuple(map(Item, questions)), "number"),
        *_notes(c),
        *table_blocks(c, c.trace.sample.table),
    ]
    return Section(c.text("exercise.title"), tuple(blocks), "exercise")


def _notes(c: Context) -> list[Block]:
    """Before the table, so that they are on the first page."""
    notes = [Item(c.text(f"notes.{note.key}", **note.facts)) for note in c.trace.notes]
    kept = tuple(fitting(notes, PAGE / 2))
    if not notes:
        return []
    if len(kept) < len(notes):
        kept += (Item(c.text("exercise.more_notes", count=len(notes) - len(kept))),)
    return [c.say("exercise.notes", "note", notes=joined([item.text for item in kept]))]
