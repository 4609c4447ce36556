"""The record of one fit."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from dtviz.arrays import Array, Floats
from dtviz.errors import DtvizError
from dtviz.output import PathLike
from dtviz.scoring.cut_points import shortened
from dtviz.scoring.sample import Sample
from dtviz.settings import Settings
from dtviz.table.model import Note, Schema, Table
from dtviz.trace.candidate import Contests
from dtviz.trace.display import Displayed
from dtviz.trace.exact import Ledger, RowSet
from dtviz.trace.fingerprint import fingerprint
from dtviz.trace.node import Node
from dtviz.trace.prediction import Prediction
from dtviz.trace.pruning import Pruning, Trial
from dtviz.trace.tree import Tree


@dataclass(frozen=True)
class Summary:
    leaves: int
    nodes: int
    depth: int

    @classmethod
    def of(cls, tree: Tree) -> "Summary":
        return cls(int((tree.arity == 0).sum()), len(tree), len(tree.levels) - 1)


@dataclass(frozen=True)
class Journey:
    """One row's way through the final tree."""

    nodes: tuple[Node, ...]
    """Every node that it reaches, level by level."""
    ends: tuple[tuple[Node, float], ...]
    """Where it rests, with which fraction: at a leaf, or where no branch takes its category."""
    prediction: str | float
    probabilities: dict[str, float]


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Displayed):
    grown: Tree
    final: Tree
    """The tree that predicts: the grown one, pruned."""
    contests: Contests
    forced: frozenset[int] = frozenset()
    collapsed: tuple[Trial, ...] = ()
    """Subtrees undone before pruning, because they did not lower the training errors."""
    pruning: Pruning | None = None
    rows: Sample | None = None
    validation: Table | None = None
    source: str = ""
    notes: tuple[Note, ...] = ()
    files: tuple[PathLike, ...] = ()
    """What this trace was made from in this run. No output may replace them."""

    saved_shown: Floats | None = None
    """`shown`, in a trace that has no rows to find it from."""
    imported: str = ""
    """The model whose tree this is, by name. Empty for a tree that dtviz grew."""
    refit: "Callable[[Table], Trace] | None" = None
    """Fits a clone of an imported model on `table.take(rows)`. A file does not keep it."""

    def __repr__(self) -> str:
        name, leaves = self.schema.target.name, self.summary.leaves
        return f"<Trace of {name!r}: {self.settings.algorithm}, {leaves} leaves>"

    @property
    def schema(self) -> Schema:
        return self.grown.schema

    @property
    def settings(self) -> Settings:
        return self.grown.settings

    @property
    def table(self) -> Table | None:
        return self.rows.table if self.rows else None

    @property
    def sample(self) -> Sample:
        if self.rows is None:
            raise DtvizError(
                "This needs the training rows, and the trace was saved without them. "
                "Start from the table, or save the trace with --with-rows."
            )
        return self.rows

    @cached_property
    def shown(self) -> Floats:
        """By id, the thresholds to print."""
        if self.saved_shown is not None:
            return self.saved_shown
        return shortened(self.sample, self.grown.splits.column, self.grown.splits.threshold)

    @cached_property
    def everyone(self) -> RowSet:
        return RowSet(Ledger(self.sample), ((Fraction(1), np.arange(len(self.sample.table))),))

    @cached_property
    def root(self) -> Node:
        """Of the final tree. `node(0)` is the root of the grown one."""
        return self.node(0) if self.final is self.grown else Node(self, self.final, 0)

    @cached_property
    def _nodes(self) -> dict[int, Node]:
        return {0: Node(self, self.grown, 0)}

    def node(self, number: int) -> Node:
        """A node of the tree as grown."""
        if not 0 <= number < len(self.grown):
            raise DtvizError(f"There is no node {number}: they are 0 to {len(self.grown) - 1}.")
        unknown = [number]
        while unknown[-1] not in self._nodes:
            unknown.append(int(self.grown.parent[unknown[-1]]))
        for ancestor in reversed(unknown[1:]):
            self._nodes.update((child.id, child) for child in self._nodes[ancestor].children)
        return self._nodes[number]

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """The tree as grown, by id."""
        return tuple(map(self.node, range(len(self.grown))))

    @property
    def summary(self) -> Summary:
        return Summary.of(self.final)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.final)

    def predict(self, rows: Any) -> Array:
        """A class or a number for each row of a DataFrame, a file, a dict or a list of dicts."""
        prediction = self.answer(rows)
        if self.schema.regression:
            return prediction.estimates[:, 0]
        return self.schema.labels[prediction.classes]

    def predict_proba(self, rows: Any) -> Floats:
        """Class probabilities, in the order of `schema.classes`."""
        if self.schema.regression:
            raise DtvizError("A regression tree has no class probabilities: use predict.")
        return self.answer(rows).estimates

    def answer(self, rows: Any) -> Prediction:
        from dtviz.table.notes import announce
        from dtviz.table.read import read_rows

        if isinstance(rows, np.ndarray):
            rows = self._named(rows)
        table = rows if isinstance(rows, Table) else announce(read_rows(rows, self.schema))
        return Prediction.of(self.final, table.x)

    def _named(self, rows: Array) -> Any:
        import pandas as pd

        names = [attribute.name for attribute in self.schema.attributes]
        if rows.shape[1:] != (len(names),):
            raise DtvizError(
                f"An array needs one column for each of the {len(names)} attributes, in their "
                "order. Or give a DataFrame, whose columns are found by name."
            )
        return pd.DataFrame(rows, columns=names, copy=False).infer_objects()

    def follow(self, table: Table, row: int) -> Journey:
        """Explain one row of a table that was read under this trace's schema."""
        single = table.take(np.array([row]))
        reached = {0: self.root}
        nodes, ends = [], []
        for flow, resting in self.final.descend(single.x, np.array([0])):
            for entry in np.argsort(flow.nodes):
                nodes.append(node := reached[int(flow.nodes[entry])])
                reached.update((child.index, child) for child in node.children)
                if resting[entry]:
                    ends.append((node, float(flow.amounts(None)[entry])))
        answer = self.answer(single)
        estimates = answer.estimates[0].tolist()
        classes = self.schema.classes
        prediction = classes[answer.classes[0]] if classes else estimates[0]
        return Journey(
            tuple(nodes), tuple(ends), prediction, dict(zip(classes, estimates, strict=False))
        )

    def save(self, path: PathLike, *, with_rows: bool | None = None) -> None:
        """Write JSON. By default it includes the rows only of an exam-sized table."""
        from dtviz.trace.saving import save

        save(self, path, with_rows)
