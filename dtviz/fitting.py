"""`dtviz.fit`: read the data, settle the settings, run the engine."""

import os
from dataclasses import replace
from typing import Any

from dtviz.engine.fit import fit_table
from dtviz.options import sort_keywords
from dtviz.settings import REGRESSION_CRITERIA, Settings, resolve
from dtviz.table.notes import announce
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_rows, read_table
from dtviz.trace.trace import Trace


def fit(data: Any, target: str | None = None, *, validation: Any = None, **options: Any) -> Trace:
    """Grow and prune a tree on a DataFrame or a table file, and record every step.

    `options` are those of the command line, such as `algorithm="c45"` or `max_depth=2`.
    `validation` is a second table, for pruning.
    """
    reading, chosen = sort_keywords(options | {"target": target}, ReadOptions, Settings)
    read_options = ReadOptions(**_task_implied_by(Settings(**chosen), chosen) | reading)
    table = announce(read_table(data, read_options))
    settings = resolve(chosen, regression=table.schema.regression, exam_sized=table.exam_sized)
    held_out = None
    if validation is not None:
        held_out = announce(read_rows(validation, table.schema, read_options, need_target=True))
    files = tuple(path for path in (data, validation) if isinstance(path, str | os.PathLike))
    return replace(fit_table(table, settings, held_out), files=files)


def _task_implied_by(settings: Settings, chosen: dict[str, Any]) -> dict[str, Any]:
    if settings.criterion in REGRESSION_CRITERIA:
        return {"task": "regression"}
    if "criterion" in chosen or settings.algorithm in ("c45", "j48"):
        return {"task": "classification"}
    return {}
