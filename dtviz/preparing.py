"""From the user's options to the way a table is read and the settings of its tree."""

from collections.abc import Mapping
from typing import Any

from dtviz.settings import REGRESSION_CRITERIA, Settings, resolve
from dtviz.table.model import Table
from dtviz.table.options import ReadOptions


def read_options(reading: Mapping[str, Any], chosen: Mapping[str, Any]) -> ReadOptions:
    """The `chosen` settings may imply whether the target holds classes or numbers."""
    settings, implied = Settings(**chosen), dict[str, Any]()
    if settings.criterion in REGRESSION_CRITERIA:
        implied = {"task": "regression"}
    elif "criterion" in chosen or settings.algorithm in ("c45", "j48"):
        implied = {"task": "classification"}
    return ReadOptions(**{**implied, **reading})


def settings_for(table: Table, chosen: Mapping[str, Any]) -> Settings:
    return resolve(dict(chosen), regression=table.schema.regression, exam_sized=table.exam_sized)
