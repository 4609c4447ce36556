"""Variants against their constraints, as the brute-force oracle sees their CSV files."""

import csv
import io
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import islice

import pytest

import dtviz
from dtviz.exam.loading import load_exercise
from dtviz.exam.solving import solve
from dtviz.exam.variants.generate import series, settled_recipe, variant
from dtviz.exam.variants.sheets import csv_text, reading
from dtviz.settings import Settings
from tests import oracle

TREE = '[[question]]\nkind = "tree"\n'
TENNIS = 'data = "tennis.csv"\n'
PINNED = ["01-NCT", "02-JHF", "03-YLE"]
NUMBERS = """
[settings]
max_depth = 2
[variants.columns]
x = { min = 0.5, max = 6, step = 0.5 }
zone = ["0", "1"]
price = { min = 1, max = 9 }
"""


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "e.toml").write_text(f"format = 1\n{text}", encoding="utf-8")
        return load_exercise(tmp_path / "e.toml")

    return write


def rows_of(table):
    numeric = {a.name for a in (*table.schema.attributes, table.schema.target) if not a.categorical}
    for line in csv.DictReader(io.StringIO(csv_text(table))):
        values = {k: Fraction(v) if k in numeric else v for k, v in line.items()}
        yield oracle.Row(values, values[table.schema.target.name], Fraction(1), Fraction(1))


def contests(table, settings):
    """For each inner node of the oracle's tree: its depth, rows and candidates, best first."""
    attributes = {a.name: (a.values, False) for a in table.schema.attributes}
    pending = [(0, list(rows_of(table)))]
    for depth, rows in pending:
        assert rows, "an empty branch"
        if len({row.target for row in rows}) > 1 and depth != settings.max_depth:
            found = sorted(oracle.candidates(rows, attributes, settings), key=lambda c: -c.score)
            pending += [(depth + 1, child) for child in found[0].children]
            yield depth, rows, found


def lead(found):
    return found[0].score - (found[1].score if found[1:] else 0) + Decimal("1e-9")


@pytest.mark.parametrize(
    ("name", "count", "rows", "margin"),
    [("tennis.toml", 60, 14, "0.02"), ("prestiti.toml", 140, 12, "0.03")],
)
def test_two_hundred_variants_meet_their_constraints(name, count, rows, margin):
    recipe = settled_recipe(load_exercise(name))
    low, high = recipe.constraints.calculations
    assert high <= 1.4 * low
    roots, scores = Counter(), set()
    for item in islice(series(recipe, seed=7), count):
        nodes = list(contests(item.table, Settings()))  # contradictory rows would have no winner
        assert len(item.table) == rows
        assert [depth for depth, *_ in nodes] == [0, 1, 1]
        assert all(lead(found) >= Decimal(margin) for *_, found in nodes)
        branches = [rows for *_, found in nodes for c in found for rows in c.children]
        assert low <= 1 + sum(len({r.target for r in rows}) > 1 for rows in branches) <= high
        roots[nodes[0][2][0].attribute] += 1
        scores.add(tuple(round(c.score, 12) for c in nodes[0][2]))
        if name == "tennis.toml":  # its last question
            [(*_, found)] = contests(item.table, Settings(criterion="gini", max_depth=1))
            assert lead(found) >= Decimal(margin)
    assert list(roots.values()) == [count // 4] * 4
    assert len(scores) == count


def test_regression_and_its_csv(written, tmp_path):
    exercise = written(NUMBERS + TREE)
    for item in islice(series(settled_recipe(exercise), seed=1), 4):
        for _, rows, found in contests(
            item.table, Settings(criterion="mse", splits="binary", max_depth=2)
        ):
            assert lead(found) >= Decimal("0.02") * oracle.impurity(rows, "mse")
        (tmp_path / "v.csv").write_text(csv_text(item.table))
        trace = dtviz.fit(tmp_path / "v.csv", **reading(item.table.schema), max_depth=2)
        assert trace.fingerprint == solve(exercise, item.table).trace.fingerprint


def test_pruning_cuts_and_the_test_rows_hold_errors(written):
    asked = '[[question]]\nkind = "prune"\nprune = "reduced-error"\n[[question]]\nkind = "evaluate"'
    exercise = written(TENNIS + TREE + asked)
    for item in islice(series(settled_recipe(exercise), seed=1), 3):
        trace = solve(exercise, item.table, item.validation, item.test).traces[-1]
        assert 1 < trace.summary.nodes < len(trace.nodes)
        assert (trace.answer(item.test).classes != item.test.y).sum() == 2


def test_printed_exams_stay_valid(written):
    """The codes are a hash of the rows. If these change, so do teachers' variants."""
    recipe = settled_recipe(load_exercise("tennis.toml"))
    assert [item.code for item in islice(series(recipe, seed=1), 3)] == PINNED
    reworded = written(
        f'title = "Other"\n{TENNIS}[heading]\ndate = 2030-01-01\n[settings]\nlang = "en"\n'
        f'decimals = 2\n{TREE}text = "Grow it."\n[[question]]\nkind = "compare"\ncriterion = "gini"'
    )
    assert variant(reworded, seed=1, number=3).code == PINNED[2]
    assert next(series(recipe, seed=2)).code != PINNED[0]


@pytest.mark.parametrize(
    ("keys", "blamed"),
    [
        ("depth = 5", "variants.depth"),
        ("depth = [3, 2]", "variants.depth"),
        ("depth = 2\ninner_nodes = 5", "variants.inner_nodes"),
        ("margin = 2", "variants.margin"),
        ("calculations = 200", "variants.calculations"),
        ('roots = ["Snow"]', "variants.roots"),
        ("row = 12", 'Did you mean "rows"'),
        ("columns.Wind = { min = 1 }", "variants.columns.Wind.max"),
    ],
)
def test_the_key_at_fault_is_named(written, keys, blamed):
    with pytest.raises(dtviz.DtvizError, match=blamed):
        settled_recipe(written(f"{TENNIS}[variants]\n{keys}\n{TREE}"))
