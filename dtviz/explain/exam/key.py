"""The marking key's table: a line per answer, with what else is accepted."""

from collections.abc import Sequence

from dtviz.explain.blocks import Grid, Row, Strong, Text
from dtviz.explain.exam.answers import Answer, Choice
from dtviz.explain.writer import Writer, joined
from dtviz.formula.expression import literal

Entry = tuple[int, float, Sequence[Answer]]
"""A question's number, its points and its answers."""


def key_grid(w: Writer, entries: Sequence[Entry]) -> Grid:
    lines: list[Row] = []
    for number, points, answers in entries:
        for k, answer in enumerate(answers):
            start = ("", "") if k else (Strong(str(number)), w.language.number(points))
            value, also = _cells(w, answer)
            cells = (*start, answer.label, Strong(value), also)
            lines.append(Row(cells, "total" if lines and not k else "plain"))
    keys = ("question", "points", "result", "value", "accepted")
    return Grid(tuple(w.text(f"exam.key.{key}") for key in keys), tuple(lines), "cclll", "key")


def _cells(w: Writer, answer: Answer) -> tuple[Text, Text]:
    """The solution's answer, and what is accepted besides."""
    number, also = w.language.number, list[Text]()
    if isinstance(answer, Choice):
        value, *others = answer.accepted
    else:
        value, *others = (number(n, answer.decimals) for n in (answer.value, *answer.alternatives))
        if answer.tolerance:
            finer = max(answer.decimals, literal(answer.tolerance).decimals)
            low, high = number(answer.low, finer), number(answer.high, finer)
            span = w.text("exam.key.range", low=low, high=high)
            also.append(span if answer.value else f"± {high}")
    if others:
        also.append(w.text("exam.key.tied", others=w.series(others, "or")))
    return value, joined(also, "; ")
