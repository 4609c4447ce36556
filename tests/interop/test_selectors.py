import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.feature_selection import SelectKBest, VarianceThreshold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import dtviz


def test_only_the_selected_columns_are_rivals():
    x, y = load_wine(return_X_y=True, as_frame=True)
    model = make_pipeline(
        StandardScaler(), SelectKBest(k=4), DecisionTreeClassifier(random_state=0)
    )
    trace = dtviz.from_sklearn(model.fit(x[::2], y[::2]), x[::2], y[::2])
    assert {c.attribute for c in trace.root.bests()} == set(model[:-1].get_feature_names_out())
    assert trace.root.chosen.gain == pytest.approx(max(c.gain for c in trace.root.bests()))
    assert list(trace.predict(x)) == list(model.predict(x))


def test_part_of_a_one_hot_column_is_refused():
    x, y = pd.DataFrame({"a": list("pppqqqr")}), list("yyynnnn")
    model = make_pipeline(OneHotEncoder(), VarianceThreshold(0.2), DecisionTreeClassifier())
    with pytest.raises(dtviz.DtvizError, match="part of a one-hot column"):
        dtviz.from_sklearn(model.fit(x, y), x, y)
