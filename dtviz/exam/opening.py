"""An exercise file as the DATA of any command."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from dtviz.exam.loading import load_exercise
from dtviz.exam.solving import Solved, solve
from dtviz.output import PathLike
from dtviz.progress import notify


def open_exercise(path: PathLike, validation: PathLike | None = None, **overrides: Any) -> Solved:
    """On the teacher's table, or else on the first variant. `overrides` replace settings."""
    exercise = load_exercise(path, **overrides)
    if validation is not None:
        exercise = replace(exercise, validation=Path(validation))
    if exercise.data is not None or exercise.tree is not None:
        return solve(exercise)
    from dtviz.exam.variants.generate import variant

    first = variant(exercise, seed=1, number=1)
    notify(f"The exercise has no table of its own: using variant {first.code} of seed 1.")
    return solve(exercise, first.table, first.validation, first.test, first.code)
