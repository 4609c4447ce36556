"""The keys of `[variants]`."""

from dataclasses import dataclass
from typing import Any

from dtviz.exam.exercise import Exercise
from dtviz.options import Options, option
from dtviz.table.model import EXAM_ROWS

SPANS = ("depth", "inner_nodes", "calculations")
"""Each is one number, or the least and the most."""


@dataclass(frozen=True)
class Constraints(Options):
    rows: int = option(14, "Training rows.", low=4, high=EXAM_ROWS)
    missing_values: int = option(0, "Training cells without a value.", low=0)
    validation_rows: int = option(0, "Rows to prune on.", low=0, high=EXAM_ROWS)
    test_rows: int = option(0, "Rows to evaluate on.", low=0, high=EXAM_ROWS)
    roots: tuple[str, ...] = option((), "The attributes that take turns at the root.")
    depth: tuple[int, ...] = option((), "Levels of tests in the grown tree.", low=1)
    inner_nodes: tuple[int, ...] = option((), "Tests in the grown tree.", low=1)
    calculations: tuple[int, ...] = option((), "Impurities that are not zero at sight.", low=1)
    margin: float = option(0.02, "The least lead of each winning test.", low=0)
    ties: bool = option(False, "Allow equal scores, and equally frequent classes in a leaf.")
    contradictions: bool = option(False, "Allow rows that differ in the target alone.")
    empty_branches: bool = option(False, "Allow branches that no row takes.")
    pruning_cuts: bool = option(True, "Pruning must cut something, and leave more than the root.")

    def written(self, key: str) -> str:
        """As in the file."""
        value = getattr(self, key)
        if key in SPANS:
            value = value[0] if value[0] == value[-1] else list(value)
        return f"{key} = {str(value).lower()}"


def stated_constraints(exercise: Exercise) -> dict[str, Any]:
    """Those that the file gives, each checked by itself."""
    place = exercise.place / "variants"
    keys = ["columns", *(spec.name for spec in Constraints.specs())]
    given = place.table(exercise.variants or {}, keys)
    given.pop("columns", None)
    stated = place.options(given, Constraints)
    for key in SPANS:
        span = stated.get(key, (1,))
        if len(span) not in (1, 2) or span[0] > span[-1]:
            raise (place / key).error("Give one number, or the least and the most, as in [2, 3].")
    return stated


def outside(value: int, span: tuple[int, ...]) -> int:
    """By how much. An empty span takes any value."""
    return max(span[0] - value, value - span[-1], 0) if span else 0
