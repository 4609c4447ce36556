"""From the user's options to the way a table is read and the settings of its tree."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from dtviz.settings import REGRESSION_CRITERIA, SKEWED_SHARE, Settings, resolve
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
    regression, skewed = table.schema.regression, False
    if not regression:
        sizes = np.bincount(table.y.astype(np.intp), table.counts)
        skewed = bool(sizes.max() >= SKEWED_SHARE * sizes.sum())
    return resolve(dict(chosen), regression=regression, exam_sized=table.exam_sized, skewed=skewed)
