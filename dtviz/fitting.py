"""`dtviz.fit`: read the data, settle the settings, run the engine."""

import os
from dataclasses import replace
from typing import Any

from dtviz.engine.fit import fit_table
from dtviz.exam.options import is_exercise
from dtviz.options import sort_keywords
from dtviz.preparing import read_options, settings_for
from dtviz.settings import Settings
from dtviz.table.notes import announce
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_rows, read_table
from dtviz.trace.trace import Trace


def fit(data: Any, target: str | None = None, *, validation: Any = None, **options: Any) -> Trace:
    """Grow and prune a tree on a DataFrame, a table file or an exercise, and record every step.

    `options` are those of the command line, such as `algorithm="c45"` or `max_depth=2`.
    `validation` is a second table, for pruning.
    """
    if is_exercise(data):
        from dtviz.exam.opening import open_exercise

        return open_exercise(data, validation, target=target, **options).trace
    reading, chosen = sort_keywords(options | {"target": target}, ReadOptions, Settings)
    how = read_options(reading, chosen)
    table = announce(read_table(data, how))
    settings = settings_for(table, chosen)
    held_out = None
    if validation is not None:
        held_out = announce(read_rows(validation, table.schema, how, need_target=True))
    files = tuple(path for path in (data, validation) if isinstance(path, str | os.PathLike))
    return replace(fit_table(table, settings, held_out), files=files)
