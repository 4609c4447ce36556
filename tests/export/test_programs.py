"""The programs are run, and must answer as the trace does."""

import random
import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.cli.main import main
from dtviz.export import ends
from tests.interop.models import data, fitted
from tests.tables import random_case, random_table


def by_sql(source, rows):
    with closing(sqlite3.connect(":memory:")) as database:
        rows.to_sql("rows", database, index=False)
        return [answer for (answer,) in database.execute(f"SELECT {source} FROM rows")]


def by_python(source, rows):
    module = {}
    exec(source, module)
    return [module["predict"](row) for row in rows.to_dict("records")]


def check(trace, rows):
    expected = trace.predict(rows).tolist()
    if trace.schema.regression:
        expected = pytest.approx(expected, rel=1e-12, abs=1e-12)
    assert by_sql(dtviz.rules(trace, "sql"), rows) == expected
    assert by_python(dtviz.rules(trace, "python"), rows) == expected


@pytest.mark.parametrize("seed", range(120))
def test_random_trees_with_missing_and_unseen_values(seed):
    frame, options = random_case(seed)
    trace = dtviz.fit(frame, **options)
    new = random_table(seed + 500, gaps=0.25, rows=80).astype({"size": object, "side": object})
    new.loc[::7, "size"], new.loc[::5, "side"] = "XXL", "middle"
    new["age"] = np.where(new.index % 2, new["age"], (new["age"] / 2 + 0.05).round(2))
    check(trace, pd.concat([frame, new], ignore_index=True))


@pytest.mark.filterwarnings("ignore:Found unknown categories")
@pytest.mark.parametrize("seed", range(8))
def test_imported_trees(seed):
    model, x, y, weights = fitted(seed)
    check(
        dtviz.from_sklearn(model, x, y, sample_weight=weights),
        data(9, 300, gaps=0.2, strangers=True)[0],
    )


@pytest.mark.parametrize("operator", ["<=", "<"])
@pytest.mark.parametrize("threshold", ["midpoint", "lower"])
@pytest.mark.parametrize("step", ["D", "7h", "1250ms"])
def test_dates(operator, threshold, step):
    days = pd.Series(pd.date_range("2024-02-20", periods=40, freq=step))
    frame = pd.DataFrame({"day": days[::2], "y": random.Random(1).choices("ab", k=20)})
    trace = dtviz.fit(frame, "y", use="day", operator=operator, threshold=threshold)
    assert trace.summary.leaves > 3
    check(trace, pd.DataFrame({"day": days.mask(days.index == 3)}))
    if step == "D":
        check(trace, pd.DataFrame({"day": days.dt.strftime("%Y-%m-%d")}))


def test_codes_with_names_and_booleans():
    frame = pd.DataFrame({"sex": [0, 1, 2] * 4, "flag": [True, False] * 6})
    frame["y"] = (frame.sex == 1) ^ frame.flag
    trace = dtviz.fit(frame, "y", categorical="sex", names="sex=0:f,1:m")
    check(trace, frame.assign(sex=frame.sex.mask(frame.index == 2)))
    check(trace, frame.assign(sex=["f", "m", "x"] * 4))
    assert set(map(type, by_python(dtviz.rules(trace, "python"), frame))) == {bool}


@pytest.mark.parametrize("rule", ["fractional", "common"])
def test_awkward_names_and_labels_stay_text(rule):
    texts = ["it's", 'a "b"', "back\\", "'); DROP TABLE rows; --", '"""', "{x} %s :y", "né /* ☃"]
    frame = pd.DataFrame(
        {name: np.roll(texts * 3, k) for k, name in enumerate([*texts, "column1"])}
    )
    frame["y"] = texts * 3
    for name in frame.columns[:-1]:
        trace = dtviz.fit(frame[[name, "y"]], "y", missing_rule=rule, keep_exact=name)
        assert trace.summary.leaves == len(texts)
        check(trace, frame.mask(frame.index.to_series() == 4, axis=0))


@pytest.mark.parametrize("rule", ["fractional", "best-side"])
def test_a_very_deep_tree(rule):
    frame = pd.DataFrame({"x": np.arange(1200) / 8, "y": ["a", "b"] * 600})
    trace = dtviz.fit(frame, "y", algorithm="cart", use="x", missing_rule=rule)
    assert trace.summary.depth > 1000
    check(trace, frame.mask(frame.x == 3, axis=0)[:60])


def test_a_single_leaf():
    frame = pd.DataFrame({"x": ["p", "q"], "y": ["a", "a"]})
    check(dtviz.fit(frame, "y", use="x"), frame)


def test_refusals(monkeypatch):
    trace = dtviz.fit("tennis.csv")
    with pytest.raises(dtviz.DtvizError, match='Did you mean "sql"'):
        dtviz.rules(trace, format="SQL")
    with pytest.raises(dtviz.DtvizError, match="--lang is for rules in words"):
        dtviz.rules(trace, format="sql", lang="en")
    monkeypatch.setattr(ends, "MOST_TERMS", 1)
    with pytest.raises(dtviz.DtvizError, match="2 attributes on one path"):
        dtviz.rules(trace, format="sql")
    monkeypatch.setattr(ends, "MOST_LEAVES", 4)
    with pytest.raises(dtviz.DtvizError, match="5 leaves"):
        dtviz.rules(trace, format="python")


@pytest.mark.parametrize("form", ["sql", "python"])
def test_the_command(form, capsys):
    with pytest.raises(SystemExit):
        main(["rules", "tennis.csv", "--format", form])
    assert capsys.readouterr().out == dtviz.rules(dtviz.fit("tennis.csv"), form)
