import html
import re

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz


def sheet(model, x, y, path):
    dtviz.report(dtviz.from_sklearn(model.fit(x, y), x, y), path, lang="en")
    return html.unescape(re.sub("<[^>]*>", "", path.read_text("utf-8")))


def test_a_tie_is_put_down_to_the_model(tmp_path):
    x = pd.DataFrame({"a": [1, 2, 3, 4], "b": [1, 2, 3, 4]})
    text = sheet(DecisionTreeClassifier(), x, list("ppqq"), tmp_path / "s.html")
    assert "the test that the model met first" in text
    assert "comes first in the table wins" not in text


def test_a_leaf_that_holds_a_median_answers_with_it(tmp_path):
    model = DecisionTreeRegressor(criterion="absolute_error", max_depth=1)
    x, y = pd.DataFrame({"a": [0, 0, 0, 0, 1]}), [1, 2, 3, 10, 50]
    text = sheet(model, x, y, tmp_path / "s.html")
    assert "a leaf of value 2.5" in text
    assert "THEN y = 2.5" in text
    assert "THEN y = 4" not in text


def test_the_document_does_not_call_a_median_a_mean(tmp_path):
    x, y = pd.DataFrame({"a": [0] * 12 + [1] * 3}), [1, 2, 3, 10] * 3 + [50] * 3
    model = DecisionTreeRegressor(criterion="absolute_error", max_depth=1).fit(x, y)
    dtviz.document(dtviz.from_sklearn(model, x, y), tmp_path / "d.md", lang="en")
    assert "on to leaf 1 (value 2.5" in (tmp_path / "d.md").read_text("utf-8")
