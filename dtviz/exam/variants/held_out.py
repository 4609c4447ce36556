"""Validation and test rows, which a variant's tree gets mostly right."""

from dataclasses import replace

import numpy as np

from dtviz.arrays import Floats
from dtviz.exam.variants.dice import Dice
from dtviz.exam.variants.drafts import near, random_rows
from dtviz.exam.variants.measures import inner
from dtviz.exam.variants.recipe import Recipe
from dtviz.table.model import Table
from dtviz.trace.prediction import Prediction
from dtviz.trace.trace import Trace
from dtviz.trace.tree import Tree

_POOL = 100
"""Further rows, among which to find one of each predicted class."""


def validation_rows(recipe: Recipe, trace: Trace, dice: Dice) -> Table:
    """They follow the grown tree less one of its subtrees, which pruning is then likely to cut."""
    tree, below_root = trace.grown, [node.id for node in inner(trace)[1:]]
    if below_root:
        tree = tree.pruned(tree.ids == dice.pick(below_root))
    count = recipe.constraints.validation_rows
    x = random_rows(recipe, count, dice, trace.sample.table.x)
    return _labelled(recipe, tree, x, count // 6, dice)


def test_rows(recipe: Recipe, trace: Trace, dice: Dice) -> Table:
    """The tree gets a quarter wrong, and one of each of its classes right."""
    count = recipe.constraints.test_rows
    x = random_rows(recipe, count + _POOL, dice, trace.sample.table.x)
    firsts: list[int] = []
    if not trace.schema.regression:
        firsts = np.unique(Prediction.of(trace.final, x).classes, return_index=True)[1].tolist()
    rows = list(dict.fromkeys([*firsts, *range(count)]))[:count]
    return _labelled(recipe, trace.final, x[:, rows[::-1]], max(count // 4, 1), dice)


def _labelled(recipe: Recipe, tree: Tree, x: Floats, wrong: int, dice: Dice) -> Table:
    """The first rows get the wrong classes, and then all are shuffled."""
    prediction, classes = Prediction.of(tree, x), len(tree.schema.classes)
    if tree.schema.regression:
        y = np.array([near(recipe, level, dice) for level in prediction.estimates[:, 0].tolist()])
    else:
        y = prediction.classes.astype(float)
        y[:wrong] = [(right + 1 + dice.below(classes - 1)) % classes for right in y[:wrong]]
    table = Table(tree.schema, x, y, source=recipe.place.file)
    return replace(table.take(np.array(dice.shuffled(range(len(y))))), labels=None)
