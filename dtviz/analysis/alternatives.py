"""The same rows fitted again with one convention changed."""

from dataclasses import replace
from typing import Any

from dtviz.engine.fit import fit_table
from dtviz.trace.trace import Trace

NOTHING_STOPS_THE_ROOT: dict[str, Any] = {
    "max_depth": 1,
    "zero_gain": "split",
    "min_gain": 0.0,
    "chi_square": None,
    "max_leaves": None,
    "min_variation": None,
    "prune": "none",
    "collapse": False,
    "force": (),
}


def root_under(trace: Trace, criterion: Any) -> Trace:
    """A tree of one level. J48's penalty is in bits, so it has no part under another criterion."""
    settings = replace(
        trace.settings,
        criterion=criterion,
        algorithm="c45" if trace.settings.weka else trace.settings.algorithm,
        **NOTHING_STOPS_THE_ROOT,
    )
    return fit_table(trace.sample.table, settings)


def tree_with(trace: Trace, splits: Any) -> Trace:
    """The tree whose categorical splits have the given shape, grown greedily and pruned alike."""
    settings = replace(trace.settings, splits=splits, force=())
    if settings == trace.settings:
        return trace
    return fit_table(trace.sample.table, settings, trace.validation)
