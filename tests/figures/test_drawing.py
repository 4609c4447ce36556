from dataclasses import replace

import pdfplumber
import pytest
from PIL import Image

import dtviz
from dtviz.drawing import TREE_FORMATS, gains, tree, tree_text
from tests.figures.reading import run, texts


def test_the_text_tree(tennis):
    assert tree_text(tennis, lang="en", decimals=2).splitlines()[:5] == [
        "[0] Outlook?   n = 14; H ≈ 0.94; No: 5; Yes: 9",
        "├─ Outlook = Sunny → [1] Humidity?   n = 5; H ≈ 0.97; No: 3; Yes: 2",
        "│  ├─ Humidity = High → [4] No   n = 3; H = 0; No: 3",
        "│  └─ Humidity = Normal → [5] Yes   n = 2; H = 0; Yes: 2",
        "├─ Outlook = Overcast → [2] Yes   n = 4; H = 0; Yes: 4",
    ]


@pytest.mark.parametrize(("write", "kinds"), [(tree, TREE_FORMATS), (gains, ("svg", "png", "pdf"))])
def test_files_are_signed_and_the_same_from_a_trace_without_rows(tennis, tmp_path, write, kinds):
    tennis.save(tmp_path / "trace.json", with_rows=False)
    for name, trace in {"a": tennis, "b": dtviz.load(tmp_path / "trace.json")}.items():
        write(trace, *(tmp_path / f"{name}.{kind}" for kind in kinds))
    for kind in kinds:
        path = tmp_path / f"a.{kind}"
        assert path.read_bytes() == (tmp_path / f"b.{kind}").read_bytes()
        if kind == "png":
            with Image.open(path) as image:
                assert image.width > 600
        elif kind == "pdf":
            with pdfplumber.open(path) as document:
                assert tennis.fingerprint in document.pages[0].extract_text()
        else:
            assert tennis.fingerprint in path.read_text(encoding="utf-8")


def test_depth_1200_is_whole_in_text_and_abridged_in_a_picture(grow, tmp_path):
    trace = grow({"x": [n / 2 for n in range(1201)], "y": ("pq" * 601)[:1201]}, algorithm="cart")
    assert trace.summary.depth == 1200
    assert tree_text(trace).count("→") == 2400
    tree(trace, tmp_path / "t.svg", tmp_path / "t.dot", lang="en")
    assert "of 2401 nodes are drawn" in texts((tmp_path / "t.svg").read_bytes())[-1]
    assert (tmp_path / "t.dot").read_text(encoding="utf-8").count(" -> ") == 2400


def test_a_missing_glyph_is_reported_once_with_the_font_to_install(grow, tmp_path, caplog):
    trace = grow({"x": ["\U00016ac0", "b"] * 2, "y": "pqpq"})  # a Tangsa letter
    caplog.clear()
    tree(trace, tmp_path / "t.png")
    [notice] = caplog.messages
    assert "\U00016ac0" in notice
    assert "Noto" in notice


def test_mistakes_write_nothing(tennis, tmp_path):
    good, source = tmp_path / "t.svg", tmp_path / "table.txt"
    source.write_text("kept")
    for mistake, cause in [
        (lambda: tree(tennis), "at least one file"),
        (lambda: tree(tennis, good, tmp_path / "t.jpg"), "end its name in"),
        (lambda: tree(tennis, good, language="en"), 'Did you mean "lang"'),
        (lambda: tree(replace(tennis, files=(source,)), good, source), "is an input"),
        (lambda: gains(tennis, good, node=99), "no node 99"),
        (lambda: gains(tennis, good, node=2), "no gains"),
    ]:
        with pytest.raises(dtviz.DtvizError, match=cause):
            mistake()
    assert (list(tmp_path.iterdir()), source.read_text()) == ([source], "kept")


def test_no_output_needs_weasyprint_or_a_dot_program(tmp_path):
    program = """
import os, sys
sys.modules["weasyprint"], os.environ["PATH"] = None, ""
import dtviz, dtviz.drawing
trace = dtviz.fit("tennis.csv")
dtviz.drawing.tree(trace, "t.svg")
assert "matplotlib" not in sys.modules
dtviz.drawing.tree(trace, "t.pdf", "t.png")
"""
    run(program, tmp_path)
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".pdf", ".png", ".svg"]
