"""Turn a column of numbers or dates into values, or say why that cannot be done."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from dtviz.arrays import Array, Bools
from dtviz.errors import DtvizError
from dtviz.table.grid import Column, Grid, Numbers, Texts
from dtviz.table.model import EXAM_ROWS
from dtviz.table.notation import CURRENCY, DATES, NUMBERS, UNIT, Scale
from dtviz.table.options import ReadOptions

_PROBES = 100


def scale_of(column: Texts) -> Scale | None:
    """The scale of a column that holds numbers or dates, perhaps with stray words among them."""
    probes = column.texts[:: 1 + len(column.texts) // _PROBES]
    for scale in (NUMBERS, DATES):
        if not np.isnan(list(map(scale.read, probes))).all() and _words_are_strays(column, scale):
            return scale
    return None


def _words_are_strays(column: Texts, scale: Scale) -> bool:
    """Otherwise they are categories, like "2", "4", "more", or codes, like "1601", "PC 175"."""
    figures = column.readable(scale)
    words = column.filled & ~figures
    if not words.any():
        return True
    figure_rows, word_rows = column.tally[figures].sum(), column.tally[words].sum()
    if word_rows <= 1:
        return bool(figure_rows > 1)
    if figures.sum() > 5 and (words.sum() <= 3 or word_rows <= figure_rows / 10):
        return True
    no_codes = scale is DATES or (column.readings(scale) % 1 > 0).any()
    return bool(no_codes and figure_rows > word_rows / 2 and figures.sum() > words.sum() // 2)


def measure(
    column: Column, scale: Scale, grid: Grid, options: ReadOptions, learnt: str = ""
) -> tuple[Array, str]:
    """The value in each row, and the notation that the column has, if it matters.

    `learnt` is the notation of the same column in the training table.
    """
    if isinstance(column, Numbers) and scale is column.scale:
        return column.values, column.notation
    column = column.spelt()
    _deal_with_words(column, scale, grid, options)
    if scale is NUMBERS:
        _refuse_mixed_units(column, grid)
    first, second = column.readings(scale).T
    doubtful = np.abs(first - second) > 0
    shown = list(_shown(column, scale))
    notation = shown[0] if len(shown) == 1 else ""
    if doubtful.any() and not notation:
        notation = _settle(column, doubtful, scale, grid, options, learnt)
    if notation == scale.notations[1]:
        first, second = second, first
    return np.where(np.isnan(first), second, first)[column.codes], notation


def _deal_with_words(column: Texts, scale: Scale, grid: Grid, options: ReadOptions) -> None:
    words = column.filled & ~column.readable(scale)
    if not words.any() or not column.tally[words].any():
        return
    row, word = column.first(words)
    if column.name not in options.numeric or not column.tally[~words].any():
        raise DtvizError(
            f'{grid.place(row, column.name)}: "{word}" is not a {scale.noun}. Correct it, or give '
            f'--missing "{word}" to read it as missing. If the column holds categories, build the '
            f'tree with --categorical "{column.name}".'
        )
    grid.note("words", column=column.name, count=int(column.tally[words].sum()))


def _refuse_mixed_units(column: Texts, grid: Grid) -> None:
    """A currency sign may be left out, but 5% and 0.05 cannot share a column."""
    counted = np.abs(column.rough(NUMBERS)) > 0
    texts = list(compress(column.texts, counted))
    if not UNIT.search("".join(texts)):
        return
    examples = {match[0] if (match := UNIT.search(text)) else "": text for text in texts}
    if CURRENCY.search("".join(examples)):
        examples.pop("", None)
    if len(examples) > 1:
        one, other, *_ = examples.values()
        row, _ = column.first(np.array(column.texts) == other)
        raise DtvizError(
            f'{grid.place(row, column.name)}: "{other}" is not in the same unit as "{one}". '
            f'Use one unit, or give --categorical "{column.name}".'
        )


def _shown(column: Column, scale: Scale) -> Iterator[str]:
    """The notations that some cell proves, by having no other reading."""
    if isinstance(column, Numbers):
        yield from {column.notation} & set(scale.notations)
    elif scale_of(column) is scale:
        first, second = ~np.isnan(column.readings(scale).T)
        yield from compress(scale.notations, [(first & ~second).any(), (second & ~first).any()])


def _settle(
    column: Texts, doubtful: Bools, scale: Scale, grid: Grid, options: ReadOptions, learnt: str
) -> str:
    """The notation of a column that does not prove one: the user's, or that of its table."""
    given = options.decimal_mark if scale is NUMBERS else options.date_order
    if given != "auto":
        return given
    if scale not in grid.shown:
        grid.shown[scale] = {n for other in grid.columns.values() for n in _shown(other, scale)}
    if len(shown := grid.shown[scale]) == 1:
        return min(shown)
    row, text = column.first(doubtful)
    if not shown and scale is DATES and learnt:
        return learnt
    if not shown and scale is NUMBERS:
        decimal = "point" if "." in text else "comma"
        if learnt in (decimal, grid.custom):
            return learnt
        if not learnt and decimal == grid.custom and not _look_grouped(column, doubtful):
            if len(grid) <= EXAM_ROWS:
                grid.note("decimals", column=column.name, value=text)
            return decimal
    one, other = scale.notations
    doubt = "thousands or decimals" if scale is NUMBERS else "the day or the month first"
    raise DtvizError(
        f'{grid.place(row, column.name)}: "{text}" may have {doubt}. '
        f"Give {scale.flag} {one} or {scale.flag} {other}."
    )


def _look_grouped(column: Texts, doubtful: Bools) -> bool:
    """As in 950 beside 1.200, or in 25.000 and 31.500."""
    hundreds = np.abs(column.readings(NUMBERS)[~doubtful, 0]) >= 100
    digits = (UNIT.sub("", text).strip() for text in compress(column.texts, doubtful))
    return bool(hundreds.any()) or all(text.endswith("00") for text in digits)
