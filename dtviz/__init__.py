"""Decision trees that show their work.

The names below are imported on first use, so that a job loads only the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dtviz.errors import DtvizError

if TYPE_CHECKING:
    from dtviz.drawing import gains, tree, tree_text
    from dtviz.fitting import fit
    from dtviz.interop import from_sklearn
    from dtviz.reporting import report, rules
    from dtviz.trace.loading import load
    from dtviz.trace.trace import Trace

_HOMES = {
    "fit": "dtviz.fitting",
    "from_sklearn": "dtviz.interop",
    "gains": "dtviz.drawing",
    "report": "dtviz.reporting",
    "rules": "dtviz.reporting",
    "tree": "dtviz.drawing",
    "tree_text": "dtviz.drawing",
    "load": "dtviz.trace.loading",
    "Trace": "dtviz.trace.trace",
}
__all__ = [
    "DtvizError",
    "Trace",
    "fit",
    "from_sklearn",
    "gains",
    "load",
    "report",
    "rules",
    "tree",
    "tree_text",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'dtviz' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
