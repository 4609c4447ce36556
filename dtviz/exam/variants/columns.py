"""What each column of a variant may hold: from the teacher's table, or `[variants.columns]`."""

import csv
import io
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import cycle, islice
from typing import Any

import numpy as np

from dtviz.arrays import Floats
from dtviz.exam.exercise import Exercise
from dtviz.exam.keys import Place
from dtviz.exam.material import reading_of
from dtviz.table.delimited import read_text
from dtviz.table.kinds import told_categorical
from dtviz.table.model import Attribute, Schema, Table
from dtviz.table.spelling import clean, find_name
from dtviz.table.training import training_table

_MOST_STEPS = 10_000


@dataclass(frozen=True)
class Columns:
    schema: Schema
    attributes: tuple[tuple[float, ...], ...]
    """What a cell of each may hold, in ascending order: numbers, or the codes of categories."""
    target: tuple[float, ...]

    @property
    def names(self) -> list[str]:
        return [attribute.name for attribute in self.schema.attributes]

    @property
    def combinations(self) -> int:
        return math.prod(map(len, self.attributes))


def columns_of(exercise: Exercise, table: Table | None) -> Columns:
    """Beside a table, `[variants.columns]` can only give its numeric columns other numbers."""
    place = exercise.place / "variants" / "columns"
    written = place.table((exercise.variants or {}).get("columns", {}))
    cells = {clean(name): _cells(value, place / name) for name, value in written.items()}
    if table is None:
        ranges = [clean(name) for name, value in written.items() if isinstance(value, Mapping)]
        table = _specimen(exercise, cells, ranges, place)
    else:
        cells = _overrides(cells, table.schema, place)

    def possible(attribute: Attribute, values: Floats) -> tuple[float, ...]:
        if attribute.categorical:
            return tuple(map(float, range(len(attribute.values))))
        return tuple(sorted(map(float, cells.get(attribute.name) or _spanned(values))))

    schema = table.schema
    attributes = tuple(map(possible, schema.attributes, table.x))
    columns = Columns(schema, attributes, possible(schema.target, table.y))
    if len(columns.target) < 2 or columns.combinations < 2:
        raise place.error("Variants need a target and an attribute with two values or more.")
    return columns


def _cells(value: Any, place: Place) -> list[Any]:
    if isinstance(value, Mapping):
        return _range(place.table(value, ["min", "max", "step"]), place)
    listed = value if isinstance(value, list) else []
    texts = all(isinstance(item, str) for item in listed)
    if len(listed) < 2 or not (texts or all(map(_is_number, listed))):
        raise place.error(
            'Give two or more values, as in ["low", "high"] or [1, 2, 5], or a range, as in '
            "{ min = 18, max = 70, step = 2 }."
        )
    if len(set(listed)) < len(listed):
        raise place.error("A value is listed twice.")
    return listed


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e15


def _range(given: dict[str, Any], place: Place) -> list[Decimal]:
    given = {"min": None, "max": None, "step": 1} | given
    for key, value in given.items():
        if not _is_number(value):
            raise (place / key).error("This takes a number.")
    low, high, step = (Decimal(str(value)) for value in given.values())
    if not 0 < step <= high - low <= _MOST_STEPS * step:
        raise place.error(f"From min up to max there must be 1 to {_MOST_STEPS:,} steps.")
    return _steps(low, high, step)


def _steps(low: Decimal, high: Decimal, step: Decimal) -> list[Decimal]:
    return [low + k * step for k in range(int((high - low) / step) + 1)]


def _spanned(values: Floats) -> list[Decimal]:
    """From the least to the greatest, in the largest step that meets them all."""
    known = [Decimal(f"{value:.12g}") for value in np.unique(values[~np.isnan(values)])]
    if len(known) < 2:
        return known or [Decimal(0)]
    unit = Decimal(1).scaleb(min(int(value.as_tuple().exponent) for value in known))
    step = unit * math.gcd(*(int((value - known[0]) / unit) for value in known))
    while known[-1] - known[0] > _MOST_STEPS * step:
        step *= 10
    return _steps(known[0], known[-1], step)


def _overrides(cells: dict[str, list[Any]], schema: Schema, place: Place) -> dict[str, list[Any]]:
    known = {item.name: item for item in (*schema.attributes, schema.target)}
    found = {}
    for name, values in cells.items():
        with (place / name).blamed():
            attribute = known[find_name(name, list(known))]
        if attribute.categorical or isinstance(values[0], str):
            raise (place / name).error(
                "Categories come from the table. To list your own, remove the key data."
            )
        found[attribute.name] = values
    return found


def _specimen(
    exercise: Exercise, cells: dict[str, list[Any]], ranges: list[str], place: Place
) -> Table:
    """A table that shows every value, so that the reader types a schema as it would a file."""
    if len(cells) < 2:
        raise place.error("List the attributes and then the target here, or name a table as data.")
    options = reading_of(exercise)
    with (exercise.place / "settings" / "target").blamed():
        target = find_name(options.target or list(cells)[-1], list(cells))
    texts = [name for name, values in cells.items() if isinstance(values[0], str)]
    numbers = [name for name in cells if name not in texts and (name != target or name in ranges)]
    options = replace(
        options,
        target=target,
        categorical=(*options.categorical, *texts),
        numeric=tuple(name for name in numbers if not told_categorical(name, options)),
        separator=",",
        header=1,
        decimal_mark="point",
    )
    rows = islice(zip(*map(cycle, cells.values()), strict=False), max(map(len, cells.values())))
    csv.writer(text := io.StringIO()).writerows([cells, *rows])
    with place.blamed():
        table = training_table(read_text(text.getvalue(), options), options)
    for item in (*table.schema.attributes, table.schema.target):
        if item.name in texts and len(item.values) < len(cells[item.name]):
            raise (place / item.name).error(
                "Two of these are spellings of one value, or one marks a missing value."
            )
    return table
