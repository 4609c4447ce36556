"""Type the cells of a training table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtviz.errors import DtvizError
from dtviz.table.categories import categories_of, codes_of
from dtviz.table.counts import folds_of
from dtviz.table.gaps import blank_gaps, gap_marks
from dtviz.table.grid import Column, Grid, Texts
from dtviz.table.kinds import (
    are_classes,
    choose_scale,
    is_padded,
    note_small_codes,
    told_categorical,
)
from dtviz.table.limits import Limit
from dtviz.table.matching import encode
from dtviz.table.measures import measure
from dtviz.table.model import Attribute, Kind, Schema, Table
from dtviz.table.notation import DATES, NUMBERS
from dtviz.table.options import ReadOptions
from dtviz.table.roles import (
    bookkeeping,
    choose_target,
    is_count,
    number_role,
    resolve_names,
    text_role,
)
from dtviz.table.sample import Cells, Sample, labelled_rows, stack

_CLASS = "Class"


def training_table(grid: Grid, options: ReadOptions) -> Table:
    grid, options, marks = prepare(grid, options)
    names = usable(grid, options)
    target = _target_name(grid, names, options)
    sample = labelled_rows(grid, target, options)
    target_attribute, y = _type_target(sample, target, options)
    typed, identifier = type_columns(sample, [name for name in names if name != target], options)
    ignored = tuple(name for name in grid.columns if name in options.ignore)
    schema = Schema(tuple(typed), target_attribute, identifier, tuple(sorted(marks)), ignored)
    unlabelled = None
    if sample.unlabelled:
        # These rows teach nothing, so what is odd in them is no news.
        rest = replace(sample.unlabelled, notes=[])
        cells = [encode(rest, item, options) for item in schema.attributes]
        unlabelled = stack(cells, len(rest))
    return Table(
        schema,
        stack(list(typed.values()), len(sample.grid)),
        stack([y], len(sample.grid))[0],
        counts=sample.counts,
        weights=sample.weights,
        folds=folds_of(sample.grid, options.fold_column) if options.fold_column else None,
        labels=sample.labels(identifier),
        notes=tuple(grid.notes),
        unlabelled=unlabelled,
    )


def prepare(grid: Grid, options: ReadOptions) -> tuple[Grid, ReadOptions, frozenset[str]]:
    """The grid with its gaps blank, the options in its spelling, and its marks for gaps."""
    if not len(grid):
        raise DtvizError("There are column names, but no rows below them.")
    if len(grid.columns) < 2:
        raise DtvizError(
            "There is only one column, and a tree needs a target and an attribute. If the cells "
            "are not separated by commas, semicolons, tabs or bars, give --separator."
        )
    options = resolve_names(options, list(grid.columns))
    marks = gap_marks(grid, options.missing)
    guessed = marks.difference(options.missing)
    spared = {
        name: guessed if name in options.keep_exact or _is_declared(column) else frozenset()
        for name, column in grid.columns.items()
        if name not in options.ignore
    }
    return blank_gaps(grid, marks, spared), options, marks


def _is_declared(column: Column) -> bool:
    return isinstance(column, Texts) and column.declared is not None


def usable(grid: Grid, options: ReadOptions) -> list[str]:
    taken = {*options.ignore, *bookkeeping(options)}
    return [name for name in grid.columns if name not in taken]


def _target_name(grid: Grid, names: Sequence[str], options: ReadOptions) -> str:
    if options.target or len(options.counts) > 1:
        return options.target or _CLASS
    if not names:
        raise DtvizError("No column is left to predict. Check --ignore.")
    target = choose_target(grid, names)
    grid.note("target", column=target)
    return target


def _type_target(sample: Sample, name: str, options: ReadOptions) -> tuple[Attribute, Cells]:
    grid, column, task = sample.grid, sample.grid.columns[name], options.task
    if task == "auto" and name in options.numeric:
        task = "regression"
    scale = None if task == "classification" else choose_scale(column, options)
    if task == "regression" and scale is not NUMBERS:
        if told_categorical(name, options) or not column.spelt().readable(NUMBERS).any():
            raise DtvizError(
                f'Regression needs a target of numbers, but "{name}" holds categories. '
                "Check --target, --task and --criterion."
            )
        scale = NUMBERS
    if scale is NUMBERS:
        values, notation = measure(column, scale, grid, options)
        if task == "regression" or not are_classes(values, sample.size):
            if task == "auto":
                grid.note("regression", column=name)
            if np.isnan(values).any():
                place = grid.place(int(np.isnan(values).argmax()), name)
                raise DtvizError(f"{place}: this is no number. Correct it, or give --missing.")
            return Attribute(name, Kind.NUMERIC, notation=notation), (values, None)
        grid.note("classes", column=name)
    return _type_categories(column.spelt(), Limit.CLASSES, grid, options)


def _type_categories(
    column: Texts, limit: Limit, grid: Grid, options: ReadOptions
) -> tuple[Attribute, Cells]:
    limit.check(column.filled.sum(), f'Column "{column.name}"')
    attribute = categories_of(column, grid, options)
    return attribute, (codes_of(column, attribute), column.codes)


def type_columns(
    sample: Sample, names: Sequence[str], options: ReadOptions
) -> tuple[dict[Attribute, Cells], str | None]:
    """The attributes among the named columns, and the column that labels the rows."""
    grid, typed, identifier = sample.grid, {}, None
    for name in names:
        result = _type_column(sample, name, options, first=name == names[0])
        if not isinstance(result, str):
            typed[result[0]] = result[1]
        elif result == "identifier" and identifier is None:
            identifier = name
            grid.note(result, column=name)
        else:
            grid.note("further_identifier" if result == "identifier" else result, column=name)
    return typed, identifier


def _type_column(
    sample: Sample, name: str, options: ReadOptions, *, first: bool
) -> tuple[Attribute, Cells] | str:
    """The typed column, or the key of the note that says why it is set aside."""
    grid, column = sample.grid, sample.grid.columns[name]
    wanted = name in options.use or name in options.numeric or told_categorical(name, options)
    if not wanted and name == grid.index:
        return "identifier"
    if not wanted and not _is_declared(column) and column.blank.all():
        return "empty"
    scale = choose_scale(column, options)
    if scale is None:
        column = column.spelt()
        if not wanted and (role := text_role(column, sample.size, first=first)):
            return role
        if not wanted and not column.declared and is_padded(column):
            grid.note("padded", column=name)
        return _type_categories(column, Limit.CATEGORIES, grid, options)
    values, notation = measure(column, scale, grid, options)
    if scale is not DATES:
        if not wanted and (role := number_role(name, values)):
            return role
        if is_count(name) and not wanted and not options.counts:
            grid.note("maybe_counts", column=name)
        else:
            note_small_codes(name, values, grid, options)
    return Attribute(name, scale.kind, notation=notation), (values, None)
