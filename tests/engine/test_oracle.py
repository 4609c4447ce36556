"""The engine against brute force, on every candidate of every node."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.scoring import search
from dtviz.scoring.splits import Shape
from dtviz.trace.reasons import Verdict
from tests import oracle
from tests.tables import random_case, random_table


def exact(value):
    return None if pd.isna(value) else value if isinstance(value, str) else Fraction(str(value))


def oracle_rows(frame, options):
    for line in frame.to_dict("records"):
        size = Fraction(line.get("n", 1))
        factor = exact(options.get("class_weight", {}).get(line["y"], 1))
        values = {name: exact(value) for name, value in line.items()}
        yield oracle.Row(values, values["y"], size, size * exact(line.get("w", 1)) * factor)


def name_of(split):
    if split.shape in (Shape.MULTIWAY, Shape.PRESENCE):
        return split.shape.name.lower()
    first = split.conditions[0].values
    return exact(split.threshold) if first is None else frozenset(first)


@pytest.mark.parametrize("seed", range(400))
def test_every_candidate_and_choice(seed):
    frame, options = random_case(seed)
    trace = dtviz.fit(frame, **options)
    settings = trace.settings
    attributes = {a.name: (a.values, a.name == "size") for a in trace.schema.attributes}
    assert len(attributes) == 5
    pending = [(trace.root, list(oracle_rows(frame, options)))]
    while pending:
        node, rows = pending.pop()
        assert node.tally.weight == oracle.weight(rows)
        assert node.weight == pytest.approx(float(oracle.weight(rows)), abs=1e-12)
        assert node.tally.size == sum(row.size for row in rows)
        if len({row.target for row in rows}) < 2:
            assert node.is_leaf
            continue
        assert node.impurity == pytest.approx(float(oracle.impurity(rows, settings.criterion)))
        expected, listed = oracle.candidates(rows, attributes, settings), list(node.candidates())
        assert [(c.attribute, name_of(c.split), c.admissible) for c in listed] == [
            (c.attribute, c.test, c.admissible) for c in expected
        ]
        for ours, theirs in zip(listed, expected, strict=True):
            assert ours.gain == pytest.approx(float(theirs.gain), abs=1e-12)
            assert ours.score == pytest.approx(float(theirs.score), abs=1e-11)
        winner = oracle.choose(expected, settings)
        assert [c.chosen for c in listed] == [c is winner for c in expected]
        if winner:
            pending.extend(zip(node.children, winner.children, strict=True))
        if winner and settings.criterion != "gain-ratio":
            tied = [c.admissible and abs(c.score - winner.score) < oracle.EQUAL for c in expected]
            assert [c.verdict in (Verdict.BEST, Verdict.TIED) for c in listed] == tied


@pytest.mark.parametrize("criterion", ["gini", "entropy", "mse"])
@pytest.mark.parametrize("gaps", [0, 0.1])
def test_growth_finds_the_first_best_of_the_full_listing(criterion, gaps):
    """Growth skips cuts and subsets that cannot win. The listing skips none."""
    frame = random_table(1, regression=criterion == "mse", gaps=gaps, rows=400)
    if criterion != "mse":
        noise = np.random.default_rng(0).random(400) < 0.1
        frame["y"] = np.where((frame.age > 20) ^ noise, "yes", "no")
    trace = dtviz.fit(frame, "y", algorithm="cart", criterion=criterion, max_depth=7)
    assert len(trace.nodes) > 40
    for node in trace.nodes:
        for best in node.bests():
            own = list(node.candidates(best.attribute))
            top = max(c.gain for c in own)
            assert best == next(c for c in own if c.gain > top - 1e-11)


@pytest.mark.parametrize("seed", range(20))
def test_the_size_of_the_pieces_changes_nothing(seed, monkeypatch):
    frame, options = random_case(seed)
    whole = dtviz.fit(frame, **options)
    monkeypatch.setattr(search, "_BATCH_ENTRIES", 3)
    monkeypatch.setattr(search, "_PIECE_ENTRIES", 7)
    assert dtviz.fit(frame, **options).fingerprint == whole.fingerprint


@pytest.mark.parametrize("classes", [2, 3])
def test_above_twelve_values_the_cuts_of_an_ordering_are_searched(classes):
    draw = np.random.default_rng(classes)
    values = list("abcdefghijklm")
    frame = pd.DataFrame(
        {"x": draw.choice(values, 70), "y": draw.choice(list("pqr")[:classes], 70)}
    )
    root = dtviz.fit(frame, "y", algorithm="cart", max_depth=1).root
    listed = list(root.candidates())
    assert len(listed) == 12
    assert all(c.split.by_ordering for c in listed)
    rows = list(oracle_rows(frame, {}))
    every = oracle.candidates(rows, {"x": (root.split.attribute.values, False)}, root.tree.settings)
    gains = {c.test: float(c.gain) for c in every}
    assert [c.gain for c in listed] == pytest.approx([gains[name_of(c.split)] for c in listed])
    assert classes > 2 or root.chosen.gain == pytest.approx(max(gains.values()))
