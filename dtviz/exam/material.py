"""The tables of an exercise, and the trees that they give under any settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from dtviz.engine.fit import fit_table
from dtviz.exam.exercise import Exercise, belonging
from dtviz.preparing import read_options, settings_for
from dtviz.settings import Settings
from dtviz.table.delimited import read_text
from dtviz.table.layout import trim
from dtviz.table.matching import matched_table
from dtviz.table.model import Schema, Table
from dtviz.table.notes import announce
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_rows, read_table
from dtviz.table.training import training_table
from dtviz.trace.trace import Trace

_ON_HELD_OUT_ROWS = ("reduced-error", "cost-complexity")


@dataclass(frozen=True, eq=False)
class Material:
    exercise: Exercise
    table: Table | None
    """None where a given tree has counts in place of rows."""
    validation: Table | None
    test: Table | None
    _traces: dict[Settings, Trace] = field(default_factory=dict)

    def trace(self, own: Mapping[str, Any] | None = None) -> Trace:
        """The tree under the exercise's settings, with `own` laid over them."""
        assert self.table
        settings = settings_for(
            self.table, belonging({**self.exercise.settings, **(own or {})}, Settings)
        )
        if settings not in self._traces:
            validation = self.validation if settings.prune in _ON_HELD_OUT_ROWS else None
            trace = fit_table(self.table, settings, validation)
            self._traces[settings] = replace(trace, files=self.exercise.files)
        return self._traces[settings]


def gather(
    exercise: Exercise,
    table: Table | None = None,
    validation: Table | None = None,
    test: Table | None = None,
) -> Material:
    """A table that is not passed is read from the exercise, if that has it."""
    table = table or read_data(exercise)
    assert table
    validation = validation or read_held_out(exercise, "validation", table.schema)
    return Material(
        exercise, table, validation, test or read_held_out(exercise, "test", table.schema)
    )


def reading_of(exercise: Exercise) -> ReadOptions:
    return read_options(exercise.chosen(ReadOptions), exercise.chosen(Settings))


def read_data(exercise: Exercise) -> Table | None:
    """The teacher's own training table."""
    data, options = exercise.data, reading_of(exercise)
    if data is None:
        return None
    with (exercise.place / "data").blamed():
        if isinstance(data, Path):
            return announce(read_table(data, options))
        table = training_table(trim(read_text(data, options)), options)
        return announce(replace(table, source=exercise.path.name))


def read_held_out(exercise: Exercise, key: str, schema: Schema) -> Table | None:
    """The teacher's own "validation" or "test" table."""
    data, options = getattr(exercise, key), reading_of(exercise)
    if data is None:
        return None
    with (exercise.place / key).blamed():
        if isinstance(data, Path):
            return announce(read_rows(data, schema, options, need_target=True))
        grid = trim(read_text(data, options))
        return announce(matched_table(grid, schema, options, need_target=True))
