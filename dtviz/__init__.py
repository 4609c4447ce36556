"""Decision trees that show their work.

The names below are imported on first use, so that a job loads only the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dtviz.errors import DtvizError

if TYPE_CHECKING:
    from dtviz.documenting import document
    from dtviz.drawing import tree_text
    from dtviz.examining import exam as write_exam
    from dtviz.exporting import rules
    from dtviz.fitting import fit
    from dtviz.interop import from_sklearn
    from dtviz.notebook import candidates, complexity, gains, thresholds, tree
    from dtviz.reporting import report
    from dtviz.trace.loading import load
    from dtviz.trace.trace import Trace

_HOMES = {
    "Trace": "dtviz.trace.trace",
    "candidates": "dtviz.notebook",
    "complexity": "dtviz.notebook",
    "document": "dtviz.documenting",
    "fit": "dtviz.fitting",
    "from_sklearn": "dtviz.interop",
    "gains": "dtviz.notebook",
    "load": "dtviz.trace.loading",
    "report": "dtviz.reporting",
    "rules": "dtviz.exporting",
    "thresholds": "dtviz.notebook",
    "tree": "dtviz.notebook",
    "tree_text": "dtviz.drawing",
    "write_exam": "dtviz.examining",
}
# Importing the package dtviz.exam would replace a function of that name.
_AT_HOME = {"write_exam": "exam"}
__all__ = [
    "DtvizError",
    "Trace",
    "candidates",
    "complexity",
    "document",
    "fit",
    "from_sklearn",
    "gains",
    "load",
    "report",
    "rules",
    "thresholds",
    "tree",
    "tree_text",
    "write_exam",
]


def __getattr__(name: str) -> Any:
    if name == "interop":
        return import_module("dtviz.interop")
    if name not in _HOMES:
        raise AttributeError(f"module 'dtviz' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name]), _AT_HOME.get(name, name))


def __dir__() -> list[str]:
    return __all__
