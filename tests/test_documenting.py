import re
from html import unescape

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeRegressor

import dtviz
from dtviz.analysis.profile import profile
from dtviz.analysis.review import Review
from dtviz.cli.commands.document import command
from dtviz.documenting import document

QUICK = {"max_depth": 2, "prune": "none"}


@pytest.fixture(scope="module")
def people():
    random, rows = np.random.default_rng(0), 160
    income = random.uniform(1000, 9000, rows).round(3)
    return pd.DataFrame(
        {
            "name": [f"Person{n:03}x" for n in range(rows)],
            "customer": [f"Client{n // 2:03}x" for n in range(rows)],
            "day": [f"2024-{1 + n % 12:02}-15" for n in range(rows)],
            "income": income,
            "R&D": random.choice(["<b>", "{x}"], rows),
            "spend": (income / 3 + random.normal(0, 300, rows)).round(3),
            "bad": np.where(income + random.normal(0, 1500, rows) < 3500, "yes", "no"),
        }
    )


def fitted(people, target="bad", **options):
    other = "spend" if target == "bad" else "bad"
    return dtviz.fit(people, target, ignore=["customer", "day", other], **QUICK | options)


@pytest.fixture
def written(tmp_path):
    def write(trace, **options):
        document(trace, tmp_path / "d.html", **{"lang": "en"} | options)
        return (tmp_path / "d.html").read_text("utf-8")

    return write


def words(page):
    return unescape(re.sub(r"<[^>]*>", "", page[page.index("<body") : page.index("</main>")]))


@pytest.mark.parametrize("target", ["bad", "spend"])
def test_the_source_holds_no_identifier_and_no_row(people, written, target):
    trace = fitted(people, target, min_leaf=5)
    page = written(trace, data=people, keep_together="customer", group="customer")
    assert not re.search(r"(Person|Client)\d", page)
    # Quartiles are values of the column, but of no row in particular.
    for column in ("income", "spend"):
        shown = [value for value in people[column] if re.search(rf"(?<!\d){value}(?!\d)", page)]
        assert len(shown) <= 3
    assert trace.fingerprint in page


def test_a_row_appears_when_it_is_asked_for(people, written):
    text = words(written(fitted(people), explain=["Person007x", {"income": None, "R&D": "new"}]))
    assert "Row Person007x" in text and str(people.income[7]) in text and "A new case" in text
    assert text.count("Person") == 1


@pytest.mark.parametrize("lang", ["it", "en"])
def test_the_owners_words_stay_text_and_the_rest_is_listed_once(people, written, tmp_path, lang):
    about = tmp_path / "about.toml"
    about.write_text(
        'title = "Crediti"\npurpose = "<i>Perché</i>"\nlimits = ["a1", "b2"]', "utf-8-sig"
    )
    page = written(fitted(people), about=about, lang=lang, cutoff=0.3, group="R&D")
    text = words(page)
    assert "<i>Perché</i>" in text and "<i>Perché" not in page and "b2" in text
    missing = {
        "it": "il responsabile e l’origine dei dati",
        "en": "its owner and the origin of the data",
    }
    assert text.count(missing[lang]) == 1
    assert not re.search(r"\bnan\b|\bNone\b", text)


def test_a_test_table_is_judged_by_the_documented_tree(people, written):
    trace, test = fitted(people[:110]), people[110:].copy()
    test.loc[110, "bad"] = "unheard"
    text = words(written(trace, test=test))
    assert f"Accuracy{100 * (trace.predict(test) == test.bad).mean():.1f}%" in text
    assert "50 test rows" in text and "classes absent from training" in text


