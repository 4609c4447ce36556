"""A fitted scikit-learn tree in dtviz's arrays, with its tests on the original columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dtviz.arrays import Bools, Ints
from dtviz.interop.columns import Column
from dtviz.interop.probing import Probe
from dtviz.scoring.sample import Sample
from dtviz.scoring.splits import NO_BRANCH, Shape, Splits, by_sides
from dtviz.scoring.totals import Totals
from dtviz.table.model import Kind
from dtviz.trace.tree import Given, Tree


@dataclass(frozen=True)
class _Tests:
    """Of some of the model's nodes. Branches are dtviz's, and so swapped where `flipped`."""

    nodes: Ints
    splits: Splits
    unseen: Ints
    flipped: Bools


def translate(
    model: Any, columns: Sequence[Column], probe: Probe, sample: Sample
) -> tuple[Tree, Ints]:
    """The tree for a `tree_`, with the totals of the sample; and its nodes' numbers in `model`."""
    owner = np.full(model.n_features + 1, -1)
    for number, column in enumerate(columns):
        owner[column.features] = number
    owner = owner[np.where(model.children_left < 0, -1, model.feature)]
    parts = [_on_numbers(model, columns, owner, probe)] + [
        _on_categories(model, column, number, np.flatnonzero(owner == number))
        for number, column in enumerate(columns)
        if column.attribute.categorical
    ]
    count = model.node_count
    unseen, flipped = np.full(count, NO_BRANCH), np.zeros(count, dtype=bool)
    for part in parts:
        unseen[part.nodes], flipped[part.nodes] = part.unseen, part.flipped
    order = _level_order(model, flipped)
    inner = np.concatenate([part.nodes for part in parts])
    splits = Splits.join([part.splits for part in parts]).placed(inner, count)[order]
    given = Given(model.value[order, 0], np.maximum(splits.missing, 0), unseen[order])
    none = np.zeros(count)
    empty, stop = Totals(none, none, none[:, None], none), none.astype(np.int8)
    schema, ids = sample.table.schema, np.arange(count)
    tree = Tree(schema, sample.settings, splits, None, empty, stop, ids, given)
    return replace(tree, totals=tree.recount(sample)), order


def _level_order(model: Any, flipped: Bools) -> Ints:
    children = np.column_stack([model.children_left, model.children_right])
    children[flipped] = children[flipped, ::-1]
    levels = [np.zeros(1, np.intp)]
    while len(levels[-1]):
        below = children[levels[-1]].ravel()
        levels.append(below[below >= 0])
    return np.concatenate(levels)


def _on_numbers(model: Any, columns: Sequence[Column], owner: Ints, probe: Probe) -> _Tests:
    """A threshold of infinity parts the known values from the missing ones."""
    numeric = np.array([*(not column.attribute.categorical for column in columns), False])
    nodes = np.flatnonzero(numeric[owner])
    own, threshold = owner[nodes], model.threshold[nodes]
    cut = np.isfinite(threshold)
    places = np.array([column.place for column in columns])[own]
    tests = np.column_stack([places, model.feature[nodes], threshold])[cut]
    tests, index = np.unique(tests, axis=0, return_inverse=True)
    edges = np.full(len(nodes), np.nan)
    edges[cut] = probe.edges(tests[:, 0].astype(int), tests[:, 1].astype(int), tests[:, 2])[index]
    gap = np.array([column.seen[-1, 0] for column in columns])[own]
    missing = np.where(np.isnan(gap), model.missing_go_to_left[nodes] == 0, gap > threshold)
    shape = np.where(cut, Shape.THRESHOLD, Shape.PRESENCE)
    splits = Splits.make(len(nodes), own, shape, threshold=edges, missing=missing)
    return _Tests(nodes, splits, np.full(len(nodes), NO_BRANCH), np.zeros(len(nodes), dtype=bool))


def _on_categories(model: Any, column: Column, number: int, nodes: Ints) -> _Tests:
    """A one-hot test asks "is it red?", so its first branch is the model's second."""
    seen = column.seen.T[np.searchsorted(column.features, model.feature[nodes])]
    as_missing = model.missing_go_to_left[nodes, None] == 0
    right = np.where(np.isnan(seen), as_missing, seen > model.threshold[nodes, None])
    one_hot = column.attribute.kind is Kind.NOMINAL
    flipped = right[:, :-2].any(axis=1) if one_hot else right[:, :-2].all(axis=1)
    second = right ^ flipped[:, None]
    splits = by_sides(number, second[:, :-2], second[:, -1], ordered=not one_hot)
    return _Tests(nodes, splits, second[:, -2].astype(int), flipped)
