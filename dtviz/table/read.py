"""The reader's entry points: a training table, further rows, and rows typed by hand."""

import os
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtviz.errors import DtvizError
from dtviz.progress import report_progress
from dtviz.table.instances import instance_grid, looks_like_file
from dtviz.table.matching import matched_table
from dtviz.table.model import Schema, Table
from dtviz.table.options import ReadOptions
from dtviz.table.sources import Source, name_of, opened
from dtviz.table.training import training_table

_DEFAULTS = ReadOptions()


def read_table(source: Source, options: ReadOptions = _DEFAULTS) -> Table:
    """A table to learn from: a path, "-" for standard input, a bundled example or a DataFrame."""
    report_progress("Reading the table")
    with opened(source, options) as grid:
        table = replace(training_table(grid, options), source=name_of(source))
    if not hasattr(source, "dtypes"):
        return table
    from dtviz.table.frames import with_python_type

    target = with_python_type(table.schema.target, source)
    return replace(table, schema=replace(table.schema, target=target))


def read_rows(
    source: Source, schema: Schema, options: ReadOptions = _DEFAULTS, *, need_target: bool = False
) -> Table:
    """Rows to classify or, with `need_target`, to test on. A row may also come as a dict."""
    with opened(source, options) as grid:
        table = matched_table(grid, schema, options, need_target=need_target)
        return replace(table, source=name_of(source))


def read_instances(items: Sequence[str], schema: Schema, options: ReadOptions = _DEFAULTS) -> Table:
    """Each item is "Sunny,Cool", "Outlook=Sunny;Temperature=Cool" or a file's path."""
    tables = [_read_instance(item, schema, options) for item in items]
    labels: list[str] = []
    unseen: dict[tuple[int, int], str] = {}
    for table in tables:
        start = len(labels)
        unseen |= {(place, start + row): text for (place, row), text in table.unseen.items()}
        labels += table.labels or [str(start + row + 1) for row in range(len(table))]
    return Table(
        schema,
        np.hstack([np.empty((len(schema.attributes), 0)), *(table.x for table in tables)]),
        np.full(len(labels), np.nan),
        labels=labels if any(table.labels for table in tables) else None,
        unseen=unseen,
        notes=tuple(note for table in tables for note in table.notes),
    )


def _read_instance(item: str, schema: Schema, options: ReadOptions) -> Table:
    is_value = any(item in attribute.values for attribute in schema.attributes)
    if not is_value and (os.path.isfile(item) or looks_like_file(item)):  # noqa: PTH113
        return read_rows(item, schema, options)
    try:
        return matched_table(instance_grid(item, schema), schema, options, need_target=False)
    except DtvizError as error:
        raise DtvizError(f'Cannot classify "{item}". {error}') from error