def test_traces_without_rows_or_model_say_what_they_lack(people, written, tmp_path):
    fitted(people).save(tmp_path / "bare.json")
    bare = dtviz.load(tmp_path / "bare.json")
    text = words(written(bare, explain="income=2000;R&D=<b>"))
    assert "saved without its data" in text and "It becomes" in text
    assert "160 test rows" in words(written(bare, test=people))
    x = people[["income"]]
    imported = dtviz.from_sklearn(
        DecisionTreeRegressor(max_depth=2).fit(x, people.spend), x, people.spend
    )
    assert "a copy of the original model is refitted" in words(written(imported))
    imported.save(tmp_path / "model.json", with_rows=True)
    assert "does not keep the original model" in words(written(dtviz.load(tmp_path / "model.json")))


@pytest.mark.parametrize(
    "table",
    [
        {"x": [1], "y": ["a"]},
        {"x": [1, 2, 3, 4, 5, 6], "y": list("aaaaaa")},
        {"x": [1] * 6, "y": list("aaaaab")},
        {"x": [1, 2, None, None] * 2, "y": list("aabb") * 2},
        {"x": range(60), "y": [f"k{n // 2}" for n in range(60)]},
        {"x": range(30), "y": [1e-7 * n**2 + 1e-9 for n in range(30)]},
        {"x": pd.date_range("2020-01-01", periods=12), "y": list("aaaaaabbbbbb")},
    ],
)
def test_odd_tables_give_a_document(written, table):
    text = words(written(dtviz.fit(pd.DataFrame(table), "y")))
    assert "Reproducibility" in text and not re.search(r"\bnan\b|\binf\b", text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"positive": "yse"}, 'Did you mean "yes"'),
        ({"cutoff": 2}, "at most 1"),
        ({"group": "day"}, "data=..."),
        ({"keep_together": "R&D"}, '--ignore "R&D"'),
        ({"by_date": "R&D"}, "dates or numbers"),
        ({"by_date": "income", "keep_together": "name"}, "cannot go with"),
        ({"about": {"porpose": "x"}}, 'Did you mean "purpose"'),
        ({"about": "absent.toml"}, 'no file "absent.toml"'),
        ({"explain": "Nobody"}, 'no row or file "Nobody"'),
    ],
)
def test_mistakes_are_named(people, written, options, message):
    with pytest.raises(dtviz.DtvizError, match=re.escape(message)):
        written(fitted(people), **options)


