"""What the sheet says. Expected figures are worked by hand or published."""

import io
import random

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.explain.context import Context
from dtviz.explain.extent import PAGE, extent
from dtviz.explain.options import SheetOptions
from dtviz.explain.outcome import final_tree
from dtviz.explain.sheet import solution_sheet
from dtviz.figures.batch import Batch
from dtviz.wording.options import Style
from tests.explain.reading import grids, part, sheet_of, text
from tests.explain.test_figures import printed_by

XOR = "a,b,y p,s,N p,t,Y q,s,Y q,t,N"
GAP = "a,y p,N p,N p,N q,Y q,Y ?,Y"
LINE = "x,y 1,N 2,N 3,Y 4,Y 5,Y 6,N"
HOURS = "a,y p,10 p,11 q,30 q,50"


def fit(rows, **options):
    if rows.endswith(".csv"):
        return dtviz.fit(rows, **options)
    frame = pd.read_csv(io.StringIO(rows.replace(" ", "\n")), na_values="?")
    return dtviz.fit(frame, "y", **options)


def says(trace, anchor, **options):
    """Without spaces, which formulas do not have."""
    return text(part(sheet_of(trace, "en", **options), anchor)).replace(" ", "")


@pytest.mark.parametrize(
    ("rows", "settings", "phrases"),
    [
        (XOR, {}, ["b scores the same", "first in the table", "No test lowers the impurity"]),
        (XOR, {"prefer": "b"}, ["the preferred attribute", "So the root tests b"]),
        (XOR, {"zero_gain": "stop"}, ["The gain is zero", "the first to appear, N (4/2)"]),
        ("x,y 1,N 2,Y 3,N", {}, ["x ≤ 2.5 scores the same", "the lowest threshold"]),
        ("pazienti.csv", {}, ["No attribute is left", "takes its parent’s, no (2/1)"]),
        ("x,y 1,N 1,Y 1,Y 2,N", {}, ["agree on all known values", "class, Y (3/1)"]),
        ("a,y p,Y p,Y p,Y q,Y q,Y q,N", {}, ["All these leaves answer Y", "lowers the impurity"]),
        ("a,b,y p,s,N p,t,Y p,t,Y q,u,N q,t,N q,t,N q,t,N", {}, ["No example takes this branch"]),
        ("tennis.csv", {"max_depth": 1}, ["The greatest depth allowed, 1"]),
        ("tennis.csv", {"min_split": 6}, ["fewer than the 6 examples"]),
        ("tennis.csv", {"min_gain": 0.247}, ["IG ≈ 0.2467 < 0.247"]),
        ("tennis.csv", {"max_leaves": 3}, ["the limit of 3 leaves"]),
        ("tennis.csv", {"chi_square": 0.05}, ["≈ 3.547", "2 degrees of freedom, p ≈ 0.170 > 0.05"]),
        ("tennis.csv", {"min_leaf": 8}, ["at least 8 examples in every branch"]),
        ("tennis.csv", {"force": "Wind"}, ["Outlook, with IG ≈ 0.247", "Wind, with IG ≈ 0.048"]),
        ("tennis.csv", {"algorithm": "c45"}, ["(0.247 + 0.029 + 0.152 + 0.048) ≈ 0.119"]),
        (LINE, {"algorithm": "j48"}, ["3 admissible thresholds", "0.459 − 0.264 ≈ 0.195"]),
        (LINE, {}, ["1 (N); 2 (N); 3 (Y); 4 (Y); 5 (Y); 6 (N). There are 5 tests"]),
        (HOURS, {"criterion": "sdr", "min_variation": 0.1}, ["≈ 0.048 < 0.1", "= 10.5"]),
        (GAP, {}, ["(0.971 − 0) ≈ 0.809", "· 1 = 3.6", "N (3.6/0.6)", "Y (2.4)"]),
        (GAP, {"missing_rule": "best-side"}, ["take the branch “q or missing”"]),
        (GAP, {"missing_rule": "common"}, ["the most common one at the node, p"]),
        (GAP, {"missing_rule": "common-in-class"}, ["q for class Y"]),
        ("a,w,y p,1,N p,1,N q,5,Y", {"weight": "w"}, ["3 examples of total weight 7"]),
        ("a,w,y p,2,N q,5,Y", {"counts": "w"}, ["7 examples (2 N and 5 Y)"]),
        (XOR, {"class_weight": "Y=3"}, ["4 examples of total weight 8 (2 N and 6 Y)"]),
        ("a,y S,N M,N L,Y", {"ordinal": "a=S,M,L", "splits": "binary"}, ["(S < M < L) and give 2"]),
        ("a,y p,Y q,Y", {}, ["The node is pure. It becomes a leaf of class Y"]),
    ],
)
def test_each_decision_is_explained(rows, settings, phrases):
    growth = says(fit(rows, **settings), "growth")
    assert [phrase for phrase in phrases if phrase.replace(" ", "") not in growth] == []


