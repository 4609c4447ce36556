"""The instance form against `predict`."""

import random
import re
from datetime import datetime, timedelta

import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz
from conformance.browser import press
from dtviz.table.read import read_rows
from tests.interactive.pages import bare, noise
from tests.tables import random_case

ENTER = """rows => rows.map(row => {
  for (const label of document.querySelectorAll(".fields label")) {
    const control = label.control, text = row[label.textContent];
    if (control.options) {
      const known = [...control.options].findIndex(option => option.text === text);
      control.selectedIndex = text === null ? 0 : known < 0 ? control.options.length - 1 : known;
    } else control.value = text ?? "";
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return {
    answer: document.querySelector(".instance .result strong").textContent,
    chances: document.querySelector(".chances")?.textContent,
    path: [...document.querySelectorAll(".card.path")].map(card => Number(card.dataset.id)),
  };
})"""


def typed(value):
    if isinstance(value, float):
        return repr(value).replace(".", ",")
    return value.isoformat().removesuffix("T00:00:00") if isinstance(value, datetime) else value


def assert_agrees(page, trace, rows, spell=typed):
    shown = page.evaluate(ENTER, [{k: spell(v) for k, v in row.items()} for row in rows])
    table, predicted = read_rows(rows, trace.schema), trace.predict(rows)
    for k, seen in enumerate(shown):
        journey = trace.follow(table, k)
        assert sorted(seen["path"]) == sorted(node.id for node in journey.nodes), rows[k]
        if trace.schema.regression:
            assert float(seen["answer"].replace("−", "-")) == pytest.approx(predicted[k], abs=1e-8)
            continue
        assert seen["answer"] == predicted[k], rows[k]
        chances = re.findall(r"(\w+):\xa0([\d.]*\d)", seen["chances"] or f"{predicted[k]}:\xa01")
        expected = {name: p for name, p in journey.probabilities.items() if p}
        assert {name: float(p) for name, p in chances} == pytest.approx(expected, abs=1e-8)


def random_rows(trace, draw, count):
    """Values that are missing, never seen, on a threshold and a hair's breadth from one."""
    splits = [node.split for node in trace.nodes if node.split]
    choices = {}
    for attribute in trace.schema.attributes:
        cuts = [s.threshold for s in splits if s.attribute is attribute and s.threshold is not None]
        near = [cut + step for cut in cuts for step in (0, 0, 1e-9, -1e-9)]
        known = [*attribute.values, "other"] if attribute.categorical else [*near, -5.0, 50.0]
        choices[attribute.name] = known
    return [
        {k: None if draw.random() < 0.25 else draw.choice(own) for k, own in choices.items()}
        for _ in range(count)
    ]


@pytest.mark.parametrize("seed", range(28))
def test_random_trees_answer_as_predict_does(visit, seed):
    frame, options = random_case(seed)
    if seed % 4 == 3 and options["criterion"] not in ("mse", "sdr"):
        options |= {"prune": "pessimistic", "raising": True}
    trace = dtviz.fit(frame, **options)
    page = visit(bare(trace, decimals=9), "New instance")
    assert_agrees(page, trace, random_rows(trace, random.Random(seed), 30))


@pytest.mark.parametrize("operator", ["<=", "<"])
@pytest.mark.parametrize("step", [timedelta(days=2), timedelta(hours=5, seconds=2)])
def test_dates_answer_as_predict_does(visit, step, operator):
    moments = [datetime(1969, 12, 25) + k * step for k in range(12)]
    frame = pd.DataFrame({"when": moments, "y": list("aabbbabbaaab")})
    trace = dtviz.fit(frame, target="y", use=["when"], operator=operator)
    assert trace.summary.leaves == 6
    rows = [{"when": moments[0] + k * step / 2} for k in range(-1, 25)] + [{"when": None}]
    page = visit(bare(trace, decimals=9), "New instance")
    if step.seconds:
        assert_agrees(page, trace, rows, lambda moment: moment and moment.isoformat())
    else:
        assert_agrees(page, trace, rows)


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, DecisionTreeRegressor])
def test_an_imported_model_answers_as_predict_does(visit, kind):
    frame = noise(60)
    x, y = frame[["a", "b"]], frame["y" if kind is DecisionTreeClassifier else "c"]
    model = kind(max_depth=4, random_state=0).fit(x, y)
    trace = dtviz.from_sklearn(model, x, y)
    rows = random_rows(trace, random.Random(0), 40)
    assert_agrees(visit(bare(trace, decimals=9), "New instance"), trace, rows)


def test_a_test_of_presence_takes_any_known_value(visit):
    frame = pd.DataFrame({"x": [1, 2, None, None], "y": list("AABB")})
    trace = dtviz.fit(frame, target="y", algorithm="cart", numeric=["x"])
    assert trace.root.split.threshold is None
    page = visit(bare(trace, decimals=9), "New instance")
    assert_agrees(page, trace, [{"x": 1e9}, {"x": -3.0}, {"x": None}])


def test_an_unreadable_number_gets_no_answer(visit):
    page = visit(bare(dtviz.fit(noise(20), target="y")), "New instance")
    page.get_by_label("a", exact=True).fill("1.234,5")
    assert page.locator(".result").inner_text() == "Correct the marked fields."
    assert "thousands" in page.locator(".fields").inner_text()


def test_a_path_that_leaves_a_cut_tree_gets_no_answer(visit):
    trace = dtviz.fit(noise(4000), target="y", algorithm="cart")
    page = visit(bare(trace), "New instance")
    row = trace.table.x[:, trace.nodes[-1].rows[0]].tolist()
    for name, value in zip("abc", row, strict=True):
        page.get_by_label(name, exact=True).fill(str(value))
    assert "dtviz predict" in page.locator(".result").inner_text()
    press(page, "Explore")
    assert f"has {len(trace.final)} nodes: the first 1999" in page.locator(".notice").inner_text()
