"""Rows on their way through a tree."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtviz.arrays import Array, Floats, Ints, offsets


@dataclass(frozen=True)
class Flow:
    """Each entry is a row at a node. A row with a missing value may be at several, in fractions."""

    rows: Ints
    nodes: Ints
    fractions: Floats | None = None
    """None while every row is whole."""

    @classmethod
    def enter(cls, rows: Ints, node: int = 0, fractions: Floats | None = None) -> "Flow":
        return cls(rows, np.full(len(rows), node, dtype=np.intp), fractions)

    @classmethod
    def join(cls, parts: list["Flow"]) -> "Flow":
        parts = parts or [cls.enter(np.zeros(0, np.intp))]
        whole = all(part.fractions is None for part in parts)
        return cls(
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.nodes for part in parts]),
            None if whole else np.concatenate([part.amounts(None) for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, entries: Array | slice) -> "Flow":
        fractions = None if self.fractions is None else self.fractions[entries]
        return Flow(self.rows[entries], self.nodes[entries], fractions)

    def at(self, nodes: Ints) -> "Flow":
        """The same entries under other node numbers."""
        return Flow(self.rows, nodes, self.fractions)

    def by_node(self) -> "Flow":
        """Sorted by node, and otherwise in the same order."""
        bits = len(self).bit_length()
        keys = self.nodes << bits | np.arange(len(self))
        keys.sort()
        return self[keys & ((1 << bits) - 1)]

    @cached_property
    def starts(self) -> Ints:
        """Where each node's entries start, in a flow sorted by node."""
        return offsets(np.bincount(self.nodes))

    def amounts(self, per_row: Floats | None) -> Floats:
        """Each entry's part of a quantity given per row; None stands for 1 each."""
        whole = np.ones(len(self)) if per_row is None else per_row[self.rows]
        return whole if self.fractions is None else whole * self.fractions