@pytest.mark.parametrize(
    ("rows", "settings", "instance", "phrase"),
    [
        ("tennis.csv", {}, "Sunny,Cool,High,Strong", "which is High: go to node 4"),
        ("tennis.csv", {}, "Snow,Cool,High,Strong", "which is Snow. No example at the node had"),
        ("tennis.csv", {}, "?,Cool,High,Strong", "≈ 0.714"),
        (LINE, {}, "x=2.5", "which is 2.5: take the branch x ≤ 2.5"),
        (LINE, {"algorithm": "cart"}, "x=?", "take the largest branch"),
        (GAP, {"missing_rule": "best-side"}, "a=?", "the branch chosen for missing values"),
        (GAP, {"missing_rule": "common"}, "a=?", "the most common one there, p"),
        (HOURS, {"algorithm": "id3", "criterion": "mse"}, "a=?", "value of y is 25.25"),
    ],
)
def test_a_new_row_is_followed(rows, settings, instance, phrase):
    assert phrase.replace(" ", "") in says(fit(rows, **settings), "classify", classify=[instance])


def test_a_near_tie_shows_its_winner():
    cells = {"p,s": (250, 249), "p,t": (250, 251), "q,s": (249, 251), "q,t": (252, 250)}
    lines = [f"{k},{n},{y}" for k, own in cells.items() for n, y in zip(own, "NY", strict=True)]
    page = sheet_of(fit(" ".join(["a,b,n,y", *lines]), counts="n"), "en")
    _, winner, rival = grids(part(page, "node-0"), "scores")[0]
    assert float(winner[-1]) > float(rival[-1])


def test_a_target_in_small_units_is_not_rounded_away():
    trace = fit("a,y p,0.0001 p,0.0002 q,0.0004", criterion="mse")
    assert "THENy=0.00015" in says(trace, "rules")


def test_a_mean_is_rounded_half_up():
    trace = fit("a,y p,46 p,43 p,52 p,44 q,1", criterion="mse")
    assert "THENy=46.3" in says(trace, "rules", decimals=1)


def test_a_deep_tree_needs_no_recursion():
    frame = pd.DataFrame({"x": np.arange(1200) / 2, "y": list("NY") * 600})
    trace = dtviz.fit(frame, "y", algorithm="cart", use="x")
    assert "Thereare1200rules" in says(trace, "rules", rules="nested", classify=["x=590"])


def test_a_count_pattern_is_worked_once():
    page = sheet_of(fit("tennis.csv"), "en")
    assert text(page).count("0.529") == 1
    assert "as in (2)" in text(part(page, "node-1"))


def test_course_conventions_change_symbols_and_columns():
    trace = fit("tennis.csv")
    assert "Gain(D,Outlook)≈0.940" in says(trace, "growth", symbols="Info,Gain,D")
    for shown, head in {"weighted": ["Gini(S|A)"], "reduction": ["ΔGini"]}.items():
        page = sheet_of(trace, "en", gini_as=shown)
        assert grids(part(page, "other-root"), "scores")[0][0][1:] == head


def test_many_values_are_ordered_and_the_sheet_says_so():
    rows = " ".join(f"v{k % 13},{'NY'[k % 13 % 2]}" for k in range(52))
    assert "13values,toomanytotryeverysubset" in says(
        fit(f"a,y {rows}", algorithm="cart"), "growth"
    )


def test_both_shapes_side_by_side():
    page = sheet_of(fit("tennis.csv"), "en", compare_splits=True)
    assert grids(page, "shapes")[0][1][:4] == ["Multiway", "3", "5", "2"]


