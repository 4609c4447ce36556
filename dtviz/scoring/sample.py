"""A table made ready for scoring: values ranked once, weights multiplied out."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from dtviz.arrays import Floats, Ints, offsets
from dtviz.errors import DtvizError, suggest
from dtviz.parallel import each
from dtviz.settings import Settings
from dtviz.table.model import Coding, Table


@dataclass(frozen=True)
class Ranking:
    """A value's code is its rank in its column, so sorting codes sorts values."""

    codes: Ints
    """Shape (attributes, rows)."""
    values: Floats
    """Each column's distinct values, ascending, one column after the other."""
    starts: Ints
    missing: int
    """The code of a missing value, above every other."""

    def value(self, columns: Ints, codes: Ints) -> Floats:
        return self.values[self.starts[columns] + codes]


@dataclass(frozen=True)
class Sample:
    table: Table
    settings: Settings

    @cached_property
    def classes(self) -> Ints:
        """Each row's class; 0 throughout for a numeric target."""
        y = self.table.y
        return np.zeros(len(y), np.intp) if self.table.schema.regression else y.astype(np.intp)

    @cached_property
    def sizes(self) -> Floats | None:
        """How many rows each line stands for. Limits count these."""
        return None if self.table.counts is None else self.table.counts.astype(float)

    @cached_property
    def weights(self) -> Floats | None:
        """What each line weighs in a score. The very object `sizes` when the two agree."""
        plain = self.table.weights is None and not self.settings.class_weight
        return self.sizes if plain else self.weigh(self.table)

    def weigh(self, rows: Table) -> Floats:
        """The weights of these or of held-out rows. An unseen class has no class weight."""
        weights = np.ones(len(rows))
        if self.settings.class_weight:
            weights = np.array([*self.class_weights, 1], dtype=float)[rows.y.astype(np.intp)]
        for factor in (rows.counts, rows.weights):
            weights *= 1 if factor is None else factor
        return weights

    @cached_property
    def class_weights(self) -> list[Fraction]:
        names = self.table.schema.classes
        if self.settings.class_weight == ("balanced",):
            sizes = np.bincount(self.classes, self.sizes, len(names)).astype(int).tolist()
            present = len(names) - sizes.count(0)
            return [Fraction(sum(sizes), present * size or 1) for size in sizes]
        given = dict(_class_weight(item, names) for item in self.settings.class_weight)
        return [given.get(name, Fraction(1)) for name in names]

    @cached_property
    def ranking(self) -> Ranking:
        x = self.table.x
        attributes = self.table.schema.attributes
        missing = max([len(self.table), *(len(attribute.values) for attribute in attributes)])
        codes = np.empty(x.shape, dtype=np.int32)

        def rank(column: int) -> Floats:
            coding = attributes[column].coding if self.coded else None
            values = _as_coded(x[column], coding) if coding else x[column]
            gaps = np.isnan(values)
            if attributes[column].categorical and not coding:
                codes[column] = np.where(gaps, missing, values)
                return np.arange(len(attributes[column].values), dtype=float)
            # NaN would put NumPy's sort on its slow path.
            levels, codes[column] = np.unique(np.where(gaps, np.inf, values), return_inverse=True)
            codes[column, gaps] = missing
            return levels[:-1] if gaps.any() else levels

        levels = each(rank, range(len(x)), elements=x.size)
        starts = offsets(np.array([len(values) for values in levels], dtype=np.intp))
        return Ranking(codes, np.concatenate([[], *levels]), starts, missing)

    @cached_property
    def coded(self) -> bool:
        """Whether the columns are seen as an imported model sees them. Its splits are binary."""
        attributes = self.table.schema.attributes
        return self.settings.splits == "binary" and any(item.coding for item in attributes)

    @cached_property
    def incomplete(self) -> list[bool]:
        """Whether each column has a missing value."""
        return [bool(np.isnan(values).any()) for values in self.table.x]

    @cached_property
    def observed(self) -> list[Floats]:
        """Each column's distinct values in the whole table, rows without a target included."""
        levels = np.split(self.ranking.values, self.ranking.starts[1:-1])
        if self.table.unlabelled is None:
            return levels
        pairs = zip(levels, self.table.unlabelled, strict=False)
        return [np.union1d(known, more[~np.isnan(more)]) for known, more in pairs]


def _as_coded(values: Floats, coding: Coding) -> Floats:
    gaps = np.isnan(values)
    if coding.levels:
        values = np.array(coding.levels, dtype=float)[np.where(gaps, 0, values).astype(np.intp)]
    return np.where(gaps, np.nan if coding.fill is None else coding.fill, values)


def _class_weight(item: str, names: tuple[str, ...]) -> tuple[str, Fraction]:
    name, _, number = (part.strip() for part in item.rpartition("="))
    try:
        weight = Fraction(number.replace(",", "."))
    except (ValueError, ZeroDivisionError):
        weight = Fraction(0)
    if not name or weight <= 0:
        raise DtvizError(
            f'--class-weight takes "balanced" or CLASS=WEIGHT with a weight above 0, not "{item}".'
        )
    if name not in names:
        raise DtvizError(f'--class-weight: there is no class "{name}". {suggest(name, names)}')
    return name, weight
