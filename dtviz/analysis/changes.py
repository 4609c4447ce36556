"""One row explained: its way down the tree, and the smallest change that alters the answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from dtviz.analysis.decision import Decision
from dtviz.analysis.importance import tested
from dtviz.analysis.intervals import Units
from dtviz.arrays import Bools, Floats
from dtviz.scoring.flow import Flow
from dtviz.table.model import Table
from dtviz.trace.prediction import Prediction
from dtviz.trace.trace import Journey, Trace

_MOST_DECIMALS = 12


@dataclass(frozen=True)
class Change:
    values: dict[int, float]
    """By column, the new value."""
    answer: float
    """A class's code, or a number."""


@dataclass(frozen=True)
class Case:
    row: Table
    journey: Journey
    answer: float
    changes: tuple[Change, ...]
    """The smallest to another class; or those to a higher and to a lower number."""


def typical_row(table: Table) -> Table:
    """Each attribute's median or most frequent value, or a gap if most rows have one."""
    units, x = Units.of(table), np.full((len(table.x), 1), np.nan)
    for column, attribute in enumerate(table.schema.attributes):
        known = ~np.isnan(table.x[column])
        values = table.x[column, known]
        if 2 * units[known].rows < units.rows:
            continue
        if attribute.categorical:
            x[column] = np.bincount(values.astype(np.intp), units.weights[known]).argmax()
        else:
            x[column] = units[known].quantiles(values, [0.5])
    return Table(table.schema, x, np.array([np.nan]))


def explain_case(trace: Trace, row: Table, decision: Decision) -> Case:
    """Smallest is by the number of attributes, then by the distance in standard deviations."""
    options = {column: _options(trace, column, row.x[column, 0]) for column in tested(trace.final)}
    proposals = sorted(_proposals(trace, options), key=lambda pair: (len(pair[1]), pair[0]))
    x = np.tile(row.x, 1 + len(proposals))
    for place, (_, values) in enumerate(proposals, 1):
        x[list(values), place] = list(values.values())
    # Each proposal is put to the tree itself, which may spread a row that still has gaps.
    prediction = Prediction.of(trace.final, x)
    if trace.schema.regression:
        answers = prediction.estimates[:, 0]
        goals = [answers > answers[0], answers < answers[0]]
    else:
        answers = decision.classes(prediction.estimates, prediction.classes).astype(float)
        goals = [answers != answers[0]]
    firsts = [int(goal.argmax()) for goal in goals if goal.any()]
    changes = tuple(Change(proposals[at - 1][1], float(answers[at])) for at in firsts)
    return Case(row, trace.follow(row, 0), float(answers[0]), changes)


@dataclass(frozen=True)
class _Options:
    """The values that an attribute might take, the present one first, and then by cost."""

    values: Floats
    costs: Floats
    allowed: Bools


def _options(trace: Trace, column: int, present: float) -> _Options:
    attribute, tree = trace.schema.attributes[column], trace.final
    if attribute.categorical:
        values = np.arange(len(attribute.values), dtype=float)
        costs = np.ones(len(values))
    else:
        cuts = tree.splits.threshold[(tree.arity > 0) & (tree.splits.column == column)]
        cuts = cuts[~np.isnan(cuts)]
        seen = cuts if trace.table is None else trace.table.x[column]
        seen = seen[~np.isnan(seen)]
        values = np.union1d(_beside(cuts, _decimals(seen)), seen[:1])
        costs = np.nan_to_num(
            np.abs(values - present) / (seen.std() if np.any(seen != seen[:1]) else 1), nan=1
        )
    order = np.argsort(costs, kind="stable")
    return _Options(
        np.r_[present, values[order]], np.r_[0, costs[order]], np.ones(len(order) + 1, bool)
    )


def _decimals(values: Floats) -> int:
    """As many as the column is written with."""
    fitting = (d for d in range(_MOST_DECIMALS) if np.array_equal(values.round(d), values))
    return next(fitting, _MOST_DECIMALS)


def _beside(cuts: Floats, decimals: int) -> Floats:
    """The values with so many decimals that lie nearest to each cut, on both sides."""
    steps = np.array([-1, 0, 1]) * 10.0**-decimals
    return (cuts.round(decimals)[:, None] + steps).round(decimals).ravel()


def _proposals(
    trace: Trace, options: dict[int, _Options]
) -> Iterator[tuple[float, dict[int, float]]]:
    """For each leaf, the cheapest values that lead to it, and their cost."""
    tree, stack = trace.final, [(0, options)]
    while stack:
        node, state = stack.pop()
        if not tree.arity[node]:
            picks = {column: (own, own.allowed.argmax()) for column, own in state.items()}
            values = {column: float(own.values[at]) for column, (own, at) in picks.items() if at}
            yield sum(float(own.costs[at]) for own, at in picks.values()), values
            continue
        column = int(tree.splits.column[node])
        own = state[column]
        x = np.zeros((column + 1, len(own.values)))
        x[column] = own.values
        branches = tree.forks.branches(Flow.enter(np.arange(len(own.values)), node), x)
        for branch in range(tree.arity[node]):
            child = int(tree.first[node]) + branch
            share = tree.missing_shares[child]
            ways = [own.allowed & np.where(np.isnan(own.values), share == 1, branches == branch)]
            if own.allowed[0] and np.isnan(own.values[0]) and 0 < share < 1:
                ways.append(np.arange(len(branches)) == 0)  # The gap may also stay.
            stack += [
                (child, state | {column: replace(own, allowed=way)}) for way in ways if way.any()
            ]
