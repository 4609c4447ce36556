"""All that a variant depends on, besides the seed and its number."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dtviz.engine.fit import fit_table
from dtviz.exam.exercise import Exercise
from dtviz.exam.keys import Place
from dtviz.exam.material import read_data, read_held_out
from dtviz.exam.variants import measures
from dtviz.exam.variants.columns import Columns, columns_of
from dtviz.exam.variants.constraints import SPANS, Constraints, stated_constraints
from dtviz.exam.variants.limits import refuse_impossible
from dtviz.exam.variants.views import Views, views_of
from dtviz.table.model import Table
from dtviz.table.spelling import find_name

_TEST_ROWS = 8
_VALIDATION_ROWS = 8
_SLACK = {"depth": 0.2, "inner_nodes": 0.12, "calculations": 0.15}
"""How far from a typical figure, as a share of it, is still equally hard."""


@dataclass(frozen=True)
class Recipe:
    place: Place
    columns: Columns
    views: Views
    constraints: Constraints
    guessed: tuple[str, ...]
    """The spans that the file does not state."""
    labels: tuple[str, ...] | None

    def having(self, **constraints: Any) -> "Recipe":
        return replace(self, constraints=replace(self.constraints, **constraints))


def around(key: str, typical: int) -> tuple[int, int]:
    slack = int(typical * _SLACK[key] + 0.4)
    return max(typical - slack, 1), max(typical + slack, 1)


def recipe_of(exercise: Exercise) -> Recipe:
    """Whatever the file leaves unsaid is as in the teacher's own tables."""
    place, stated = exercise.place / "variants", stated_constraints(exercise)
    table = _model_table(exercise)
    columns = columns_of(exercise, table)
    whole = "depth" in stated or "inner_nodes" in stated
    views = views_of(exercise, regression=columns.schema.regression, whole=whole)
    with (place / "roots").blamed():
        roots = [find_name(name, columns.names) for name in stated.pop("roots", ())]
    values = _held_out(exercise, columns, views)
    if stated.get("ties"):
        values["margin"] = 0
    with (exercise.place / "settings").blamed():
        values |= _like(table, views) if table else _usual(views)
    if stated.keys() & {*SPANS}:
        values = {key: value for key, value in values.items() if key not in SPANS}
    elif table and stated.get("rows", len(table)) != values.get("rows"):
        values.pop("calculations", None)
    constraints = Constraints(**values | stated, roots=tuple(dict.fromkeys(roots)))
    refuse_impossible(place, columns, views, constraints, stated)
    guessed = tuple(key for key in SPANS if key not in stated)
    return Recipe(place, columns, views, constraints, guessed, _labels(table, constraints.rows))


def _model_table(exercise: Exercise) -> Table | None:
    if exercise.tree is not None:
        raise (exercise.place / "tree").error(
            "A given tree is the same for everyone. Remove it, or ask for no variants."
        )
    table = read_data(exercise)
    if table and (table.counts is not None or table.weights is not None):
        raise (exercise.place / "data").error(
            "Variants have one line per row, without counts or weights. Remove this key, and "
            "list the columns below [variants.columns]."
        )
    return table


def _like(table: Table, views: Views) -> dict[str, Any]:
    """A table too large or too small for an exam lends only its columns."""
    if not table.exam_sized or len(table) < 4:
        return _usual(views)
    trace = fit_table(table, views.main)
    return {
        "rows": len(table),
        "missing_values": int(np.isnan(table.x).sum()),
        "contradictions": measures.contradictions(table.x, table.y) > 0,
        "empty_branches": measures.empty_branches(trace) > 0,
        **{key: around(key, value) for key, value in measures.difficulty(trace).items()},
    }


def _usual(views: Views) -> dict[str, Any]:
    """A tree that only its limits stop is as large as they let it grow."""
    if views.main.regression or views.main.max_depth == 1:
        return {}
    return {"depth": 2, "inner_nodes": 3}


def _held_out(exercise: Exercise, columns: Columns, views: Views) -> dict[str, Any]:
    validated = any(settings.prune == "reduced-error" for settings in views.pruned)
    validated |= "errors" in views.kinds and exercise.data is None
    needed = {
        "validation": _VALIDATION_ROWS * validated,
        "test": _TEST_ROWS * ("evaluate" in views.kinds),
    }
    own = {key: read_held_out(exercise, key, columns.schema) for key in needed}
    return {
        f"{key}_rows": len(table) if table and table.exam_sized else needed[key]
        for key, table in own.items()
    }


def _labels(table: Table | None, rows: int) -> tuple[str, ...] | None:
    """The teacher's own, or more in their style."""
    if table is None or table.schema.identifier is None:
        return None
    if rows <= len(table):
        return tuple(map(table.label, range(rows)))
    stem = re.fullmatch(r"(\D*)\d+", table.label(0))
    return tuple(f"{stem[1] if stem else ''}{row + 1}" for row in range(rows))
