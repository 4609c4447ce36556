"""New rows written back as CSV, with a tree's answers beside them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from dtviz.arrays import Array
from dtviz.progress import notify
from dtviz.table.model import Table
from dtviz.table.notes import announce
from dtviz.table.options import ReadOptions
from dtviz.table.write import annotate
from dtviz.trace.trace import Trace


def predictions_csv(trace: Trace, rows: Any, **options: Any) -> Iterator[str]:
    """Pieces of CSV: the rows as typed, `prediction`, and `p_CLASS` for each class."""
    classes = trace.schema.classes

    def answers(table: Table) -> dict[str, Array]:
        announce(table)
        notify(f"Predicted with tree {trace.fingerprint}.")
        answer = trace.answer(table)
        if not classes:
            return {"prediction": answer.estimates[:, 0]}
        shares = {f"p_{name}": p for name, p in zip(classes, answer.estimates.T, strict=True)}
        return {"prediction": np.array(classes, dtype=object)[answer.classes], **shares}

    return annotate(rows, trace.schema, ReadOptions(**options), answers)
