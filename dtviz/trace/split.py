"""One test, as a value that can be read and compared."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from dtviz.arrays import offsets
from dtviz.scoring.splits import UNDECIDED, Shape, Splits
from dtviz.scoring.subsets import EXHAUSTIVE_VALUES
from dtviz.table.model import Attribute, Schema
from dtviz.trace.condition import Condition


@dataclass(frozen=True)
class Split:
    attribute: Attribute = field(repr=False)
    column: int
    shape: Shape
    threshold: float | None = None
    """On an ordinal attribute this lies between two codes: read `conditions` instead."""
    shown: float | None = field(default=None, compare=False)
    """The threshold to print. It sends every row of the table the way the real one does."""
    strict: bool = False
    subsets: tuple[tuple[int, ...], ...] = ()
    """The codes in each branch of a subset split: only those present at the node."""
    missing: int | None = None
    """The branch that scored best for the node's missing values."""
    unseen: int | None = field(default=None, compare=False)
    """In an imported tree, the branch of the categories that the table did not have."""

    @property
    def by_ordering(self) -> bool:
        """Whether the values were too many to try every subset, and were ordered instead."""
        return not self.attribute.coding and sum(map(len, self.subsets)) > EXHAUSTIVE_VALUES

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """One per branch."""
        return tuple(
            replace(condition, missing=branch == self.missing, unseen=branch == self.unseen)
            if branch in (self.missing, self.unseen)
            else condition
            for branch, condition in enumerate(self._known_values())
        )

    def _known_values(self) -> list[Condition]:
        attribute, names = self.attribute, self.attribute.values
        if self.shape is Shape.PRESENCE:
            return [Condition(attribute), Condition(attribute, known=False)]
        if self.shape is Shape.MULTIWAY:
            return [Condition(attribute, (name,)) for name in names]
        if self.threshold is None:
            return [Condition(attribute, tuple(names[c] for c in part)) for part in self.subsets]
        if attribute.categorical:
            cut = int(self.threshold) + 1
            return [Condition(attribute, names[:cut]), Condition(attribute, names[cut:])]
        return [
            Condition(attribute, high=self.shown, strict=self.strict),
            Condition(attribute, low=self.shown, strict=self.strict),
        ]


def unpack(splits: Splits, item: int, shown: float, schema: Schema, strict: bool) -> Split:
    column, shape = int(splits.column[item]), Shape(splits.shape[item])
    cut, missing = shape is Shape.THRESHOLD, int(splits.missing[item])
    subsets: tuple[tuple[int, ...], ...] = ()
    if shape is Shape.SUBSET:
        members = splits.pool[splits.start[item] :][: splits.length[item]].tolist()
        subsets = tuple(tuple(m >> 1 for m in members if m & 1 == side) for side in (0, 1))
    return Split(
        schema.attributes[column],
        column,
        shape,
        float(splits.threshold[item]) if cut else None,
        float(shown) if cut else None,
        strict and cut,
        subsets,
        None if missing == UNDECIDED else missing,
    )


def pack(tests: Sequence[Split]) -> Splits:
    members = [
        sorted(2 * code + side for side, part in enumerate(test.subsets) for code in part)
        for test in tests
    ]
    lengths = np.array([len(own) for own in members], dtype=np.intp)
    return Splits.make(
        len(tests),
        [test.column for test in tests],
        [test.shape for test in tests],
        threshold=[np.nan if test.threshold is None else test.threshold for test in tests],
        missing=[UNDECIDED if test.missing is None else test.missing for test in tests],
        start=offsets(lengths)[:-1],
        length=lengths,
        pool=[member for own in members for member in own],
    )
