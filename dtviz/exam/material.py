"""The tables of an exercise, and the trees that they give under any settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from dtviz.engine.fit import fit_table
from dtviz.engine.given import given_trace
from dtviz.errors import DtvizError
from dtviz.exam.exercise import Exercise, belonging
from dtviz.exam.given import GivenTree, given_tree, implied_schema
from dtviz.exam.notation import Branch, every_branch, read_outline
from dtviz.preparing import read_options, settings_for
from dtviz.settings import Settings, resolve
from dtviz.table.delimited import read_text
from dtviz.table.layout import trim
from dtviz.table.matching import matched_table
from dtviz.table.model import Schema, Table
from dtviz.table.notes import announce
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_rows, read_table
from dtviz.table.spelling import match_name
from dtviz.table.training import training_table
from dtviz.trace.trace import Trace
from dtviz.wording.language import Language
from dtviz.wording.options import Style

UNPRUNED: dict[str, Any] = {"prune": "none", "collapse": False}


@dataclass(frozen=True, eq=False)
class Material:
    exercise: Exercise
    schema: Schema
    table: Table | None
    """None where a given tree has counts in place of rows."""
    given: GivenTree | None
    validation: Table | None
    test: Table | None
    _traces: dict[tuple[Settings, bool], Trace] = field(default_factory=dict)

    def settings(self, own: Mapping[str, Any] | None = None) -> Settings:
        """Those of the exercise, with `own` laid over them."""
        chosen = belonging({**self.exercise.settings, **(own or {})}, Settings)
        if self.table and not self.given:
            return settings_for(self.table, chosen)
        if chosen.get("algorithm", "auto") == "auto":
            chosen["algorithm"] = "id3"
        chosen.setdefault("missing_rule", "fractional")
        if self.given and self.given.operator:
            chosen["operator"] = self.given.operator
        return resolve(chosen, regression=self.schema.regression, exam_sized=True)

    def trace(self, own: Mapping[str, Any] | None = None, *, grow: bool = False) -> Trace:
        """The given tree, or the grown one if there is none or with `grow`."""
        key = self.settings(own), grow or not self.given
        if key not in self._traces:
            self._traces[key] = replace(self._fitted(*key), files=self.exercise.files)
        return self._traces[key]

    @property
    def unpruned(self) -> Trace:
        return self.trace(UNPRUNED)

    def _fitted(self, settings: Settings, grow: bool) -> Trace:
        priced = settings.alpha is not None or settings.cp is not None
        chooses = settings.prune == "cost-complexity" and not priced
        validation = self.validation if chooses or settings.prune == "reduced-error" else None
        if grow or not self.given:
            if not self.table:
                raise DtvizError('This needs the training rows: give the key "data".')
            return fit_table(self.table, settings, validation)
        trace = given_trace(self.given.nodes, self.schema, settings, self.table, validation)
        if self.table:
            with (self.exercise.place / "tree").blamed():
                self.given.check_rows(trace.grown, self.table)
        return replace(trace, source=trace.source or self.exercise.path.name)


def gather(
    exercise: Exercise,
    table: Table | None = None,
    validation: Table | None = None,
    test: Table | None = None,
) -> Material:
    """A table that is not passed is read from the exercise, if that has it."""
    table, given = table or read_data(exercise), None
    if outline := _outline(exercise):
        language = Language(Style(**exercise.chosen(Style)).lang)
        target = exercise.settings.get("target") or language.text("exam.class")
        with (exercise.place / "tree").blamed():
            schema = table.schema if table else implied_schema(outline, target)
            given = given_tree(outline, schema, has_rows=table is not None)
    elif table:
        schema = table.schema
    else:
        raise (exercise.place / "data").error("There is neither a table nor a given tree.")
    validation = validation or read_held_out(exercise, "validation", schema)
    test = test or read_held_out(exercise, "test", schema)
    material = Material(exercise, schema, table, given, validation, test)
    with (exercise.place / "settings").blamed():
        material.trace()
    return material


def reading_of(exercise: Exercise) -> ReadOptions:
    """A column that a given tree tests with "=" holds categories, even if they are 0 and 1."""
    reading = exercise.chosen(ReadOptions)
    options = read_options(reading, exercise.chosen(Settings))
    told = [*options.numeric, *options.categorical, *(o.split("=")[0] for o in options.ordinal)]
    tested = {
        branch.attribute: None for branch in every_branch(_outline(exercise)) if branch.sign == "="
    }
    more = [name for name in tested if not match_name(name, told)]
    return replace(options, categorical=(*options.categorical, *more))


def _outline(exercise: Exercise) -> list[Branch]:
    with (exercise.place / "tree").blamed():
        return [] if exercise.tree is None else read_outline(exercise.tree)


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
