"""The rows of many nodes, sorted by several attributes and summed value by value.

A *segment* is one attribute at one node; a *group* is the rows of a segment that share a value.
Every kind of split is scored from these sums. One integer sort orders all segments at once.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtviz.arrays import Bools, Floats, Ints
from dtviz.scoring.flow import Flow
from dtviz.scoring.impurity import COSTS
from dtviz.scoring.sample import Sample
from dtviz.scoring.totals import Totals

# Sums run in fixed point. Integer addition is exact, so neither the order of the rows nor the
# neighbouring nodes can touch a score; it is also ten times as fast as a float cumsum.
_ONE = 2.0**61


class Batch:
    """Non-empty nodes numbered from 0, and what each of their entries adds to the sums."""

    def __init__(self, sample: Sample, flow: Flow, totals: Totals) -> None:
        self.sample, self.settings, self.flow, self.totals = sample, sample.settings, flow, totals
        self.tolerance = totals.tolerance(self.settings)
        self.scale = totals.impurity if self.settings.regression else np.ones(len(totals.size))
        """Sums are shares of their node. This turns a cost back into units of impurity."""
        terms = self._terms()
        self._scored = len(terms)
        self.size_row = 0
        """The row of the sums that counts rows. It is the weight unless rows are weighted."""
        if sample.weights is not sample.sizes:
            self.size_row = len(terms)
            terms.append(flow.amounts(sample.sizes) / totals.size[flow.nodes])
        self.terms = np.empty((len(terms), len(flow)), dtype=np.int64)
        for fixed, term in zip(self.terms, terms, strict=True):
            fixed[:] = term * _ONE
        self.sums = np.add.reduceat(self.terms, flow.starts[:-1], axis=1)

    def _terms(self) -> list[Floats]:
        flow, totals, table = self.flow, self.totals, self.sample.table
        share = flow.amounts(self.sample.weights) / totals.weight[flow.nodes]
        if self.settings.regression:
            deviation = totals.deviation(self.settings)
            z = table.y[flow.rows] - totals.value[:, 0][flow.nodes]
            z /= np.where(deviation > 0, deviation, 1)[flow.nodes]
            return [share, share * z, share * z * z]
        return [share, *(share * (self.classes == c) for c in range(len(table.schema.classes)))]

    @cached_property
    def classes(self) -> Ints:
        return self.sample.classes[self.flow.rows].astype(np.int16)

    def cost(self, sums: Floats) -> Floats:
        return COSTS[self.settings.criterion](sums[: self._scored])


@dataclass(frozen=True)
class Groups:
    """Segments run attribute by attribute. A segment's missing values are its last group."""

    batch: Batch
    columns: Ints
    """Per segment."""
    nodes: Ints
    """Per segment."""
    starts: Ints
    """Where each segment's groups start."""
    running: Ints
    """Per group, the fixed-point sums of its segment up to and including it."""
    _ends: Ints
    _keys: Ints

    def code(self, groups: Ints, *, following: bool = False) -> Ints:
        """The code of each group's last row, or of the row that follows it."""
        keys = self._keys.take(self._ends[groups] + following, mode="clip")
        return keys & ((1 << self.batch.sample.ranking.missing.bit_length()) - 1)

    @cached_property
    def incomplete(self) -> Bools:
        """Whether each segment has missing values."""
        return self.code(self.starts[1:] - 1) == self.batch.sample.ranking.missing

    @cached_property
    def values(self) -> Ints:
        """How many groups of known values each segment has."""
        return np.diff(self.starts) - self.incomplete

    @cached_property
    def whole(self) -> Floats:
        """Per segment, the sums of all rows."""
        return np.tile(self.batch.sums / _ONE, len(self.nodes) // self.batch.sums.shape[1])

    @cached_property
    def known(self) -> Floats:
        """Per segment, the sums of the rows that have a value."""
        if not self.incomplete.any():
            return self.whole
        last = self.running.take(self.starts[:-1] + self.values - 1, axis=1)
        return last * ((self.values > 0) / _ONE)

    def upto(self) -> Floats:
        return self.running * (1 / _ONE)

    @cached_property
    def own(self) -> Floats:
        """Per group, the sums of its own rows."""
        own = np.diff(self.running, axis=1, prepend=0)
        own[:, self.starts[:-1]] = self.running[:, self.starts[:-1]]
        return own * (1 / _ONE)


def group(batch: Batch, columns: Ints, codes: Ints, *, merge_runs: bool = False) -> Groups:
    """Sort and sum. `codes` has shape (columns, entries).

    With `merge_runs`, neighbouring single rows of one class form one group: a cut between them
    never has the best gain under a strictly concave impurity (Fayyad and Irani, 1992).
    """
    flow, missing = batch.flow, batch.sample.ranking.missing
    entry_bits = len(flow).bit_length()
    keys = np.left_shift(codes, entry_bits, dtype=np.int64)
    keys |= flow.nodes << (missing.bit_length() + entry_bits) | np.arange(len(flow))
    keys.sort(axis=1)
    keys = keys.ravel()
    order = keys & ((1 << entry_bits) - 1)
    keys >>= entry_bits

    nodes = np.tile(np.arange(len(flow.starts) - 1), len(columns))
    lasts = (np.arange(len(columns))[:, None] * len(flow) + flow.starts[1:] - 1).ravel()
    is_end = np.empty(len(keys), dtype=bool)
    np.not_equal(keys[1:], keys[:-1], out=is_end[:-1])
    is_end[lasts] = True
    if merge_runs:
        _merge_runs(is_end, batch.classes.take(order), lasts, flow, codes == missing)
    ends = np.flatnonzero(is_end)

    running = np.empty((len(batch.terms), len(ends)), dtype=np.int64)
    for terms, sums, out in zip(batch.terms, batch.sums, running, strict=True):
        ordered = terms.take(order)
        ordered[lasts[:-1] + 1] -= sums[nodes[:-1]]  # start each segment from zero
        if len(ends) == len(keys):
            np.cumsum(ordered, out=out)
        else:
            np.cumsum(ordered, out=ordered).take(ends, out=out, mode="clip")
    starts = np.concatenate([[0], np.searchsorted(ends, lasts) + 1])
    per_segment = np.repeat(columns, len(flow.starts) - 1)
    return Groups(batch, per_segment, nodes, starts, running, ends, keys)


def _merge_runs(is_end: Bools, classes: Ints, lasts: Ints, flow: Flow, gaps: Bools) -> None:
    is_end[1:-1] &= ~(is_end[:-2] & is_end[2:] & (classes[1:-1] == classes[2:]))
    is_end[lasts] = True
    if gaps.any():
        is_end[lasts - np.add.reduceat(gaps, flow.starts[:-1], axis=1).ravel()] = True
