"""Candidate splits as objects, made on demand from the arrays that growth left."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from dtviz.arrays import Bools, Ints
from dtviz.scoring.contenders import Found
from dtviz.scoring.cut_points import shortened, with_thresholds
from dtviz.scoring.sample import Sample
from dtviz.trace.reasons import Verdict
from dtviz.trace.split import Split, unpack


@dataclass(frozen=True)
class Candidate:
    split: Split
    gain: float
    """The drop in impurity. With fractional missing values, scaled by the known share."""
    score: float
    """What selection maximises: the gain less any penalty, or its ratio to `split_info`."""
    verdict: Verdict
    split_info: float = 0.0
    penalty: float = 0.0
    """J48's log₂(admissible thresholds) / weight."""
    leading: bool = False
    """Whether it is its attribute's best of its shape, and so meets the other attributes."""
    averaged: bool = False
    """Whether its gain entered the average that a gain ratio must reach."""
    chosen: bool = False

    @property
    def attribute(self) -> str:
        return self.split.attribute.name

    @property
    def threshold(self) -> float | None:
        return None if self.split.attribute.categorical else self.split.threshold

    @property
    def admissible(self) -> bool:
        return self.verdict is not Verdict.TOO_SMALL


@dataclass(frozen=True)
class Judged:
    """Candidates in arrays, with the outcome of their contests."""

    sample: Sample
    found: Found
    verdict: Ints
    averaged: Bools
    leading: Bools | bool = True

    def candidates(self, items: Ints) -> Iterator[Candidate]:
        found, sample = self.found[items], self.sample
        splits, settings = with_thresholds(sample, found.splits), sample.settings
        shown = shortened(sample, splits.column, splits.threshold)
        scores = found.score(settings.criterion)
        leading = np.broadcast_to(self.leading, len(self.found))
        for index, item in enumerate(items.tolist()):
            yield Candidate(
                unpack(splits, index, shown[index], sample.table.schema, settings.strict),
                float(found.gain[index]),
                float(scores[index]),
                Verdict(self.verdict[item]),
                float(found.split_info[index]),
                float(found.penalty[index]),
                bool(leading[item]),
                bool(self.averaged[item]),
            )

    @cached_property
    def _by_node(self) -> tuple[Ints, Ints]:
        splits = self.found.splits
        order = np.lexsort((splits.order(), self.found.node))
        return order, self.found.node[order]

    def at(self, node: int) -> list[Candidate]:
        order, nodes = self._by_node
        return list(self.candidates(order[slice(*np.searchsorted(nodes, [node, node + 1]))]))


class Contests(Protocol):
    def at(self, node: int, depth: int) -> Sequence[Candidate]:
        """The candidates on record for a node of the grown tree, in the order of the columns."""


@dataclass(frozen=True)
class Rounds:
    """What growth records: level by level, each attribute's best candidate at each node."""

    levels: Sequence[Judged]
    forced: Mapping[int, Candidate] = field(default_factory=dict)
    numbers: Ints | None = None
    """Each node's number in `levels`, where a limit on leaves has renumbered the tree."""

    def at(self, node: int, depth: int) -> Sequence[Candidate]:
        node = node if self.numbers is None else int(self.numbers[node])
        listed = self.levels[depth].at(node) if depth < len(self.levels) else []
        forced = self.forced.get(node)
        if forced and all(candidate.split != forced.split for candidate in listed):
            return sorted([*listed, forced], key=lambda candidate: candidate.split.column)
        return listed


@dataclass(frozen=True)
class Listed:
    """What a trace file records."""

    by_node: Sequence[Sequence[Candidate]]

    def at(self, node: int, depth: int) -> Sequence[Candidate]:
        return self.by_node[node]
