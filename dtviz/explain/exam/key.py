"""The marking key's table: the answers with what else is accepted, as fully as a page allows."""

from collections.abc import Iterator, Sequence
from math import ceil

from dtviz.explain.blocks import Grid, Row, Strong, Text
from dtviz.explain.exam.answers import Answer, Choice
from dtviz.explain.extent import length
from dtviz.explain.writer import Writer, joined
from dtviz.formula.expression import literal

Entry = tuple[int, float, Sequence[Answer]]
"""A question's number, its points and its answers."""

_FRAME, _PADDING, _LINE = 26, 2, 11
"""In pt: the table's head and margins, what each row adds to its lines, and one line."""
_WIDTH, _GAP = 122, 3
"""In characters: the table, and the space around a column."""


def key_grid(w: Writer, entries: Sequence[Entry], room: float) -> Grid:
    """The fullest form that fits `room`, in pt."""
    for grid in _forms(w, entries):
        if key_extent(grid) <= room:
            break
    return grid


def key_extent(grid: Grid) -> float:
    """Columns are as wide as their longest cells, and the widest give way first."""
    rows = [grid.head, *(row.cells for row in grid.rows)]
    widths = [max(map(length, column)) for column in zip(*rows, strict=True)]
    cap = max(widths)
    while sum(min(width, cap) + _GAP for width in widths) > _WIDTH:
        cap -= 1
    return _FRAME + sum(_PADDING + _LINE * ceil(max(map(length, row)) / cap) for row in rows[1:])


def _forms(w: Writer, entries: Sequence[Entry]) -> Iterator[Grid]:
    yield _line_per_answer(w, entries)
    for most in range(max(len(answers) for *_, answers in entries), 0, -1):
        yield _line_per_question(w, entries, most)


def _line_per_question(w: Writer, entries: Sequence[Entry], most: int) -> Grid:
    """Of more than `most` answers, the intermediate ones are the first to go."""
    lines: list[Row] = []
    for number, points, answers in entries:
        kept = sorted(sorted(range(len(answers)), key=lambda k: answers[k].revealing)[:most])
        results = [_run_in(w, answers[k]) for k in kept]
        if left := len(answers) - len(kept):
            results.append(w.text("exam.key.more", count=left))
        cells = (Strong(str(number)), w.language.number(points), joined(results, " · "))
        lines.append(Row(cells, "total" if lines else "plain"))
    return Grid(_head(w, "results"), tuple(lines), "ccl", "key")


def _run_in(w: Writer, answer: Answer) -> Text:
    value, also = _cells(w, answer)
    return (answer.label, ": ", Strong(value), *((" (", also, ")") if also else ()))


def _head(w: Writer, *keys: str) -> tuple[Text, ...]:
    return tuple(w.text(f"exam.key.{key}") for key in ("question", "points", *keys))


def _line_per_answer(w: Writer, entries: Sequence[Entry]) -> Grid:
    lines: list[Row] = []
    for number, points, answers in entries:
        for k, answer in enumerate(answers):
            start = ("", "") if k else (Strong(str(number)), w.language.number(points))
            value, also = _cells(w, answer)
            cells = (*start, answer.label, Strong(value), also)
            lines.append(Row(cells, "total" if lines and not k else "plain"))
    return Grid(_head(w, "result", "value", "accepted"), tuple(lines), "cclll", "key")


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
