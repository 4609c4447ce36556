"""Textbook trees, the stopping rules, and the small inputs that break other tree tools."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

import dtviz
from dtviz import DtvizError
from dtviz.table.read import read_rows
from dtviz.trace.reasons import Stop, Verdict
from tests.tables import GOLF, random_case, random_table, shape, table

XOR = "a b y \n f f no \n f t yes \n t f yes \n t t no"
# Sayad, "Decision Tree - Regression".
HOURS = """
Outlook Temp Windy Hours
Rainy Hot no 25 \n Rainy Hot yes 30 \n Overcast Hot no 46 \n Sunny Mild no 45 \n Sunny Cool no 52
Sunny Cool yes 23 \n Overcast Cool yes 43 \n Rainy Mild no 35 \n Rainy Cool no 38
Sunny Mild no 46 \n Rainy Mild yes 48 \n Overcast Mild yes 52 \n Overcast Hot no 44
Sunny Mild yes 30
"""


def on_numbers(values, classes, **options):
    frame = pd.DataFrame({"x": np.array(values, float), "y": list(classes)})
    return dtviz.fit(frame, "y", numeric="x", **{"algorithm": "cart"} | options)


def test_tennis():
    """Mitchell, Machine Learning (1997), chapter 3."""
    trace = dtviz.fit("tennis.csv")
    gains = {c.attribute: c.gain for c in trace.root.candidates()}
    assert gains == pytest.approx(
        {
            "Outlook": 0.24674982,
            "Temperature": 0.02922257,
            "Humidity": 0.1518355,
            "Wind": 0.04812703,
        }
    )
    assert shape(trace.root) == {
        "Outlook = Sunny": {"Humidity = High": "No", "Humidity = Normal": "Yes"},
        "Outlook = Overcast": "Yes",
        "Outlook = Rain": {"Wind = Weak": "Yes", "Wind = Strong": "No"},
    }


def test_golf_with_a_missing_outlook():
    trace = dtviz.fit(table(GOLF), algorithm="c45")
    assert (trace.root.chosen.gain, trace.root.chosen.split_info) == pytest.approx(
        (0.1990407, 1.8092)
    )
    assert [leaf.tally.weight * 13 for leaf in trace.root.leaves()] == [26, 44, 42, 31, 39]
    day = {"outlook": "sunny", "temperature": 75, "humidity": None, "windy": "no"}
    assert trace.predict_proba(day)[0] == pytest.approx([31 / 70, 39 / 70])
    assert list(trace.predict(day)) == ["Rest"]


@pytest.mark.parametrize(
    ("threshold", "operator", "cut"),
    [
        ("midpoint", "<=", 77.5),
        ("lower", "<=", 70),
        ("observed", "<=", 75),
        ("midpoint", "<", 77.5),
        ("lower", "<", 85),
        ("observed", "<", 78),
    ],
)
def test_three_ways_to_place_a_threshold(threshold, operator, cut):
    trace = dtviz.fit(table(GOLF), algorithm="c45", threshold=threshold, operator=operator)
    assert trace.node(1).split.threshold == cut
    day = {"outlook": "sunny", "temperature": 75, "humidity": cut, "windy": "no"}
    assert trace.predict(day)[0] == ("Play" if operator == "<=" else "Rest")


def test_regression_stops_on_variation_and_size():
    trace = dtviz.fit(
        table(HOURS), algorithm="id3", criterion="sdr", min_variation=0.1, min_split=4
    )
    assert trace.root.chosen.gain == pytest.approx(1.6621503366)
    assert (trace.node(2).stop, trace.node(2).prediction) == (Stop.MIN_VARIATION, 46.25)
    assert (trace.node(7).stop, trace.node(7).tally.mean) == (Stop.MIN_SPLIT, Fraction(143, 3))


@pytest.mark.parametrize(
    ("options", "stop"),
    [
        ({"max_depth": 0}, Stop.MAX_DEPTH),
        ({"min_split": 15}, Stop.MIN_SPLIT),
        ({"min_leaf": 8}, Stop.TOO_SMALL),
        ({"min_gain": 0.247}, Stop.MIN_GAIN),
        ({"chi_square": 0.16}, Stop.CHI_SQUARE),
        ({"max_leaves": 2}, Stop.MAX_LEAVES),
        ({"min_split": 14, "min_leaf": 4, "min_gain": 0.246, "chi_square": 0.17}, Stop.NONE),
    ],
)
def test_each_limit_is_named(options, stop):
    assert dtviz.fit("tennis.csv", **options).root.stop is stop


def test_chi_square_is_pearsons():
    root = dtviz.fit("tennis.csv").root
    test = chi2_contingency([[2, 3], [4, 0], [3, 2]], correction=False)
    assert root.chi_square(root.split) == pytest.approx((test.statistic, test.dof, test.pvalue))


def test_a_limit_on_leaves_keeps_each_nodes_own_candidates():
    frame = random_table(5, rows=80)
    trace = dtviz.fit(frame, "y", algorithm="cart", max_leaves=6)
    assert trace.summary.leaves == 6
    for node in trace.nodes:
        if not node.is_leaf:
            after = sum(child.weight * child.impurity for child in node.children) / node.weight
            assert node.chosen.gain == pytest.approx(node.impurity - after)


@pytest.mark.parametrize("seed", range(40))
def test_counts_act_as_repeated_rows(seed):
    frame, options = random_case(seed)
    frame["n"] = np.random.default_rng(seed).integers(1, 4, len(frame))
    options |= {"prune": "cost-complexity", "folds": 3, "min_split": 5, "counts": "n"}
    counted = dtviz.fit(frame, **options)
    repeated = frame.loc[frame.index.repeat(frame.n)].drop(columns="n").reset_index(drop=True)
    again = dtviz.fit(repeated, **options | {"counts": None})
    assert again.fingerprint == counted.fingerprint
    losses = [[step.loss for step in trace.pruning.steps] for trace in (counted, again)]
    assert losses[0] == pytest.approx(losses[1])


@pytest.mark.parametrize("seed", range(40))
def test_row_order_changes_nothing(seed):
    """With the orders of values and classes declared, even ties fall the same way."""
    frame, options = random_case(seed)
    if options["criterion"] not in ("mse", "sdr"):
        frame["y"] = pd.Categorical(frame.y)
    options |= {"prune": "cost-complexity", "folds": 3}
    shuffled = frame.sample(frac=1, random_state=seed).reset_index(drop=True)
    assert dtviz.fit(shuffled, **options).fingerprint == dtviz.fit(frame, **options).fingerprint


def test_reversed_rows_give_the_same_fingerprint_and_another_tree_does_not():
    golf = table(GOLF)
    prints = [dtviz.fit(rows, algorithm="c45").fingerprint for rows in (golf, golf[::-1], golf[1:])]
    assert prints[0] == prints[1] != prints[2]


def test_a_tie_is_announced_and_can_be_steered():
    frame = table("a b y \n p p no \n p p no \n q q yes \n q q no")
    assert [c.verdict for c in dtviz.fit(frame, "y").root.bests()] == [Verdict.BEST, Verdict.TIED]
    assert dtviz.fit(frame, "y", prefer="b").root.chosen.attribute == "b"


def test_gains_that_differ_only_by_rounding_tie():
    """Mirrored columns add the same numbers in opposite orders."""
    for seed in range(30):
        draw = np.random.default_rng(seed)
        x = draw.permutation(40) / 7
        frame = pd.DataFrame({"a": x, "b": -x, "y": 1e6 + draw.normal(size=40).round(1)})
        for criterion in ("mse", "sdr"):
            trace = dtviz.fit(frame, "y", algorithm="cart", criterion=criterion)
            assert {n.chosen.attribute for n in trace.nodes if n.chosen} == {"a"}


def test_classes_that_tie_follow_the_stated_rule():
    frame = table("a y \n p no \n p yes \n q yes")
    assert dtviz.fit(frame, "y").node(1).tied_classes == ("no", "yes")
    assert list(dtviz.fit(frame, "y").predict({"a": "p"})) == ["yes"]
    assert list(dtviz.fit(frame, "y", class_tie="first").predict({"a": "p"})) == ["no"]


def test_xor_is_learned_unless_zero_gain_stops():
    trace = dtviz.fit(table(XOR), "y")
    assert (trace.root.chosen.gain, trace.summary.nodes) == (0, 7)
    assert dtviz.fit(table(XOR), "y", zero_gain="stop").root.stop is Stop.ZERO_GAIN


def test_an_empty_branch_takes_the_parents_class():
    frame = table("a b y \n p u yes \n p u yes \n p v no \n q w no \n q u no \n q u no \n q u no")
    empty = dtviz.fit(frame, "y").node(1).children[2]
    assert (empty.stop, empty.weight, empty.prediction) == (Stop.EMPTY, 0, "yes")


@pytest.mark.parametrize(
    ("text", "stop"),
    [
        ("a y \n p yes \n q yes", Stop.PURE),
        ("a y \n p yes", Stop.PURE),
        ("a b y \n p 1 yes \n p 1 no \n p 1 no", Stop.IDENTICAL),
    ],
)
@pytest.mark.parametrize("algorithm", ["id3", "c45", "j48", "cart"])
def test_a_tree_may_be_only_its_root(text, stop, algorithm):
    trace = dtviz.fit(table(text), "y", algorithm=algorithm)
    assert (trace.summary.nodes, trace.root.stop) == (1, stop)
    assert list(trace.predict(table(text))) == [table(text).y.mode()[0]] * len(table(text))


def test_contradictory_rows_leave_an_impure_leaf():
    (leaf,) = (node for node in dtviz.fit("pazienti.csv").root.leaves() if node.impurity)
    assert (leaf.stop, leaf.counts) == (Stop.EXHAUSTED, {"si": 1, "no": 1})


def test_missing_against_known_is_no_threshold():
    trace = on_numbers([1, 2, np.nan, np.nan], "AABB")
    assert shape(trace.root) == {"x is known": "A", "x is missing": "B"}
    assert list(trace.predict([{"x": 1e300}, {"x": None}])) == ["A", "B"]


def test_a_missing_value_never_seen_takes_the_larger_branch():
    assert list(on_numbers([1, 2, 3], "AAB").predict({"x": None})) == ["A"]
    assert list(on_numbers([1, 2, 3], "ABB").predict({"x": None})) == ["B"]


def test_an_unseen_value_gets_the_class_of_the_node_that_tests_it():
    day = {"Outlook": "Sunny", "Temperature": "Hot", "Humidity": "Soaking", "Wind": "Weak"}
    trace = dtviz.fit("tennis.csv")
    journey = trace.follow(read_rows(day, trace.schema), 0)
    assert (journey.ends, journey.probabilities) == (((trace.node(1), 1),), {"No": 0.6, "Yes": 0.4})
    assert list(trace.predict([day, day | {"Outlook": "Snow"}])) == ["No", "Yes"]


@pytest.mark.parametrize("seed", range(30))
def test_the_explained_leaves_are_the_training_leaves_and_the_predicted_ones(seed):
    frame, options = random_case(seed)
    trace = dtviz.fit(frame, **options)
    for row, predicted in enumerate(trace.predict(frame)):
        journey = trace.follow(trace.table, row)
        assert journey.prediction == predicted
        if options["missing_rule"] != "common-in-class":
            grown = {
                n: n.members.fractions.get(row, 1) for n in trace.root.leaves() if row in n.rows
            }
            assert dict(journey.ends) == pytest.approx({n: float(f) for n, f in grown.items()})


@pytest.mark.parametrize(
    ("low", "high", "cut"),
    [
        (0.1, 0.2, 0.15),
        (0.002, 0.003, 0.0025),
        (16777216, 16777217, 16777216.5),
        (-100.1, 100.3, 0.1),
        (1, 1 + 2**-52, 1),
        (1e308, 1.5e308, 1.25e308),
        (5e-324, 1e-323, 5e-324),
    ],
)
def test_thresholds_lose_no_precision(low, high, cut):
    trace = on_numbers([low, high], "AB")
    assert trace.root.split.threshold == trace.root.split.shown == cut
    assert list(trace.predict(pd.DataFrame({"x": [low, cut, high]}))) == ["A", "A", "B"]


def test_a_long_threshold_is_printed_short_and_still_parts_the_rows_alike():
    draw = np.random.default_rng(0)
    x = 1000 + draw.random(300) / 100
    splits = [n.split for n in on_numbers(x, draw.choice(["A", "B"], 300)).nodes if n.split]
    for split in splits:
        assert ((x <= split.shown) == (x <= split.threshold)).all()
    assert np.mean([len(repr(split.shown)) for split in splits]) < 12


def test_depth_needs_no_recursion(tmp_path):
    trace = on_numbers(range(1200), "AB" * 600, alpha=0)
    assert trace.summary.depth == 1199
    assert "".join(trace.predict(pd.DataFrame({"x": range(1200)}))) == "AB" * 600
    assert list(trace.nodes[-1].rows) == [1199]
    trace.save(tmp_path / "deep.json")
    assert dtviz.load(tmp_path / "deep.json").fingerprint == trace.fingerprint


def test_weights_enter_scores_but_not_limits():
    frame = table("a y w \n p yes 1 \n p yes 1 \n q no 5")
    root = dtviz.fit(frame, "y", weight="w", min_split=4).root
    assert (root.size, root.weight, root.prediction, root.stop) == (3, 7, "no", Stop.MIN_SPLIT)
    assert not dtviz.fit(frame, "y", counts="w", min_split=4).root.is_leaf


def test_a_forced_split_keeps_the_greedy_one_beside_it():
    trace = dtviz.fit(table(GOLF), force=["temperature<=73", "2:outlook=sunny,rain"])
    assert (trace.root.forced, trace.root.split.threshold) == (True, 73)
    assert trace.root.best.attribute == "outlook"
    assert trace.root.chosen.gain == pytest.approx(0.0013397424)
    assert [c.values for c in trace.node(2).split.conditions] == [("sunny", "rain"), ("overcast",)]
    assert not trace.node(1).forced


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"force": "Wnd"}, 'Did you mean "Wind"'),
        ({"force": "Wind=Strng"}, 'Did you mean "Strong"'),
        ({"force": "2:Wind"}, "node 2 is empty or pure"),
        ({"force": "40:Wind"}, "node 40 does not exist"),
        ({"force": "1:Outlook"}, "no admissible split"),
        ({"force": "Wind<=3"}, "write it as Wind=VALUE"),
        ({"prefer": "wind "}, 'Did you mean "Wind"'),
        ({"class_weight": "Yes=-1"}, "above 0"),
        ({"criterion": "giny"}, 'Did you mean "gini"'),
        ({"max_dept": 2}, 'Did you mean "max_depth"'),
        ({"max_depth": -1}, "at least 0"),
        ({"min_variation": 0.1}, "needs a target of numbers"),
        ({"prune": "cost-complexity", "folds": 20}, "14 rows cannot make 20 folds"),
        ({"validation": "tennis.csv"}, "--prune"),
    ],
)
def test_a_wrong_setting_is_named(options, message):
    with pytest.raises(DtvizError, match=message):
        dtviz.fit("tennis.csv", **options)


def test_auto_follows_the_size_and_the_task():
    small, large = (dtviz.fit(random_table(0, rows=n), "y").settings for n in (100, 101))
    assert (small.algorithm, small.prune) == ("id3", "none")
    assert (large.algorithm, large.prune, large.risk, large.loss) == (
        ("cart", "cost-complexity", "impurity", "squared")
    )
    assert dtviz.fit(table(HOURS)).settings.criterion == "mse"


@pytest.mark.parametrize(
    "classes",
    [
        [2, 10, 30],
        [True, False, True],
        [0.0, 1.0, 2.5],
        ["01", "2", "x"],
        pd.Categorical([7, 8, 9]),
    ],
)
def test_predictions_have_the_type_of_the_frames_classes(classes, tmp_path):
    frame = pd.DataFrame({"a": list("pqr"), "y": classes})
    dtviz.fit(frame, "y", task="classification").save(tmp_path / "t.json")
    predicted = dtviz.load(tmp_path / "t.json").predict(frame).tolist()
    assert [(type(p), p) for p in predicted] == [(type(y), y) for y in frame.y.tolist()]
