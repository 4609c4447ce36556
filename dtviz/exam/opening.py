"""An exercise file as the DATA of any command."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from dtviz.exam.loading import load_exercise
from dtviz.exam.solving import Solved, solve
from dtviz.output import PathLike


def open_exercise(path: PathLike, validation: PathLike | None = None, **overrides: Any) -> Solved:
    """On the teacher's own table. `overrides` replace the keys of `[settings]`."""
    exercise = load_exercise(path, **overrides)
    if validation is not None:
        exercise = replace(exercise, validation=Path(validation))
    return solve(exercise)
