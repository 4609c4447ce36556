"""A variant's tables as CSV, and the options under which they read back the same."""

from datetime import date, timedelta
from typing import Any

import numpy as np

from dtviz.table.model import Attribute, Kind, Schema, Table
from dtviz.table.write import csv_cell


def csv_text(table: Table) -> str:
    schema = table.schema
    columns = [
        [item.name, *(_cell(item, value) for value in values.tolist())]
        for item, values in zip(
            (*schema.attributes, schema.target), (*table.x, table.y), strict=True
        )
    ]
    if schema.identifier and table.labels:
        columns.insert(0, [schema.identifier, *table.labels])
    return "".join(",".join(map(csv_cell, row)) + "\n" for row in zip(*columns, strict=True))


def _cell(attribute: Attribute, value: float) -> str:
    if np.isnan(value):
        return "?"
    if attribute.categorical:
        return attribute.values[int(value)]
    if attribute.kind is Kind.DATE:
        return (date(1970, 1, 1) + timedelta(days=value)).isoformat()
    return np.format_float_positional(value, trim="-")


def reading(schema: Schema) -> dict[str, Any]:
    """Keywords of `dtviz.fit` that leave the reader nothing to guess."""
    every = (*schema.attributes, schema.target)
    options = {
        "target": schema.target.name,
        "decimal_mark": "point",
        "ignore": [schema.identifier] * bool(schema.identifier),
        "numeric": [item.name for item in every if item.kind is Kind.NUMERIC],
        "categorical": [item.name for item in every if item.kind is Kind.NOMINAL],
        "keep_exact": [item.name for item in every if item.exact],
        "ordinal": [f"{a.name}={';'.join(a.values)}" for a in every if a.kind is Kind.ORDINAL],
    }
    return {name: value for name, value in options.items() if value}
