"""scikit-learn, both ways: its trees as traces, and dtviz's trees as its estimators.

Only this package imports scikit-learn, and only when one of the names below is first used.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from dtviz.errors import DtvizError

if TYPE_CHECKING:
    from dtviz.interop.estimators import TreeClassifier, TreeRegressor
    from dtviz.interop.importing import from_sklearn

_HOMES = {
    "TreeClassifier": "estimators",
    "TreeRegressor": "estimators",
    "from_sklearn": "importing",
}
__all__ = ["TreeClassifier", "TreeRegressor", "from_sklearn"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    if find_spec("sklearn") is None:
        raise DtvizError(f"{name} needs one more library: pip install scikit-learn")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
