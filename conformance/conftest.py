"""Checks against material that is not part of the project: public data, Weka and R."""

import os
from pathlib import Path

import pytest

from conformance.browser import chromium, visit  # noqa: F401


@pytest.fixture(scope="session")
def shared():
    """The folder of published cases and public data: `DTVIZ_SHARED`, or `shared` beside us."""
    folder = Path(os.environ.get("DTVIZ_SHARED", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        pytest.fail(f"{folder} is missing. Set DTVIZ_SHARED to the folder of cases and data.")
    return folder
