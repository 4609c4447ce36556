"""Tables to try: drawn around a random tree, and then changed a cell at a time."""

from dataclasses import dataclass, replace

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.exam.variants.dice import Dice
from dtviz.exam.variants.recipe import Recipe
from dtviz.table.model import Attribute, Kind, Table

_REDRAWS = 20
_NOISE = 8
"""A numeric target strays from its leaf's level by up to one such part of its range."""


@dataclass(frozen=True)
class Draft:
    """Categories have the codes of the recipe's columns."""

    x: Floats
    y: Floats

    def table(self, recipe: Recipe) -> Table:
        """With the categories in the order that a reader of its file meets them."""
        schema = recipe.columns.schema
        attributes, x = zip(*map(_as_first_seen, schema.attributes, self.x), strict=True)
        target, y = _as_first_seen(schema.target, self.y)
        schema = replace(schema, attributes=attributes, target=target)
        return Table(schema, np.array(x), y, labels=recipe.labels, source=recipe.place.file)

    def changed(self, recipe: Recipe, dice: Dice) -> "Draft":
        """One row gets another target, or another cell, perhaps on the pattern of another row."""
        x, y, columns = self.x.copy(), self.y.copy(), recipe.columns
        row, column, move = dice.below(len(y)), dice.below(len(x)), dice.below(4)
        if move == 0:
            y[row] = dice.pick([value for value in columns.target if value != y[row]])
            return Draft(x, y)
        if move == 1:
            model = dice.below(len(y))
            x[:, row] = np.where(np.isnan(x[:, model]), x[:, row], x[:, model])
            y[row] = y[model]
        x[column, row] = dice.pick(columns.attributes[column])
        x[np.isnan(self.x)] = np.nan
        return Draft(x, y)


def _as_first_seen(attribute: Attribute, cells: Floats) -> tuple[Attribute, Floats]:
    if attribute.kind is not Kind.NOMINAL:
        return attribute, cells
    listed = cells.tolist()
    order = list(dict.fromkeys(cell for cell in listed if not np.isnan(cell)))
    codes = {old: float(new) for new, old in enumerate(order)}
    values = tuple(attribute.values[int(code)] for code in order)
    return replace(attribute, values=values), np.array([codes.get(cell, cell) for cell in listed])


def random_rows(recipe: Recipe, count: int, dice: Dice, taken: Floats | None = None) -> Floats:
    """Shape (attributes, rows). They differ from each other and the taken ones, if that is easy."""
    seen = set() if taken is None else set(map(tuple, taken.T.tolist()))
    rows = []
    for _ in range(count):
        for _ in range(_REDRAWS):
            if (row := tuple(map(dice.pick, recipe.columns.attributes))) not in seen:
                break
        seen.add(row)
        rows.append(row)
    return np.array(rows).T.copy()


def near(recipe: Recipe, level: float, dice: Dice) -> float:
    """A value of a numeric target."""
    values = recipe.columns.target
    reach = max(len(values) // _NOISE, 1)
    place = int(np.searchsorted(values, round(level, 9)))
    return dice.pick(values[max(place - reach, 0) : place + reach + 1])


def planted(recipe: Recipe, root: int | None, dice: Dice) -> Draft:
    """Rows whose targets follow a tree of the wanted size. The greedy tree is often that one."""
    wanted, columns = recipe.constraints, recipe.columns
    root = dice.below(len(columns.attributes)) if root is None else root
    x, y = random_rows(recipe, 2 * wanted.rows, dice), np.zeros(2 * wanted.rows)
    leaves = _leaves(recipe, x, root, dice)
    levels = dice.shuffled(columns.target)
    for place, rows in enumerate(leaves):  # so that neighbours differ
        level = levels[place % len(levels)]
        y[rows] = [near(recipe, level, dice) for _ in rows] if columns.schema.regression else level
    kept = _favouring(x[root], y, leaves, dice)[: wanted.rows]
    x, y = x.take(order := dice.shuffled(kept), axis=1), y[order]
    if wanted.missing_values:
        # One is in the root's column, so that every variant has a row to share out.
        first = root * wanted.rows + dice.below(wanted.rows)
        cells = dict.fromkeys([first, *dice.shuffled(range(x.size))])
        x.flat[list(cells)[: wanted.missing_values]] = np.nan
    return Draft(x, y)


def _favouring(root: Floats, y: Floats, leaves: list[Ints], dice: Dice) -> list[int]:
    """A row of each leaf, and then mostly rows that let the root tell the targets apart."""
    rows = dice.shuffled(range(len(y)))
    # By the root's value, the target that it leans to.
    leaning = {root[row]: y[row] for row in rows}
    rest = sorted(rows, key=lambda row: y[row] != leaning[root[row]] and dice.below(5) > 0)
    return list(dict.fromkeys([*(int(leaf[0]) for leaf in leaves if len(leaf)), *rest]))


def _leaves(recipe: Recipe, x: Floats, root: int, dice: Dice) -> list[Ints]:
    """From left to right. One path is grown to the wanted depth, and then any leaf above it."""
    wanted = recipe.constraints
    depth = dice.pick(wanted.depth or (min(2, (wanted.inner_nodes or (2,))[-1]),))
    tests = dice.pick(wanted.inner_nodes or (depth + 1,))
    leaves = [(np.arange(x.shape[1]), 0)]
    for test in range(tests):
        levels = [test] if test < depth else range(depth if wanted.depth else tests)
        mixed = [k for k, (rows, _) in enumerate(leaves) if np.ptp(x[:, rows], axis=1).any()]
        if not (open_ := [k for k in mixed if leaves[k][1] in levels]):
            break
        rows, level = leaves[place := dice.pick(open_)]
        column = dice.pick(np.flatnonzero(np.ptp(x[:, rows], axis=1)).tolist()) if test else root
        parts = _parted(recipe, column, x[column, rows], dice)
        leaves[place : place + 1] = [(rows[part], level + 1) for part in parts]
    return [rows for rows, _ in leaves]


def _parted(recipe: Recipe, column: int, cells: Floats, dice: Dice) -> list[Ints]:
    attribute, values = recipe.columns.schema.attributes[column], np.unique(cells).tolist()
    if attribute.kind is Kind.NOMINAL:
        values = dice.shuffled(values)
    if len(values) < 3 or (attribute.categorical and recipe.views.main.splits != "binary"):
        return [np.flatnonzero(cells == value) for value in values]
    first = np.isin(cells, values[: 1 + dice.below(len(values) - 1)])
    return [np.flatnonzero(first), np.flatnonzero(~first)]
