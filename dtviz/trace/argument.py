"""The answer to a model or a table that is passed where a trace belongs."""

from dtviz.errors import DtvizError
from dtviz.trace.trace import Trace


def check_trace(given: object) -> None:
    if isinstance(given, Trace):
        return
    remedy = 'dtviz.fit(table), or dtviz.load("trace.json")'
    if hasattr(given, "trace_"):
        remedy = "model.trace_"
    elif hasattr(given, "get_params"):
        remedy = "dtviz.from_sklearn(model, X, y)"
    raise DtvizError(f"Expected a trace, not {type(given).__name__}. Pass {remedy}.")
