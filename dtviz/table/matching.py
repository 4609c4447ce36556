"""Type further rows the way the training rows were typed."""

from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from dtviz.errors import DtvizError, suggest
from dtviz.table.categories import codes_of
from dtviz.table.gaps import MARKS, blank_gaps, gap_marks
from dtviz.table.grid import Grid, Texts
from dtviz.table.measures import measure
from dtviz.table.model import UNSEEN, Attribute, Schema, Table
from dtviz.table.notation import SCALES
from dtviz.table.options import ReadOptions
from dtviz.table.sample import Cells, Sample, labelled_rows, stack
from dtviz.table.spelling import match_name, quoted


def matched_table(grid: Grid, schema: Schema, options: ReadOptions, *, need_target: bool) -> Table:
    """Without `need_target` every row stays, and the target, counts and weights are not read."""
    grid, options = _in_training_names(grid, schema, options, need_target)
    wanted = [*schema.attributes, *[schema.target] * need_target]
    grid = _blank_gaps(
        grid, [item for item in wanted if item.name in grid.columns], schema, options
    )
    sample = labelled_rows(grid, schema.target.name, options) if need_target else Sample(grid)
    grid, size = sample.grid, len(sample.grid)
    cells = [encode(grid, item, options) for item in wanted]
    x = stack(cells[: len(schema.attributes)], size)
    unseen = {}
    for place, (attribute, (codes, rows)) in enumerate(zip(wanted, cells, strict=True)):
        if rows is not None and UNSEEN in codes:
            column = grid.columns[attribute.name].spelt()
            found = np.flatnonzero((codes == UNSEEN)[rows]).tolist()
            texts = [str(column.texts[code]) for code in rows[found].tolist()]
            _note_unseen(grid, attribute, texts)
            if attribute is not schema.target:
                unseen.update({(place, row): text for row, text in zip(found, texts, strict=True)})
    return Table(
        schema,
        x,
        stack(cells[-1:], size)[0] if need_target else np.full(size, np.nan),
        counts=sample.counts,
        weights=sample.weights,
        labels=sample.labels(schema.identifier),
        unseen=unseen,
        notes=tuple(grid.notes),
    )


def encode(grid: Grid, attribute: Attribute, options: ReadOptions) -> Cells:
    column = grid.columns[attribute.name]
    if attribute.categorical:
        return codes_of(column.spelt(), attribute), column.spelt().codes
    return measure(column, SCALES[attribute.kind], grid, options, attribute.notation)[0], None


def _in_training_names(
    grid: Grid, schema: Schema, options: ReadOptions, need_target: bool
) -> tuple[Grid, ReadOptions]:
    """The grid with its columns under their training names, and the options that apply."""
    counts = tuple(filter(None, (match_name(name, grid.columns) for name in options.counts)))
    counts = counts if counts and len(counts) == len(options.counts) else ()
    needed = [item.name for item in schema.attributes]
    options = replace(
        options,
        counts=counts,
        weight=options.weight and match_name(options.weight, grid.columns),
        numeric=tuple(filter(None, (match_name(name, needed) for name in options.numeric))),
    )
    needed += [schema.target.name] * (need_target and len(counts) < 2)
    columns = dict(grid.columns)
    free = sorted(set(columns).difference(needed))
    for name in [*needed, *filter(None, [schema.identifier])]:
        if name in columns:
            continue
        if found := match_name(name, free):
            free.remove(found)
            columns[name] = replace(columns.pop(found), name=name)
        elif name != schema.identifier:
            close = get_close_matches(name, free, n=1)
            hint = f'Is it "{close[0]}"?' if close else f"It has {quoted(list(grid.columns), 12)}."
            raise DtvizError(
                f'The tree needs a column "{name}", which this table lacks. {hint} '
                'Where a value is unknown, write "?".'
            )
    return replace(grid, columns=columns), options


def _blank_gaps(grid: Grid, wanted: list[Attribute], schema: Schema, options: ReadOptions) -> Grid:
    """A mark is no gap where the training table had it as a category."""
    marks = gap_marks(grid, [*schema.missing, *options.missing])
    grid = blank_gaps(grid, marks, {item.name: item.values for item in wanted})
    for attribute in wanted:
        # A single row has no numbers around its "NA" to show what it means.
        if not attribute.categorical and isinstance(column := grid.columns[attribute.name], Texts):
            grid.columns[attribute.name] = column.without(MARKS.intersection(column.texts))
    return grid


def _note_unseen(grid: Grid, attribute: Attribute, texts: list[str]) -> None:
    if distinct := list(dict.fromkeys(texts)):
        grid.note(
            "unseen",
            column=attribute.name,
            value=distinct[0],
            count=len(distinct),
            hint=suggest(distinct[0], attribute.values),
        )
