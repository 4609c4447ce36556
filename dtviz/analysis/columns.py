"""A column that groups or dates the rows. The tree need not know it."""

from dataclasses import dataclass, replace

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.errors import DtvizError
from dtviz.table.grid import Grid
from dtviz.table.kinds import choose_scale
from dtviz.table.matching import encode
from dtviz.table.measures import measure
from dtviz.table.model import Attribute, Kind, Table
from dtviz.table.options import ReadOptions
from dtviz.table.sample import Sample, labelled_rows, stack
from dtviz.table.sources import Source, opened
from dtviz.table.spelling import find_name, match_name
from dtviz.table.training import prepare


@dataclass(frozen=True)
class Column:
    attribute: Attribute
    values: Floats
    """One per line of the table, coded as in `Table.x`."""

    @property
    def clusters(self) -> Ints:
        """Equal values share a number, whatever the order of the rows. A gap stands alone."""
        keys = self.values.copy()
        if self.attribute.categorical:
            known = keys >= 0
            ranks = np.argsort(np.argsort(np.array(self.attribute.values)))
            keys[known], keys[~known] = ranks[keys[known].astype(np.intp)], np.nan
        return np.unique(keys, return_inverse=True, equal_nan=False)[1]


def find_column(name: str, table: Table, source: "Source | None", options: ReadOptions) -> Column:
    """From the table if it has the column, or else from the source that it was read from."""
    schema = table.schema
    attributes = {attribute.name: attribute for attribute in (*schema.attributes, schema.target)}
    if found := match_name(name, attributes):
        return Column(attributes[found], [*table.x, table.y][list(attributes).index(found)])
    if schema.identifier and table.labels and match_name(name, [schema.identifier]):
        names, codes = np.unique(np.array(table.labels), return_inverse=True)
        return Column(
            Attribute(schema.identifier, Kind.NOMINAL, tuple(names.tolist())), codes.astype(float)
        )
    if source is None:
        raise DtvizError(
            f'The tree has no attribute "{name}". To take the column from the table that the tree '
            "was fitted on, give that table: as DATA, or in Python as data=..."
        )
    return _read(name, table, source, options)


def _read(name: str, table: Table, source: Source, options: ReadOptions) -> Column:
    target = table.schema.target
    with opened(source, options) as grid:
        name = find_name(name, list(grid.columns))
        if not options.counts and not match_name(target.name, list(grid.columns)):
            raise DtvizError(
                f'The table with "{name}" needs the target too, to match its rows to the tree\'s. '
                f'Add the column "{target.name}".'
            )
        grid, options, _ = prepare(grid, replace(options, target=target.name, ignore=()))
        grid = _in_order_of(table, labelled_rows(grid, options.target or target.name, options))
        target = replace(target, name=options.target or target.name)
        if not np.array_equal(stack([encode(grid, target, options)], len(grid))[0], table.y):
            raise DtvizError(
                f'These are not the rows of the tree in their order, so "{name}" cannot be '
                "matched to them. Give the table that the tree was fitted on."
            )
        column = grid.columns[name]
        if scale := choose_scale(column, options):
            return Column(Attribute(name, scale.kind), measure(column, scale, grid, options)[0])
        texts = column.spelt()
        names = tuple(map(str, texts.texts))
        return Column(
            Attribute(name, Kind.NOMINAL, names), np.where(texts.blank, np.nan, texts.codes)
        )


def _in_order_of(table: Table, sample: Sample) -> Grid:
    """Setting rows aside for pruning reorders them, but they keep their labels."""
    size = len(sample.grid)
    labels = sample.labels(table.schema.identifier) or map(str, range(1, size + 1))
    places = {label: place for place, label in enumerate(labels)}
    if not table.labels or len(places) < size or not places.keys() >= set(table.labels):
        return sample.grid
    return sample.grid.take(np.array([places[label] for label in table.labels]))
