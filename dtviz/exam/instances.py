"""New rows to classify: those that the teacher typed, or ones drawn to suit any table."""

from collections.abc import Sequence
from random import Random

import numpy as np

from dtviz.errors import DtvizError
from dtviz.table.instances import instance_grid
from dtviz.table.matching import matched_table
from dtviz.table.model import Schema, Table
from dtviz.table.notes import announce
from dtviz.table.options import ReadOptions

_MOST_TYPED = 20
_TRIES = 200


def typed_instances(items: Sequence[str], schema: Schema) -> Table:
    """Unlike on the command line, an item is never a file to read."""
    if len(items) > _MOST_TYPED:
        raise DtvizError(f"A question has at most {_MOST_TYPED} rows to classify.")
    columns = []
    for item in items:
        try:
            table = matched_table(
                instance_grid(item, schema), schema, ReadOptions(), need_target=False
            )
        except DtvizError as error:
            raise DtvizError(f'Cannot classify "{item}". {error}') from error
        columns.append(announce(table))
    unseen = {(k, row): text for row, t in enumerate(columns) for (k, _), text in t.unseen.items()}
    x = np.hstack([table.x for table in columns])
    return Table(schema, x, np.full(len(items), np.nan), unseen=unseen)


def drawn_instances(table: Table | None, count: int, unknown: int, salt: int) -> Table:
    """Different rows, made of the table's values and, if possible, not in it.

    The last `unknown` rows each lack a value. The tree plays no part, or they would hint at it.
    """
    if table is None or not table.schema.attributes:
        raise DtvizError("Rows are drawn from the values of a table. List the instances instead.")
    x = table.x
    pools = [np.unique(column[~np.isnan(column)]).tolist() or [np.nan] for column in x]
    # Only `random` is promised to give the same numbers in every version of Python.
    chance = Random(f"{salt} {x[:, :100].tolist()}").random
    drawn = dict.fromkeys(
        tuple(pool[int(chance() * len(pool))] for pool in pools) for _ in range(_TRIES)
    )
    if len(drawn) < count:
        raise DtvizError(f"The table's values make only {len(drawn)} different rows.")
    seen = set(map(tuple, x.T.tolist()))
    rows = np.array(sorted(drawn, key=seen.__contains__)[:count])
    start = int(chance() * len(pools))
    for row in range(count - unknown, count):
        rows[row, (start + row) % len(pools)] = np.nan
    return Table(table.schema, np.ascontiguousarray(rows.T), np.full(count, np.nan))
