"""The record of each kind of pruning. Nodes are named by their ids in the grown tree."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from dtviz.trace.tree import Tree


@dataclass(frozen=True)
class Step:
    """One tree of the nested sequence. It is the best from its `alpha` up to the next one's."""

    alpha: float
    cut: tuple[int, ...]
    """The weakest links that turn the previous tree into this one."""
    leaves: int
    risk: float
    """R(T), as a share of the training weight."""
    loss: float | None = None
    """Mean loss on held-out rows."""
    standard_error: float | None = None


@dataclass(frozen=True)
class Link:
    """An inner node of one tree of the sequence."""

    node: int
    risk: float
    subtree_risk: float
    leaves: int

    @property
    def g(self) -> float:
        return max(self.risk - self.subtree_risk, 0) / (self.leaves - 1)


@dataclass(frozen=True)
class CostComplexity:
    steps: tuple[Step, ...]
    """From the grown tree, which cuts nothing, to the root alone."""
    chosen: int
    alpha: float | None = None
    """The given alpha. Without one, held-out rows chose."""
    best: int | None = None
    """The step with the least held-out loss."""
    folds: int | None = None
    """How many folds gave the losses; None for a validation set."""
    held_out: float | None = None
    """The weight of the held-out rows."""
    parts: tuple[tuple[int, ...], ...] = ()
    """The rows of each fold, for an exam-sized table that is no count table."""

    def cut(self, step: int) -> frozenset[int]:
        """All the nodes that have been made leaves by a step."""
        return frozenset(node for earlier in self.steps[: step + 1] for node in earlier.cut)

    def links(self, grown: Tree, step: int) -> list[Link]:
        """The inner nodes of a step's tree. The weakest of them are the next step's `cut`."""
        tree = grown.pruned(np.isin(grown.ids, list(self.cut(step))))
        risks, leaves = tree.below(tree.risk), tree.below(np.ones(len(tree)))
        return [
            Link(int(tree.ids[t]), float(tree.risk[t]), float(risks[t]), int(leaves[t]))
            for t in np.flatnonzero(tree.arity)
        ]


@dataclass(frozen=True)
class Trial:
    """A node against its subtree. Errors are weights, or sums of squares for a numeric target."""

    node: int
    weight: float
    """Of the rows that reach it."""
    leaf_errors: float
    subtree_errors: float
    pruned: bool
    tied: bool = False


@dataclass(frozen=True)
class ReducedError:
    trials: tuple[Trial, ...]
    """On the validation rows: deepest level first, left to right."""
    weight: float
    errors: float
    """Of the whole tree, before any trial."""
    set_aside: bool = False
    """Whether the validation rows are a third of the table, no other having been given."""


@dataclass(frozen=True)
class Estimate:
    """A node as a leaf: its training weight and errors, and the errors to expect of it."""

    node: int
    weight: float
    errors: float
    expected: float


@dataclass(frozen=True)
class Visit:
    """A node against the leaves of its subtree. A node that is raised is visited anew."""

    leaf: Estimate
    subtree: tuple[Estimate, ...]
    outcome: Literal["keep", "prune", "raise"]
    largest: int | None = None
    """Under subtree raising: the largest child."""
    raised: tuple[Estimate, ...] = ()
    """The leaves of that child, once all the node's rows are sent through it."""


@dataclass(frozen=True)
class Pessimistic:
    visits: tuple[Visit, ...]
    """Children before their parent."""
    slack: float = 0.0
    """By how many errors the smaller tree may be worse and still be taken."""


Pruning: TypeAlias = CostComplexity | ReducedError | Pessimistic
METHODS: dict[str, type] = {
    "cost-complexity": CostComplexity,
    "reduced-error": ReducedError,
    "pessimistic": Pessimistic,
}
