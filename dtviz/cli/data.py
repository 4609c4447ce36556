"""Turn the DATA argument into a trace."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import dtviz
from dtviz.cli.parameters import FITTING, own
from dtviz.errors import DtvizError
from dtviz.exam.options import is_exercise
from dtviz.settings import Settings
from dtviz.wording.options import Style

if TYPE_CHECKING:
    from dtviz.trace.trace import Trace


def open_data(data: str, options: dict[str, Any], *, rows_follow: bool = False) -> "Trace":
    """With `rows_follow`, options for reading may be meant for a second table.

    An exercise file also fills in the language and the decimals that `options` leave open.
    """
    validation = options["validation"]
    if is_exercise(data):
        from dtviz.exam.opening import open_exercise

        solved = open_exercise(data, validation, **own(options, *FITTING, Style))
        options.update(solved.material.exercise.chosen(Style))
        return solved.trace
    if Path(data).suffix.lower() != ".json":
        return dtviz.fit(data, validation=validation, **own(options, *FITTING))
    refused = [*own(options, *([Settings] if rows_follow else FITTING))]
    if refused or validation:
        flag = "--" + [*refused, "validation"][0].replace("_", "-")
        raise DtvizError(f"A saved trace fixes its tree, so {flag} cannot apply. Give the table.")
    return dtviz.load(data)
