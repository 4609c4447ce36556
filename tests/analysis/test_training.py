from fractions import Fraction

import pandas as pd

import dtviz
from dtviz.analysis.alternatives import root_under, tree_with
from dtviz.analysis.training import squared_error, training_hits


def test_counts_are_rows_and_weights_are_not():
    frame = pd.DataFrame({"a": list("ppq"), "n": [7, 2, 4], "y": list("ABB")})
    assert training_hits(dtviz.fit(frame, "y", counts="n")) == (11, 13)
    assert training_hits(dtviz.fit(frame, "y", weight="n")) == (2, 3)


def test_the_squared_error_is_exact_on_a_small_table():
    frame = pd.DataFrame({"a": list("ppq"), "y": [0.1, 0.3, 7.0]})
    assert squared_error(dtviz.fit(frame, "y", criterion="mse")) == Fraction(2, 300)


def test_the_other_root_is_greedy_whatever_stopped_or_forced_this_one():
    trace = dtviz.fit("tennis.csv", force="Wind", min_gain=0.2)
    assert root_under(trace, "gini").root.split.attribute.name == "Outlook"


def test_the_other_shape():
    trace = dtviz.fit("tennis.csv")
    assert tree_with(trace, "multiway") is trace
    assert {len(node.children) for node in tree_with(trace, "binary").nodes} == {0, 2}
