"""From a table and settings to a trace: grow, then prune."""

from dataclasses import replace

import numpy as np

from dtviz.engine.cost_complexity import Regrow, prune_cost_complexity
from dtviz.engine.folds import fold_counts, hold_out
from dtviz.engine.forcing import read_orders
from dtviz.engine.growth import grow
from dtviz.engine.pessimistic import prune_pessimistic
from dtviz.engine.reduced_error import collapse, prune_reduced_error
from dtviz.errors import DtvizError
from dtviz.scoring.sample import Sample
from dtviz.settings import Settings
from dtviz.table.model import Table
from dtviz.trace.pruning import Pruning
from dtviz.trace.trace import Trace
from dtviz.trace.tree import Tree

_VALIDATION_PARTS = 3


def fit_table(
    table: Table,
    settings: Settings,
    validation: Table | None = None,
    *,
    record: bool = True,
    regrown: dict[bytes, Tree] | None = None,
) -> Trace:
    """A fit on resampled rows needs no `record`.

    Fits on different folds of one table may share `regrown`, where each leaves the trees of its
    cross-validation, under the numbers of their folds, for the one other fit that needs them.
    """
    if validation is not None and settings.prune not in ("reduced-error", "cost-complexity"):
        raise DtvizError("--validation serves --prune reduced-error or cost-complexity: name one.")
    set_aside = settings.prune == "reduced-error" and validation is None
    if set_aside:
        held = next(fold_counts(table, settings.folds or _VALIDATION_PARTS, settings.seed))
        table, validation = hold_out(table, held)
    sample = Sample(table, settings)
    orders = read_orders(settings, table.schema)
    # Node numbers below the root name other nodes in another tree.
    at_root = {0: orders[0]} if 0 in orders else {}
    grown, rounds = grow(sample, orders if record else at_root, record=record)

    def regrow(fold: Sample) -> Tree:
        tree, _ = grow(fold, at_root, record=False)
        return collapse(tree)[0] if settings.collapse else tree

    def regrow_once(fold: Sample) -> Tree:
        assert regrown is not None and fold.table.folds is not None
        key = np.unique(fold.table.folds).tobytes()
        return regrown.pop(key, None) or regrown.setdefault(key, regrow(fold))

    unpruned = Trace(
        grown,
        grown,
        rounds,
        frozenset(orders),
        rows=sample,
        validation=validation,
        source=table.source,
        notes=table.notes,
    )
    return pruned(unpruned, regrow if regrown is None else regrow_once, set_aside=set_aside)


def pruned(trace: Trace, regrow: Regrow | None = None, *, set_aside: bool = False) -> Trace:
    """The trace with its tree pruned as its settings say."""
    settings, sample, validation = trace.settings, trace.rows, trace.validation
    final, collapsed = collapse(trace.grown) if settings.collapse else (trace.grown, ())
    pruning: Pruning | None = None
    if settings.prune == "cost-complexity":
        final, pruning = prune_cost_complexity(final, sample, validation, regrow)
    elif settings.prune == "pessimistic":
        final, pruning = prune_pessimistic(final, sample)
    elif validation is not None:
        final, trials = prune_reduced_error(final, sample, validation)
        pruning = replace(trials, set_aside=set_aside)
    return replace(trace, final=final, collapsed=collapsed, pruning=pruning)
