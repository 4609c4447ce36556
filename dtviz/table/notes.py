"""Tell the user on the terminal what was assumed in reading."""

from dtviz.progress import notify
from dtviz.table.model import Note, Table
from dtviz.wording.language import Language


def notice(note: Note) -> str:
    """One English line: the note's sentence, and how to overrule it."""
    english = Language("en")
    keys = [note.key, *[f"hints.{note.key}"] * (note.key in english.entry("notes.hints"))]
    return " ".join(english.text(f"notes.{key}", **note.facts) for key in keys)


def announce(table: Table) -> Table:
    for note in table.notes:
        notify(notice(note))
    return table