def test_j48s_penalty_counts_the_test_on_presence():
    trace = fit(f"{LINE} ?,Y ?,Y", algorithm="j48", missing_rule="best-side")
    assert printed_by(sheet_of(trace))[1][-1] == pytest.approx(
        trace.node(0).bests()[0].score, abs=1e-5
    )


def test_j48s_program_pays_the_penalty():
    _, (name, *_, ratio) = printed_by(sheet_of(fit(LINE, algorithm="j48")))
    assert (name, ratio) == ("x ≤ 2", pytest.approx((0.459148 - 0.264160) / 0.918296, abs=1e-5))


def noise(rows, columns, classes=2):
    rng = np.random.default_rng(rows)
    frame = pd.DataFrame(rng.normal(size=(rows, columns)).round(2)).add_prefix("x")
    return frame.assign(y=[f"c{k}" for k in rng.integers(classes, size=rows)])


@pytest.mark.parametrize("shape", [(100, 40), (60, 3, 20), (5000, 4)])
def test_any_table_keeps_to_its_pages(shape):
    trace = dtviz.fit(noise(*shape), "y", algorithm="cart")
    sheet = solution_sheet(Context(Style(), trace, SheetOptions(compare_splits=True)))
    assert extent(sheet.blocks) <= 22.5 * PAGE


def test_a_large_table_is_summarised_unless_asked_otherwise():
    trace = dtviz.fit(noise(300, 2), "y", algorithm="cart")
    assert "thefirst3areworked" in says(trace, "growth")
    page = sheet_of(trace, "en", nodes=5, detail="brief")
    assert sum(s.get("id", "").startswith("node-") for s in page.iter("section")) == 5


CHOICES = {
    "algorithm": ["id3", "c45", "j48", "cart"],
    "splits": [None, "multiway", "binary", "both"],
    "missing_rule": [None, "fractional", "best-side", "common"],
    "threshold": [None, "lower", "observed"],
    "operator": [None, "<"],
    "max_depth": [None, None, 0, 2],
    "max_leaves": [None, None, 1, 3],
    "min_leaf": [None, None, 2],
    "min_gain": [None, None, 0.1],
}
FOR_CLASSES = {
    "criterion": [None, "gini", "error"],
    "cuts": [None, "boundary"],
    "chi_square": [None, 0.3],
}
FOR_NUMBERS = {
    "algorithm": ["id3", "cart"],
    "criterion": ["mse", "sdr"],
    "min_variation": [None, 0.5],
}


@pytest.mark.parametrize("seed", range(40))
def test_any_settings_give_a_sheet_whose_program_agrees_with_the_trace(seed):
    rng, numeric = random.Random(seed), seed % 4 == 0
    values = ["ppqr?", "ssst?", "123456?", "0129" if numeric else "NYM"]
    lines = [",".join(map(rng.choice, values)) for _ in range(rng.randint(0, 14))]
    choices = CHOICES | (FOR_NUMBERS if numeric else FOR_CLASSES)
    settings = {name: rng.choice(own) for name, own in choices.items()}
    trace = fit(
        " ".join(["a,b,x,y", f"p,s,1,{values[-1][0]}", *lines]), use=list("abx"), **settings
    )
    rows = ["a=?;b=?;x=?", "a=z;b=s;x=3"]
    page = sheet_of(trace, ["it", "en"][seed % 2], seed % 5, rows, compare_splits=True)
    (_, impurity), *tests = printed_by(page)
    root = trace.node(0)
    assert impurity == pytest.approx(root.impurity, abs=1e-3)
    scores = sorted(test.score for test in root.bests() if test.admissible)
    assert sorted(test[-1] for test in tests) == pytest.approx(scores, abs=1e-3)


def test_a_tall_tree_comes_in_parts_of_which_two_fit_a_page():
    trace = fit(" ".join(["x,y", *(f"{k}.5,{'NY'[k % 2]}" for k in range(10))]), algorithm="cart")
    figures = [part.figure for part in final_tree(Context(Style(), trace))]
    with Batch() as batch:
        batch.start(figures)
        assert max(drawing.height for drawing in batch.collect()) < PAGE / 2
    assert {node.id for figure in figures for node in figure.nodes()} == set(range(19))
