"""Part a table into folds: as given, or seeded, shuffled and stratified."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.errors import DtvizError
from dtviz.table.model import Attribute, Table


def fold_counts(table: Table, folds: int, seed: int) -> Iterator[Ints]:
    """For each fold, how many rows of each line it holds out."""
    counts = line_counts(table)
    if table.folds is not None:
        return (counts * (table.folds == fold) for fold in np.unique(table.folds))
    if counts.sum() < folds:
        raise DtvizError(f"{counts.sum()} rows cannot make {folds} folds.")
    order = _canonical_order(table)
    lines = np.random.default_rng(seed).permutation(np.repeat(order, counts[order]))
    # Dealing the rows out in order of their target gives each fold its share of every class.
    lines = lines[np.argsort(_comparable(table.schema.target, table.y)[lines], kind="stable")]
    return (np.bincount(lines[fold::folds], minlength=len(table)) for fold in range(folds))


def hold_out(table: Table, held: Ints) -> tuple[Table, Table]:
    """The rows that are left, and the held-out ones."""
    return part_of(table, line_counts(table) - held), part_of(table, held)


def part_of(table: Table, counts: Ints) -> Table:
    """So many rows of each line."""
    lines = np.flatnonzero(counts)
    taken = table.take(lines)
    return taken if table.counts is None else replace(taken, counts=counts[lines])


def line_counts(table: Table) -> Ints:
    return np.ones(len(table), dtype=np.intp) if table.counts is None else table.counts


def _canonical_order(table: Table) -> Ints:
    """The lines sorted by a hash of their content: their order in the file plays no part."""
    schema, digest = table.schema, np.zeros(len(table), dtype=np.uint64)
    columns = [*map(_comparable, schema.attributes, table.x), _comparable(schema.target, table.y)]
    for values in columns if table.weights is None else [*columns, table.weights]:
        digest ^= np.where(np.isnan(values), np.inf, values + 0.0).view(np.uint64)
        digest *= np.uint64(0x9E3779B97F4A7C15)
        digest ^= digest >> np.uint64(29)
    return np.argsort(digest, kind="stable")


def _comparable(attribute: Attribute, values: Floats) -> Floats:
    """Categories by alphabetical rank: their codes depend on which row came first."""
    if not attribute.categorical:
        return values
    ranks = np.append(np.argsort(np.argsort(np.array(attribute.values))), np.nan)
    return ranks[np.where(np.isnan(values), -1, values).astype(np.intp)]
