"""The rows of many nodes, sorted by several attributes and summed value by value.

A *segment* is one attribute at one node; a *group* is the rows of a segment that share a value.
Every kind of split is scored from these sums. One integer sort orders all segments at once.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtviz.arrays import Bools, Floats, Ints
from dtviz.scoring.batch import UNIT, Batch
from dtviz.scoring.flow import Flow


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
    upto: Floats
    """Per group, the sums of its segment up to and including it."""
    shortcuts: bool
    """Whether candidates that provably cannot be their attribute's best may be left out."""
    _ends: Ints | None
    """Where each group ends among the keys. None if every group is one row."""
    _keys: Ints

    def code(self, groups: Ints, *, following: bool = False) -> Ints:
        """The code of each group's last row, or of the row that follows it."""
        ends = groups if self._ends is None else self._ends[groups]
        keys = self._keys.take(ends + following, mode="clip")
        return keys & ((1 << self.batch.sample.ranking.missing.bit_length()) - 1)

    @cached_property
    def incomplete(self) -> Bools:
        """Whether each segment has missing values."""
        if not any(self.batch.sample.incomplete):
            return np.zeros(len(self.nodes), dtype=bool)
        return self.code(self.starts[1:] - 1) == self.batch.sample.ranking.missing

    @cached_property
    def values(self) -> Ints:
        """How many groups of known values each segment has."""
        return np.diff(self.starts) - self.incomplete

    @cached_property
    def whole(self) -> Floats:
        """Per segment, the sums of all rows."""
        return self.upto.take(self.starts[1:] - 1, axis=1)

    @cached_property
    def known(self) -> Floats:
        """Per segment, the sums of the rows that have a value."""
        if not self.incomplete.any():
            return self.whole
        return self.upto.take(self.starts[:-1] + self.values - 1, axis=1) * (self.values > 0)

    @cached_property
    def own(self) -> Floats:
        """Per group, the sums of its own rows."""
        own = self.upto.copy()
        own[:, 1:] -= self.upto[:, :-1]
        own[:, self.starts[:-1]] = self.upto[:, self.starts[:-1]]
        return own

    def reordered(self, order: Ints) -> "Groups":
        """The groups in another order, each still in its segment."""
        terms = (self.own / UNIT).astype(np.int64).take(order, axis=1)
        sums = np.add.reduceat(terms, self.starts[:-1], axis=1)
        terms[:, self.starts[1:-1]] -= sums[:, :-1]
        ends = order if self._ends is None else self._ends[order]
        return replace(self, upto=terms.cumsum(axis=1) * UNIT, _ends=ends)


def group(batch: Batch, columns: Ints, codes: Ints, *, shortcuts: bool = False) -> Groups:
    """Sort and sum. `codes` has shape (columns, entries)."""
    flow, missing = batch.flow, batch.sample.ranking.missing
    entry_bits = len(flow).bit_length()
    keys = np.left_shift(codes, entry_bits, dtype=np.int64)
    keys |= flow.nodes << (missing.bit_length() + entry_bits) | np.arange(len(flow))
    keys.sort(axis=1)
    keys = keys.ravel()
    order = keys & ((1 << entry_bits) - 1)
    keys >>= entry_bits

    count = len(flow.starts) - 1
    nodes = np.tile(np.arange(count), len(columns))
    lasts = (np.arange(len(columns))[:, None] * len(flow) + flow.starts[1:] - 1).ravel()
    is_end = np.empty(len(keys), dtype=bool)
    np.not_equal(keys[1:], keys[:-1], out=is_end[:-1])
    is_end[lasts] = True
    only_cut = not batch.sample.table.schema.attributes[columns[0]].categorical
    if shortcuts and only_cut and batch.has_long_runs and 4 * np.count_nonzero(is_end) > len(keys):
        _merge_runs(is_end, batch.classes.take(order), lasts, flow, codes == missing)
    ends = None if is_end.all() else np.flatnonzero(is_end)

    upto = np.empty((len(batch.terms), len(keys if ends is None else ends)))
    rows = list(zip(batch.terms, batch.sums.take(nodes[:-1], axis=1), upto, strict=True))
    if ends is None and batch.equal_weights is not None:
        upto[0].reshape(len(columns), -1)[:] = batch.equal_weights
        del rows[0]
    firsts, running = lasts[:-1] + 1, np.empty_like(keys)
    for terms, sums, out in rows:
        terms.take(order, out=running, mode="wrap")  # no index wraps; it is the quickest mode
        running[firsts] -= sums  # start each segment from zero
        running.cumsum(out=running)
        out[:] = running if ends is None else running.take(ends)
        out *= UNIT
    starts = np.concatenate([[0], (lasts if ends is None else np.searchsorted(ends, lasts)) + 1])
    return Groups(batch, np.repeat(columns, count), nodes, starts, upto, shortcuts, ends, keys)


def _merge_runs(is_end: Bools, classes: Ints, lasts: Ints, flow: Flow, gaps: Bools) -> None:
    """Make one group of neighbouring single rows of one class.

    Under a strictly concave impurity no cut between them is best (Fayyad and Irani, 1992).
    """
    is_end[1:-1] &= ~(is_end[:-2] & is_end[2:] & (classes[1:-1] == classes[2:]))
    is_end[lasts] = True
    if gaps.any():
        is_end[lasts - np.add.reduceat(gaps, flow.starts[:-1], axis=1).ravel()] = True
