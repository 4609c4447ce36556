"""Show how a file is read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from dtviz.arrays import Floats
from dtviz.table.grid import Grid
from dtviz.table.model import Attribute, Kind
from dtviz.table.notes import notice
from dtviz.table.options import ReadOptions
from dtviz.table.roles import NoTarget
from dtviz.table.sample import Sample, stack
from dtviz.table.sources import Source, name_of, opened
from dtviz.table.training import prepare, training_table, type_columns, usable
from dtviz.wording.language import Language

_SHOWN = 6
_HEADINGS = ("Column", "Role", "Type", "Missing", "Values")


Lines: TypeAlias = dict[str, Sequence[str]]


def describe(source: Source, options: ReadOptions) -> str:
    """Each column's role, type and values, then every assumption. It needs no target."""
    with opened(source, options) as grid:
        try:
            table = training_table(replace(grid, notes=list(grid.notes)), options)
            schema, remarks = table.schema, list(map(notice, table.notes))
            size = len(table) if table.counts is None else int(table.counts.sum())
            lines = _lines(schema.attributes, table.x, schema.identifier)
            lines[schema.target.name] = ("target", *_summary(schema.target, table.y))
        except NoTarget as error:
            size, lines = len(grid), _without_target(grid, options)
            remarks = [*map(notice, grid.notes), str(error)]
    unused = ("not used", "", "", "")
    rows = [(name, *lines.get(name, unused)) for name in dict.fromkeys([*grid.columns, *lines])]
    shape = f"{size:,} row{'s' * (size != 1)}, {len(grid.columns)} columns"
    parts = [[f"{name_of(source) or 'Table'}: {shape}"], _aligned([_HEADINGS, *rows]), remarks]
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _without_target(grid: Grid, options: ReadOptions) -> Lines:
    grid, options, _ = prepare(grid, options)
    typed, identifier = type_columns(Sample(grid), usable(grid, options), options)
    return _lines(list(typed), stack(list(typed.values()), len(grid)), identifier)


def _lines(attributes: Sequence[Attribute], x: Floats, identifier: str | None) -> Lines:
    lines: Lines = {} if identifier is None else {identifier: ("row label", "", "", "")}
    for attribute, values in zip(attributes, x, strict=True):
        lines[attribute.name] = ("attribute", *_summary(attribute, values))
    return lines


def _summary(attribute: Attribute, values: Floats) -> tuple[str, str, str]:
    known = values[~np.isnan(values)]
    if attribute.categorical:
        joint = " < " if attribute.kind is Kind.ORDINAL else ", "
        shown = joint.join(attribute.values[:_SHOWN])
        shown += f"{joint}… ({len(attribute.values):,} in all)" * (len(attribute.values) > _SHOWN)
    else:
        show = Language("en").date if attribute.kind is Kind.DATE else "{:.10g}".format
        shown = f"{show(known.min())} to {show(known.max())}" if known.size else ""
    return attribute.kind, f"{len(values) - len(known):,}", shown


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
