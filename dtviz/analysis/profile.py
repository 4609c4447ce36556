"""The training table in figures that single out no row."""

from dataclasses import dataclass
from hashlib import sha256

import numpy as np

from dtviz.analysis.intervals import Units
from dtviz.arrays import Array, Floats
from dtviz.table.model import Attribute, Table

_LEAST_MODE, _TYPICAL_SHARE = 3, 0.02
"""A value that fewer rows share is not named: it is not typical, and may be someone's name."""


@dataclass(frozen=True)
class ColumnProfile:
    attribute: Attribute
    missing: int
    distinct: int
    quartiles: tuple[float, ...] = ()
    mode: tuple[str, float] | None = None
    """The most frequent category, and its share of the rows."""


@dataclass(frozen=True)
class Profile:
    rows: int
    attributes: list[ColumnProfile]
    target: ColumnProfile
    classes: list[int]
    incomplete: int
    """Rows that lack some value."""
    duplicates: int
    """Lines that repeat an earlier one, target included."""
    contradictory: int
    """Rows whose attributes are those of a row with another target."""


def profile(table: Table) -> Profile:
    schema, sizes = table.schema, Units.of(table).sizes
    _, pattern = np.unique(row_keys(table.x), return_inverse=True)
    _, firsts = np.unique(row_keys(np.vstack([pattern, table.y])), return_index=True)
    disputed = np.bincount(pattern[firsts]) > 1
    return Profile(
        round(sizes.sum()),
        [
            _column(own, values, sizes)
            for own, values in zip(schema.attributes, table.x, strict=True)
        ],
        _column(schema.target, table.y, sizes),
        [round(sizes[table.y == code].sum()) for code in range(len(schema.classes))],
        round(sizes[np.isnan(table.x).any(axis=0)].sum()),
        len(table) - len(firsts),
        round(sizes[disputed[pattern]].sum()),
    )


def row_keys(x: Floats) -> Array:
    """Each row as one value that can be sorted and compared. Gaps equal each other."""
    cells = np.vstack([np.zeros(x.shape[1]), np.where(np.isnan(x), np.inf, x + 0.0)])
    return np.ascontiguousarray(cells.T).view(f"V{8 * len(cells)}").ravel()


def repeated_rows(test: Table, training: Table) -> int:
    """The lines of the test table that the training table has too."""
    own, known = (row_keys(np.vstack([table.x, table.y])) for table in (test, training))
    return int(np.isin(own, known).sum())


def digest(table: Table) -> str:
    """SHA-256 of the table as it was read: names, categories, values, counts and weights."""
    columns = (*table.schema.attributes, table.schema.target)
    state = sha256(ascii([(own.name, own.values) for own in columns]).encode())
    for values in (table.x, table.y, table.counts, table.weights):
        if values is not None:
            state.update(np.where(np.isnan(values), np.inf, values).astype("<f8").tobytes())
    return state.hexdigest()


def _column(attribute: Attribute, values: Floats, sizes: Floats) -> ColumnProfile:
    known = ~np.isnan(values)
    levels, code = np.unique(values[known], return_inverse=True)
    counts, missing = np.bincount(code, sizes[known]).astype(float), round(sizes[~known].sum())
    if len(levels) and not attribute.categorical:
        quartiles = Units(counts, counts).quantiles(levels, [0.25, 0.5, 0.75])
        return ColumnProfile(attribute, missing, len(levels), tuple(quartiles))
    mode = None
    if counts.max(initial=0) >= max(_LEAST_MODE, _TYPICAL_SHARE * sizes.sum()):
        mode = attribute.values[int(levels[counts.argmax()])], float(counts.max() / sizes.sum())
    return ColumnProfile(attribute, missing, len(levels), mode=mode)
