from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pandas as pd
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient

import dtviz

EXAMPLE = Path(__file__).parents[1] / "docs" / "example.ipynb"
QUINLAN = {"Outlook": 0.247, "Humidity": 0.152, "Wind": 0.048, "Temperature": 0.029}


@pytest.fixture(scope="module")
def tennis():
    return dtviz.fit("tennis.csv")


def test_the_example_runs_and_every_cell_shows_something(tmp_path):
    notebook = nbformat.read(EXAMPLE, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [set(cell.outputs[-1].get("data", ["stream"])) - {"text/plain"} for cell in cells]
    svg, html = {"image/svg+xml"}, {"text/html"}
    assert shown == [svg, html, svg, svg, html, {"image/png"}, {"stream"}]


def test_candidates_come_by_falling_score(tennis):
    frame = dtviz.candidates(tennis)
    assert list(zip(frame.attribute, frame.gain.round(3), strict=True)) == list(QUINLAN.items())
    assert frame.chosen.tolist() == [True, False, False, False]
    assert dtviz.candidates(tennis.node(1), top=1).test.tolist() == ["Humidity"]
    assert dtviz.candidates(tennis.node(2)).empty


def test_a_chart_draws_on_the_callers_axes(tennis):
    ax = Figure().subplots()
    assert dtviz.gains(tennis, ax=ax) is None
    assert [round(bar.get_width(), 3) for bar in ax.patches] == list(QUINLAN.values())


@pytest.mark.parametrize("options", [{"alpha": 0.05}, {"prune": "cost-complexity", "folds": 3}])
def test_the_pruning_chart_suits_the_pruning(options):
    chart = dtviz.complexity(dtviz.fit("tennis.csv", **options), lang="en")
    assert type(chart).__name__ == ("CostChart" if "alpha" in options else "LossChart")
    assert ElementTree.fromstring(chart._repr_svg_()).get("aria-label") == chart.alt


def test_a_tree_shows_itself_in_either_style(tennis):
    plain, spread = (dtviz.tree(tennis, style=s)._repr_svg_() for s in ("plain", "distributions"))
    assert "Outlook" in plain and "Outlook" in spread and plain != spread


def test_a_chart_of_nothing_is_refused(tennis):
    for mistake, cause in [
        (lambda: dtviz.gains(tennis, node=2), "No tests were compared"),
        (lambda: dtviz.thresholds(tennis, "Wind"), "no threshold"),
        (lambda: dtviz.complexity(tennis), "cost-complexity"),
    ]:
        with pytest.raises(dtviz.DtvizError, match=cause):
            mistake()


def test_users_text_stays_text():
    frame = pd.DataFrame({"<i>": ["<b>p", "<b>p", "q", "q"], "y": ["<u>", "<u>", "n", "n"]})
    trace = dtviz.fit(frame, "y")
    for shown in (trace, *trace.nodes):
        [markup] = shown._repr_mimebundle_().values()
        assert not any(tag in markup for tag in ("<i>", "<b>p", "<u>"))
