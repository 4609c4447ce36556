import io
import re
from contextlib import closing

import pdfplumber
import pytest

import dtviz
from dtviz.figures import worker
from dtviz.figures.batch import draw_all
from dtviz.figures.complexity import CostChart, LossChart
from dtviz.figures.fonts import FAMILY, font_file, measure
from dtviz.figures.gains import GainChart
from dtviz.figures.tree import TreeFigure
from tests.figures.reading import run


@pytest.fixture(scope="module")
def drawings():
    trace = dtviz.fit("tennis.csv", algorithm="cart", prune="cost-complexity")
    root = trace.node(0)
    charts = [GainChart(root), CostChart(trace), LossChart(trace), LossChart(trace)]
    return draw_all([TreeFigure(root, cutting={2}, current=0), *charts])


def test_ids_are_unique_in_a_batch_and_every_reference_finds_its_own(drawings):
    ids = [re.findall(r' id="([^"]*)"', drawing.svg) for drawing in drawings]
    every = [name for own in ids for name in own]
    assert len(set(every)) == len(every) > 0
    for drawing, own in zip(drawings, ids, strict=True):
        assert set(re.findall(r'(?:href="|url\()#([\w-]+)', drawing.svg)) <= set(own)


def test_weasyprint_sets_them_quietly_as_text_of_the_measured_width(drawings, caplog):
    from weasyprint import HTML
    from weasyprint.text.fonts import FontConfiguration

    faces = "".join(
        f"@font-face {{ font-family: {FAMILY}; font-weight: {weight}; "
        f"src: url({font_file(bold=weight == 'bold').as_uri()}) }}"
        for weight in ("normal", "bold")
    )
    page = HTML(string=f"<style>{faces}</style>" + "".join(f"<p>{d.svg}" for d in drawings))
    pdf = page.write_pdf(font_config=FontConfiguration())
    assert caplog.messages == []
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        word = document.pages[0].search("Overcast")[0]
        assert word["x1"] - word["x0"] == pytest.approx(measure("Overcast"), abs=0.3)
        assert all("STIX" in letter["fontname"] for letter in document.chars)


def test_tree_then_pdf_then_tree_in_one_process(tmp_path):
    program = """
import sys, dtviz
from dtviz.figures.batch import draw_all
from dtviz.figures.tree import TreeFigure
figure = TreeFigure(dtviz.fit("tennis.csv").root)
[first] = draw_all([figure])
import weasyprint
weasyprint.HTML(string=first.svg).write_pdf()
print(draw_all([figure]) == [first], {"pygraphviz", "matplotlib"} & set(sys.modules))
"""
    assert run(program, tmp_path) == "True set()"


def test_a_chart_is_the_same_from_a_child_process_and_under_a_users_settings(tennis, tmp_path):
    (tmp_path / "matplotlibrc").write_text("text.usetex: True\npath.sketch: 1, 100, 2\n")
    program = """
import sys, dtviz
from dtviz.figures.batch import draw_all
from dtviz.figures.gains import GainChart
print(draw_all([GainChart(dtviz.fit("tennis.csv").root)])[0].svg)
assert "matplotlib" not in sys.modules
"""
    assert run(program, tmp_path) == draw_all([GainChart(tennis.root)])[0].svg


def test_a_child_that_fails_or_hangs_gives_one_message(monkeypatch):
    failing = closing(worker.Worker("math", "sqrt"))
    with failing as child, pytest.raises(dtviz.DtvizError, match="failed: ValueError"):
        child.submit([-1]).result()
    monkeypatch.setattr(worker, "TIME_LIMIT", 0.2)
    hanging = closing(worker.Worker("time", "sleep"))
    with hanging as child, pytest.raises(dtviz.DtvizError, match="took more than"):
        child.submit([60]).result()
