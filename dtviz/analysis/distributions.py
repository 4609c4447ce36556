"""How the rows at a node spread over the attribute that it tests, class by class."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtviz.analysis.flows import Flows
from dtviz.analysis.intervals import Units
from dtviz.arrays import Floats, Ints
from dtviz.trace.node import Node
from dtviz.trace.split import Split

_BINS, _NAMED_VALUES = 20, 6


@dataclass(frozen=True)
class Histogram:
    edges: Floats
    """The cut is one of them. The outer bins take in the tails."""
    weights: Floats
    """Shape (bins, classes)."""
    missing: float
    grain: float
    """1 if the values are whole numbers, so that an axis marks no fractions; else 0."""


@dataclass(frozen=True)
class Tally:
    """One bar: a category, or the less frequent ones of a branch together."""

    codes: tuple[int, ...]
    branch: int
    weights: Floats


@dataclass(frozen=True)
class Tallies:
    bars: list[Tally]
    missing: float


class Distributions:
    """A numeric target's classes are its thirds, so that no row's own value is drawn."""

    def __init__(self, flows: Flows) -> None:
        self._flows, self._sample = flows, flows.trace.sample
        self._known: dict[int, Histogram | Tallies | None] = {}

    @cached_property
    def thirds(self) -> list[float]:
        """The values that part a numeric target's classes."""
        table = self._sample.table
        if not table.schema.regression:
            return []
        cuts = set(Units.of(table).quantiles(table.y, [1 / 3, 2 / 3]))
        return sorted(cuts - {float(table.y.max())})

    def at(self, node: Node) -> Histogram | Tallies | None:
        if node.index not in self._known:
            self._known[node.index] = self._measure(node, node.split) if node.split else None
        return self._known[node.index]

    @cached_property
    def _classes(self) -> Ints:
        table = self._sample.table
        return np.searchsorted(self.thirds, table.y) if self.thirds else self._sample.classes

    def _measure(self, node: Node, split: Split) -> Histogram | Tallies | None:
        flow, sample = self._flows.at(node), self._sample
        values, amounts = sample.table.x[split.column, flow.rows], flow.amounts(sample.weights)
        known = ~np.isnan(values)
        missing, values = float(amounts[~known].sum()), values[known]
        if not len(values):
            return None
        width = len(sample.table.schema.classes) or len(self.thirds) + 1

        def by_class(bins: Ints, count: int) -> Floats:
            cells = bins * width + self._classes[flow.rows[known]]
            return (
                np.bincount(cells, amounts[known], count * width).astype(float).reshape(-1, width)
            )

        if split.attribute.categorical:
            weights = by_class(values.astype(np.intp), len(split.attribute.values))
            return Tallies(_bars(node, weights), missing)
        edges = _edges(values, split.threshold)
        bins = np.searchsorted(edges[1:-1], values, side="right" if split.strict else "left")
        return Histogram(
            edges, by_class(bins, len(edges) - 1), missing, float(not (values % 1).any())
        )


def _edges(values: Floats, threshold: float | None) -> Floats:
    """Bins are a whole number of the values' own steps wide, or they would alternate in height."""
    ordered = np.sort(values)
    tail = len(ordered) // 100
    cut = float(ordered[0]) if threshold is None else threshold
    low, high = min(ordered[tail], cut), max(ordered[-1 - tail], cut)
    gaps = np.diff(ordered)
    step = float(gaps[gaps > 0].min()) if gaps.any() else 1.0
    width = step * max(np.ceil((high - low) / _BINS / step), 1)
    before, after = (
        max(int(np.ceil(reach / width - 1e-9)), 1) for reach in (cut - low, high - cut)
    )
    return cut + width * np.arange(-before, after + 1, dtype=float)


def _bars(node: Node, weights: Floats) -> list[Tally]:
    sizes = weights.sum(axis=1)
    present = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    tests = np.full(len(present), node.index)
    branches = node.tree.forks.switch.branches(tests, present.astype(float))
    if len(node.children) > 2:  # Every value has a branch: there is no cut to show.
        branches[:] = 0
    sides, bars = np.unique(branches).tolist(), []
    for branch in sides:
        own = present[branches == branch].tolist()
        room = max(_NAMED_VALUES // len(sides), _NAMED_VALUES - len(present) + len(own))
        named = own if len(own) <= room else own[: room - 1]
        parts = [*([code] for code in named), own[len(named) :]]
        bars += [Tally(tuple(part), branch, weights[part].sum(axis=0)) for part in parts if part]
    return bars
