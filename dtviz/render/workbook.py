"""The marking key of all variants, as an xlsx workbook."""

import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TypeAlias

from xlsxwriter import Workbook

from dtviz.explain.exam.answers import Answer, Choice
from dtviz.wording.language import Language

Entry: TypeAlias = tuple[str, int, Answer]
"""A variant's code, the number of a question, and one of its answers."""
_Cell: TypeAlias = str | float | None
_COLUMNS = ("variant", "question", "item", "answer", "low", "high", "also", "points")
_WIDEST = 60


def key_workbook(entries: Iterable[Entry], language: Language) -> bytes:
    """A line for each answer. A text is always written as a text, and so is never a formula."""
    head = [language.text(f"variants.key.{name}") for name in _COLUMNS]
    rows = [
        (code, number, answer.label, *_accepted(answer, language), answer.points)
        for code, number, answer in entries
    ]
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(1980, 1, 1)})  # the same key gives the same bytes
        sheet = book.add_worksheet(language.text("variants.key.title"))
        heading = book.add_format({"bold": True, "bottom": 1})
        body = book.add_format({"align": "left"})
        for row, cells in enumerate([head, *rows]):
            for column, cell in enumerate(cells):
                if cell is not None:
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    write(row, column, cell, body if row else heading)
        for column, cells in enumerate(zip(head, *rows, strict=True)):
            width = max(len(cell) for cell in cells if isinstance(cell, str))
            sheet.set_column(column, column, min(width + 4, _WIDEST))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(head) - 1)
    return output.getvalue()


def _accepted(answer: Answer, language: Language) -> Sequence[_Cell]:
    if isinstance(answer, Choice):
        return answer.accepted[0], None, None, "; ".join(answer.accepted[1:]) or None
    others = "; ".join(language.number(value, answer.decimals) for value in answer.alternatives)
    return answer.value, answer.low, answer.high, others or None
