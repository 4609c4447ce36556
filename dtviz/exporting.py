"""`dtviz.rules`: the final tree in words, or as a program."""

from typing import Any

from dtviz import reporting
from dtviz.errors import DtvizError, suggest
from dtviz.export.python import python
from dtviz.export.sql import sql
from dtviz.progress import notify
from dtviz.trace.argument import check_trace
from dtviz.trace.trace import Trace

_PROGRAMS = {"sql": sql, "python": python}
_TIDIED = ("merged", "mark", "words")
"""The notes of a table whose cells were not read just as they stand."""


def rules(trace: Trace, format: str = "text", **options: Any) -> str:
    """IF-THEN rules ("text"), a SQL expression ("sql") or a function `predict` ("python").

    Text has the options `rules="nested"`, `lang` and `decimals`.
    """
    check_trace(trace)
    if format == "text":
        return reporting.rules(trace, **options)
    if format not in _PROGRAMS:
        raise DtvizError(f'--format cannot be "{format}". {suggest(format, ["text", *_PROGRAMS])}')
    if given := [name for name, value in options.items() if value is not None]:
        raise DtvizError(
            f"--{given[0]} is for rules in words: leave it out with --format {format}."
        )
    if trace.schema.missing or any(note.key in _TIDIED for note in trace.notes):
        notify(
            "dtviz tidied spellings or marks for missing values in this table, and the program "
            "does not. Give it one spelling for each category, and empty cells for missing values."
        )
    return _PROGRAMS[format](trace)
