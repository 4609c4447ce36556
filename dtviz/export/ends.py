"""Every place where a row can come to rest, with the values that lead there.

The engine's own routing is asked where each value goes, so a program cannot disagree with it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from dtviz.errors import DtvizError
from dtviz.scoring.splits import NO_BRANCH, Shape
from dtviz.table.model import UNSEEN
from dtviz.trace.condition import Condition
from dtviz.trace.tree import Tree

MOST_LEAVES = 20_000
MOST_TERMS = 400
"""Attributes in one rule, or classes in one mixture. SQLite allows an expression 1,000 levels."""


@dataclass(frozen=True)
class Clause:
    """What a path asks of one attribute."""

    condition: Condition
    """On the known values, with thresholds in full."""
    missing: float
    """The part of a row without the value that passes."""

    def __and__(self, other: "Clause") -> "Clause":
        return Clause(self.condition & other.condition, self.missing * other.missing)

    @property
    def takes_known(self) -> bool:
        own = self.condition
        if own.attribute.categorical:
            return bool(own.values) or own.unseen
        return own.known and (own.low is None or own.high is None or own.low < own.high)


@dataclass(frozen=True)
class End:
    """A leaf, or a node with no branch for some category."""

    node: int
    clauses: tuple[Clause, ...]

    @property
    def takes_whole_rows(self) -> bool:
        return all(clause.takes_known or clause.missing == 1 for clause in self.clauses)


@dataclass(frozen=True)
class Ends:
    tree: Tree
    every: tuple[End, ...]

    @classmethod
    def of(cls, tree: Tree) -> "Ends":
        if (leaves := int((tree.arity == 0).sum())) > MOST_LEAVES:
            raise _too_large(f"{leaves:,} leaves", MOST_LEAVES)
        ends = cls(tree, tuple(_ends(tree)))
        if (longest := max(len(end.clauses) for end in ends.every)) > MOST_TERMS:
            raise _too_large(f"{longest:,} attributes on one path", MOST_TERMS)
        if ends.spreads and len(tree.schema.classes) > MOST_TERMS:
            raise _too_large(f"{len(tree.schema.classes):,} classes to mix", MOST_TERMS)
        return ends

    @property
    def whole(self) -> list[End]:
        """A row that is never shared out meets exactly one of these."""
        return [end for end in self.every if end.takes_whole_rows]

    @property
    def spreads(self) -> bool:
        """Whether some row is shared among branches, and gets a mixture of their answers."""
        return any(0 < clause.missing < 1 for end in self.every for clause in end.clauses)

    def answer(self, end: End) -> object:
        if self.tree.schema.regression:
            return float(self.tree.estimate[end.node, 0])
        return self.tree.schema.labels.tolist()[self.tree.predicted[end.node]]


def _too_large(what: str, limit: int) -> DtvizError:
    return DtvizError(
        f"The tree has {what}, and a program may have {limit:,}. "
        "Grow a smaller one, or use dtviz predict."
    )


def _ends(tree: Tree) -> Iterator[End]:
    """Depth first. A path that no row can follow is left out."""
    waiting: list[tuple[int, Mapping[int, Clause], bool]] = [(0, {}, not tree.arity[0])]
    while waiting:
        node, path, rests = waiting.pop()
        if rests:
            yield End(node, tuple(path.values()))
            continue
        column = int(tree.splits.column[node])
        for target, clause in reversed(_ways(tree, node)):
            clause = path[column] & clause if column in path else clause
            if clause.takes_known or clause.missing:
                rests = target == node or not tree.arity[target]
                waiting.append((target, {**path, column: clause}, rests))


def _ways(tree: Tree, node: int) -> list[tuple[int, Clause]]:
    """Each child with what leads to it; for categories, also the node with what stays there."""
    splits, first = tree.splits, int(tree.first[node])
    attribute = tree.schema.attributes[splits.column[node]]
    targets = list(range(first, first + tree.arity[node]))
    shares, anything = tree.missing_shares[targets].tolist(), Condition(attribute)
    if attribute.categorical:
        codes = np.arange(UNSEEN, len(attribute.values), dtype=float)
        unseen, *taken = tree.forks.switch.branches(np.full(len(codes), node), codes).tolist()
        values: dict[int, list[str]] = {k: [] for k in [*range(len(targets)), NO_BRANCH]}
        for value, branch in zip(attribute.values, taken, strict=True):
            values[branch].append(value)
        conditions = [Condition(attribute, tuple(v), unseen=k == unseen) for k, v in values.items()]
        targets, shares = [*targets, node], [*shares, float(not any(shares))]
    elif splits.shape[node] == Shape.PRESENCE:
        conditions = [anything, replace(anything, known=False)]
    else:
        cut, test = float(splits.threshold[node]), replace(anything, strict=tree.settings.strict)
        conditions = [replace(test, high=cut), replace(test, low=cut)]
    return list(zip(targets, map(Clause, conditions, shares), strict=True))