def test_the_printed_command_gives_the_same_document(people, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    people.drop(columns=["customer", "spend"]).to_csv("p.csv", index=False, sep=";")
    line = "--target bad --ignore day --by-date day --max-depth 2 --prune none --lang en -o a.md"
    assert CliRunner().invoke(command, [str(tmp_path / "p.csv"), *line.split()]).exit_code == 0
    first = (tmp_path / "a.md").read_text("utf-8")
    again = re.search(r"dtviz document (.*) -o ", first)[1].split()
    assert CliRunner().invoke(command, [*again, "-o", "a.md"]).exit_code == 0
    assert (tmp_path / "a.md").read_text("utf-8") == first
    assert "each period of “day”" in first and str(tmp_path) not in first


def test_the_distributions_tree_does_not_grow_with_the_rows(tmp_path):
    sizes = []
    for rows in (1_000, 50_000):
        x = np.random.default_rng(0).normal(size=rows)
        trace = dtviz.fit(pd.DataFrame({"x": x, "y": np.abs(x) > 1}), "y", **QUICK)
        dtviz.tree(trace, tmp_path / "t.svg", style="distributions")
        sizes.append((tmp_path / "t.svg").read_text("utf-8").count("<rect"))
    assert 50 < sizes[1] < 1.2 * sizes[0]


def test_returning_customers_stay_out_of_the_tree_and_of_the_page(people, written):
    visits = pd.concat([people] * 3, ignore_index=True).drop(columns=["customer", "day", "spend"])
    visits["contact"] = visits["name"] + "@mail.example"
    trace = dtviz.fit(visits, "bad", **QUICK)
    assert [own.name for own in trace.schema.attributes] == ["income", "R&D"]
    assert "Person" not in written(trace, data=visits, keep_together="name")
    unused = dtviz.fit(visits, "bad", use="name", max_depth=1, force="income<=3500", prune="none")
    assert profile(unused.table).attributes[0].mode is None


def test_ignored_columns_are_listed_even_after_saving(people, written, tmp_path):
    fitted(people).save(tmp_path / "t.json")
    for trace in (fitted(people), dtviz.load(tmp_path / "t.json")):
        assert "Columns “customer”, “day” and “spend” are left out" in words(written(trace))


def test_a_series_is_one_row(people, written):
    trace = fitted(people)
    assert trace.predict(people.iloc[7]).tolist() == [trace.predict(people)[7]]
    assert str(people.income[7]) in words(written(trace, explain=people.iloc[7]))


def test_a_table_that_lacks_the_target_is_told_why_it_needs_it(people, written):
    with pytest.raises(dtviz.DtvizError, match='Add the column "bad"'):
        written(fitted(people), group="day", data=people.drop(columns="bad"))


def test_large_amounts_are_written_in_thousands(people, written):
    prices = people.assign(spend=people.spend * 1000)
    trace = fitted(prices, "spend")
    error = np.abs(trace.predict(prices) - prices.spend).mean()
    assert f"{error:,.0f}".replace(",", "\u00a0") in words(written(trace, test=prices))


def test_the_first_page_has_no_empty_figure(people, written):
    text = words(written(fitted(people, max_depth=0)))
    assert "Precision" not in text[: text.rindex("Purpose and ownership")]


@pytest.mark.parametrize(
    "write",
    [dtviz.document, dtviz.tree, dtviz.tree_text, dtviz.gains, dtviz.complexity, dtviz.rules],
)
def test_a_model_in_place_of_a_trace_is_told_the_way(people, write):
    with pytest.raises(dtviz.DtvizError, match="from_sklearn"):
        write(DecisionTreeRegressor())
    with pytest.raises(dtviz.DtvizError, match=r"dtviz\.fit"):
        write(people)


@pytest.mark.parametrize("unit", [1e-12, 1e-7, 1, 1e4])
def test_a_drawn_tree_gives_means_in_the_targets_own_scale(people, unit):
    rows = people.assign(spend=people.spend * unit)
    text = dtviz.tree_text(fitted(rows, "spend", max_depth=0), lang="en")
    mean = re.search(r"\[0\] ([\d.]+)", text)[1]
    assert float(mean) == pytest.approx(rows.spend.mean(), rel=1e-3)
    assert len(mean.partition(".")[2]) == {1e-12: 12, 1e-7: 8, 1: 1, 1e4: 0}[unit]


def test_a_tree_of_a_forest_is_judged_on_all_the_rows_and_called_one_tree(people, written):
    x, y = people[["day", "income"]], people.spend
    forest = make_pipeline(
        make_column_transformer(("passthrough", ["income"])),
        RandomForestRegressor(3, max_depth=2, random_state=0),
    )
    trace = dtviz.from_sklearn(forest.fit(x, y), x, y, tree=1)
    bag = set(forest[-1].estimators_samples_[1])
    outsider = min(set(range(len(y))) - bag)
    text = words(written(trace, explain=outsider + 1, by_date="day", data=people))
    assert f"one tree of a forest, trained on {len(bag)} rows" in text
    assert f"{len(y) - len(bag)} rows were not drawn" in text
    assert str(people.income[outsider]) in text and "Column “day” is left out" in text

    unseen, errors = Review(trace).unseen, []
    for own in unseen.answers.rounds:
        tree = forest.fit(x.drop(own.lines), y.drop(own.lines))[-1][1]
        errors += list(y[own.lines] - tree.predict(x.loc[own.lines, ["income"]].to_numpy()))
    assert len(errors) == len(y)
    assert unseen.scores["mae"].value == pytest.approx(np.abs(errors).mean())
