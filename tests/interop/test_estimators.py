import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

import dtviz
from dtviz.examples import find_example
from dtviz.interop import TreeClassifier, TreeRegressor
from tests.tables import random_table


@parametrize_with_checks([TreeClassifier(), TreeRegressor()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", [TreeClassifier(), TreeRegressor()])
def test_column_names_are_checked(estimator):
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


def test_a_frame_of_words_gives_quinlans_tree():
    x = pd.read_csv(find_example("tennis.csv")).drop(columns="Day")
    y = x.pop("PlayTennis")
    model = TreeClassifier(algorithm="id3").fit(x, y)
    assert model.trace_.root.chosen.gain == pytest.approx(0.247, abs=5e-4)
    assert model.trace_.fingerprint == dtviz.fit("tennis.csv").fingerprint
    assert model.predict(x.assign(Outlook="Snow")).tolist() == ["Yes"] * 14
    search = GridSearchCV(TreeClassifier(), {"max_depth": [0, 9]}, cv=[(x.index, x.index)])
    assert search.fit(x, y).best_params_ == {"max_depth": 9}


@pytest.mark.parametrize("seed", range(5))
def test_categories_orders_and_gaps_are_read_as_fit_reads_them(seed):
    x = random_table(seed, regression=True, gaps=0.2, rows=40)
    options = {"operator": "<", "missing_rule": "fractional"}
    trace = dtviz.fit(x, "y", criterion="mse", numeric=["age", "kids"], **options)
    y = x.pop("y")
    assert np.array_equal(TreeRegressor(options=options).fit(x, y).predict(x), trace.predict(x))


def test_nothing_else_needs_scikit_learn():
    script = """
import sys
sys.modules["sklearn"] = None
import dtviz
dtviz.rules(dtviz.fit("tennis.csv"), "sql")
for use in (lambda: dtviz.from_sklearn, lambda: dtviz.interop.TreeClassifier):
    try:
        use()
    except dtviz.DtvizError as error:
        print(error)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout.count(b"pip install scikit-learn") == 2


def test_auto_settles_as_dtviz_fit_does_on_a_rare_class():
    x = pd.DataFrame({"size": np.arange(200.0) % 50})
    y = pd.Series(np.where(x["size"] > 45, "rare", "usual"), name="kind")
    model = TreeClassifier(algorithm="auto").fit(x, y)
    assert model.trace_.settings.criterion == "entropy"
    assert model.trace_.fingerprint == dtviz.fit(x.assign(kind=y), "kind").fingerprint
    with pytest.raises(dtviz.DtvizError, match="take its trace_"):
        dtviz.from_sklearn(model, x, y)
