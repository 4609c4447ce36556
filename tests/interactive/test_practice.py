import math

import pandas as pd
import pytest
from scipy.stats import entropy

import dtviz
from dtviz.explain.context import Context
from dtviz.explain.node import contested
from dtviz.interactive.practice import exercises
from dtviz.wording.options import Style
from tests.tables import GOLF, random_case, random_table, table


def at_root(trace):
    [exercise] = exercises(Context(Style(lang="en"), trace), [0])
    return exercise, {test["name"]: test for test in exercise["tests"]}


def test_the_answers_and_slips_of_the_tennis_root():
    exercise, tests = at_root(dtviz.fit("tennis.csv"))
    assert exercise["impurity"]["shown"] == "0.940"
    assert dict(exercise["impurity"]["slips"])["natural_log"] == pytest.approx(entropy([9, 5]))
    *branches, gain = tests["Outlook"]["questions"]
    assert [question["shown"] for question in (*branches, gain)] == ["0.971", "0", "0.971", "0.247"]
    slips = dict(gain["slips"])
    assert slips["natural_log"] == pytest.approx(entropy([9, 5]) - 10 / 14 * entropy([2, 3]))
    assert slips["unweighted"] == pytest.approx(
        (entropy([9, 5]) - 2 / 3 * entropy([2, 3])) / math.log(2)
    )
    assert list(tests) == ["Outlook", "Temperature", "Humidity", "Wind"]
    assert [test["right"] for test in tests.values()] == [True, False, False, False]
    assert ["lowest" in test["reply"] for test in tests.values()] == [False, True, False, False]
    # Humidity's branches are equal, so there the plain mean is no slip.
    assert "unweighted" not in dict(tests["Humidity"]["questions"][-1]["slips"])


def test_a_tie_is_right_too():
    frame = pd.DataFrame({"a": list("xxyy"), "b": list("ppqq"), "y": list("AABB")})
    _, tests = at_root(dtviz.fit(frame, target="y"))
    assert tests["a"]["right"] and tests["b"]["right"]
    assert "ties with a" in tests["b"]["reply"]


def test_under_a_forced_split_the_greedy_one_is_right():
    _, tests = at_root(dtviz.fit("tennis.csv", force=["Wind"]))
    assert tests["Outlook"]["right"] and not tests["Wind"]["right"]
    assert "imposes Wind" in tests["Outlook"]["reply"]


def test_missing_values_and_the_gain_ratio_are_asked_as_quinlan_works_them():
    # C4.5: Programs for Machine Learning (1993), section 3.2.
    _, tests = at_root(dtviz.fit(table(GOLF), target="class", algorithm="c45"))
    known, *_, gain, info, ratio = tests["outlook"]["questions"]
    assert [q["shown"] for q in (known, gain, info, ratio)] == ["0.961", "0.199", "1.809", "0.110"]
    assert dict(gain["slips"])["unscaled"] == pytest.approx(0.961 - 0.747, abs=1e-3)


@pytest.mark.parametrize("seed", range(30))
def test_the_last_question_is_the_score_that_the_engine_compared(seed):
    frame, options = random_case(seed)
    trace = dtviz.fit(frame, **options)
    for exercise in exercises(Context(Style(), trace), contested(trace.grown)[:2]):
        node = trace.node(exercise["node"])
        assert exercise["impurity"]["value"] == pytest.approx(node.impurity)
        scores = [test["questions"][-1]["value"] for test in exercise["tests"]]
        assert scores == pytest.approx([t.score for t in node.bests() if t.admissible], abs=1e-7)


@pytest.mark.parametrize("seed", range(10))
def test_a_gain_worked_to_three_decimals_is_within_the_tolerance(seed):
    def by_hand(classes):
        shares = (classes.value_counts() / len(classes)).round(3)
        return round(sum(round(-p * round(math.log2(p), 3), 3) for p in shares), 3)

    frame = random_table(seed)[["colour", "side", "y"]]
    for name, test in at_root(dtviz.fit(frame, target="y"))[1].items():
        parts = [rows for _, rows in frame.groupby(name, observed=True)["y"]]
        after = sum(round(round(len(p) / len(frame), 3) * by_hand(p), 3) for p in parts)
        gain = test["questions"][-1]
        assert abs(by_hand(frame["y"]) - after - gain["value"]) < gain["tolerance"]
