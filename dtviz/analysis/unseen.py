"""Answers for rows that played no part in the tree that gives them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from dtviz.analysis.folding import FOLDS_OF_MANY_ROWS, Folding
from dtviz.analysis.intervals import Units
from dtviz.arrays import Floats, Ints, offsets
from dtviz.engine.fit import fit_table
from dtviz.engine.folds import part_of
from dtviz.progress import report_progress
from dtviz.table.model import Table
from dtviz.trace.prediction import Prediction
from dtviz.trace.trace import Trace
from dtviz.trace.tree import Tree


@dataclass(frozen=True)
class Round:
    """One fit, and the rows that judge it."""

    grown: Tree
    final: Tree
    trivial: Floats
    """What its training rows answer without a tree: their class shares, or their mean."""
    rows: Table
    lines: Ints
    """Where the rows stand in the table that they come from."""

    @classmethod
    def of(cls, trace: Trace, rows: Table, lines: Ints) -> "Round":
        trivial, table = trace.final.estimate[0], trace.table
        if table is not None:  # The root's own estimate may carry class weights, or be a median.
            units = Units.of(table)
            shares = [table.y == code for code in range(len(table.schema.classes))]
            trivial = np.array([units.average(values) for values in shares or [table.y]])
        return cls(trace.grown, trace.final, trivial, rows, lines)


@dataclass(frozen=True)
class Answers:
    """The rounds' rows end to end, with what was predicted for each."""

    rounds: Sequence[Round]
    clusters: Ints | None = None
    """By line of the table that the rows come from."""
    folding: Folding | None = None
    shared: bool = False
    """Whether each round's pruning took the other folds for its own."""

    @cached_property
    def rows(self) -> Table:
        return joined([own.rows for own in self.rounds])

    @cached_property
    def lines(self) -> Ints:
        return np.concatenate([own.lines for own in self.rounds])

    @cached_property
    def spans(self) -> list[slice]:
        starts = offsets(np.array([len(own.rows) for own in self.rounds])).tolist()
        return list(map(slice, starts, starts[1:]))

    @cached_property
    def units(self) -> Units:
        return Units.of(self.rows, None if self.clusters is None else self.clusters[self.lines])

    @cached_property
    def estimates(self) -> Floats:
        return np.concatenate([answer.estimates for answer in self._predictions])

    @cached_property
    def classes(self) -> Ints:
        return np.concatenate([answer.classes for answer in self._predictions])

    @cached_property
    def trivial(self) -> Floats:
        return np.concatenate([np.tile(own.trivial, (len(own.rows), 1)) for own in self.rounds])

    @cached_property
    def _predictions(self) -> list[Prediction]:
        return [Prediction.of(own.final, own.rows.x) for own in self.rounds]


def answers_for(trace: Trace, rows: Table, clusters: Ints | None = None) -> Answers:
    """Of the trace's own tree: for a test table, or for its training rows."""
    return Answers([Round.of(trace, rows, np.arange(len(rows)))], clusters)


def cross_validate(trace: Trace, table: Table, folding: Folding, clusters: Ints | None) -> Answers:
    """Repeat the whole procedure, pruning and its choice of size included, in every round."""
    shared = _can_share(trace, table, folding)
    if shared:
        table = replace(table, folds=np.argmax(folding.held, axis=0))
    elif table.folds is not None and len(np.unique(table.folds)) < 3:
        table = replace(table, folds=None)  # One fold is left to learn from: it must be cut anew.
    refit = trace.refit or _own_procedure(trace, shared)

    def play(number: int) -> Round:
        report_progress(f"Cross-validating the procedure: fold {number + 1} of {len(folding.held)}")
        held = folding.held[number]
        fitted = refit(part_of(table, folding.training[number]))
        return Round.of(fitted, part_of(table, held), np.flatnonzero(held))

    return Answers(list(map(play, range(len(folding.held)))), clusters, folding, shared)


def all_rows(trace: Trace) -> Table:
    """What the procedure started from, with the rows that it set aside or did not draw."""
    table = trace.sample.table
    if table.population is not None:
        return table.population
    if trace.validation is not None and _set_aside(trace):
        return replace(joined([table, trace.validation]), notes=table.notes, source=table.source)
    return table


def joined(tables: Sequence[Table]) -> Table:
    first = tables[0]
    if len(tables) == 1:
        return first
    optional: dict[str, Any] = {
        name: np.concatenate([getattr(table, name) for table in tables])
        for name in ("counts", "weights", "folds")
        if getattr(first, name) is not None
    }
    x, y = np.hstack([t.x for t in tables]), np.concatenate([t.y for t in tables])
    labels = [table.label(row) for table in tables for row in range(len(table))]
    return replace(first, x=x, y=y, labels=labels, unseen={}, **optional)


def _set_aside(trace: Trace) -> bool:
    return bool(getattr(trace.pruning, "set_aside", False))


def _own_procedure(trace: Trace, shared: bool) -> Callable[[Table], Trace]:
    validation = None if _set_aside(trace) else trace.validation
    regrown: dict[bytes, Tree] | None = {} if shared else None
    return lambda rows: fit_table(rows, trace.settings, validation, record=False, regrown=regrown)


def _can_share(trace: Trace, table: Table, folding: Folding) -> bool:
    """The tree grown without folds i and j serves the pruning of round i, and that of round j.

    Neither round sees its own rows in it. Folds by customer or by date are not the kind that the
    pruning cuts for itself, so taking them would judge another procedure than the one documented.
    """
    settings = trace.settings
    chooses = settings.prune == "cost-complexity" and settings.alpha is None and settings.cp is None
    own_folds = not trace.imported and trace.validation is None and settings.folds is None
    alike = folding.kind in ("shuffled", "given") and table.counts is None
    return chooses and own_folds and alike and len(folding.held) >= FOLDS_OF_MANY_ROWS
