"""An exam's folder: what it holds, and what a rerun or a failure does to it."""

import html
import re
import xml.etree.ElementTree as ET
from pathlib import Path

import openpyxl
import pdfplumber
import pytest

import dtviz
from dtviz.examining import exam
from dtviz.explain.exam.answers import Choice, Numeric
from dtviz.folder import replace_run
from dtviz.render.moodle_gaps import gap

AWKWARD = r"""format = 1
title = "{1:NUMERICAL:=1} <b>"
[variants]
rows = 8
[variants.columns]
"=1+1" = ["<vuoto>", 'a\']
"R&D #}" = ["$$x$$", "50%", "{2:SA:=a}"]
y = ["sì", "no"]
[[question]]
kind = "root"
"""


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def gaps(text):
    """By Moodle's grammar: the weight, and each alternative with whether it is right."""
    for weight, body in re.findall(r"\{(\d*):[A-Z]+:(.*?(?<!\\))\}", text):
        parts = [re.fullmatch(r"(=|%0%)(.+)", part) for part in body.split("~")]
        shown = [html.unescape(html.unescape(re.sub(r"\\([}#])", r"\1", p[2]))) for p in parts]
        yield int(weight), {s.strip(): p[1] == "=" for s, p in zip(shown, parts, strict=True)}


def questions(folder):
    return ET.parse(folder / "moodle.xml").findall("question[@type='cloze']")


@pytest.fixture(scope="module")
def tennis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    return folder, exam("tennis.toml", folder, variants=2, format=["pdf", "moodle"])


@pytest.mark.parametrize("name", ["students.pdf", "solutions.pdf"])
def test_every_sheet_belongs_to_one_variant(tennis, name):
    folder, manifest = tennis
    with pdfplumber.open(folder / name) as pdf:
        texts = [page.extract_text() for page in pdf.pages]
    codes = [[code for code in manifest["variants"] if code in text] for text in texts]
    assert codes[0::2] == codes[1::2] == sorted(codes[0::2])
    assert {code for [code] in codes} == set(manifest["variants"])


def test_gaps_and_key_give_the_answers_of_each_csv(tennis):
    folder, manifest = tennis
    key = list(openpyxl.load_workbook(folder / "key.xlsx").active.values)
    for number, question in enumerate(questions(folder), 1):
        path = folder / f"students/0{number}.csv"
        trace = dtviz.fit(path)
        assert trace.fingerprint in question.findtext("generalfeedback/text")
        found = list(gaps(question.findtext("questiontext/text")))
        right = [text for _, options in found for text, good in options.items() if good]
        ranges = [tuple(map(float, text.split(":"))) for text in right if ":" in text]
        for best in (trace.root.best, *dtviz.fit(path, criterion="gini").root.bests()):
            assert any(abs(value - best.gain) <= 0.0005 < slack for value, slack in ranges)
        new = {"Outlook": "Sunny", "Temperature": "Cool", "Humidity": "High", "Wind": "Strong"}
        words = [text for text in right if ":" not in text]
        assert (trace.summary.leaves, 0) in ranges
        assert words[0] == trace.root.split.attribute.name
        assert words[-4] == trace.predict(new)[0]
        assert words[0] in [row[3] for row in key if row[0] == manifest["variants"][number - 1]]


def test_the_feedback_survives_the_sanitiser(tennis):
    for feedback in (question.find("generalfeedback") for question in questions(tennis[0])):
        text = feedback.findtext("text")
        assert r"\frac" in text and not re.search("<svg|<style|<math|data:", text)
        cited = re.findall(r'@@PLUGINFILE@@/([^"]+)', text)
        assert cited and cited == [file.get("name") for file in feedback.findall("file")]


def test_a_gap_takes_ties_and_any_label():
    labels = ("=a", "R&D", "<b>", "a\\", "#1}", "%5%")
    [(weight, options)] = gaps(gap(Choice("", labels, ("<b>", "#1}")), 2))
    assert (weight, options) == (2, {label: label in ("<b>", "#1}") for label in labels})
    assert (
        gap(Numeric("", 0.25, 1e-5, 2, (100.0,)), 1) == "{1:NUMERICAL:=0.25:0.00001~=100:0.00001}"
    )


def test_labels_stay_text(tmp_path):
    (tmp_path / "e.toml").write_text(AWKWARD, encoding="utf-8")
    exam(tmp_path / "e.toml", tmp_path, variants=2, format="moodle")
    sheet = openpyxl.load_workbook(tmp_path / "key.xlsx").active
    assert {cell.data_type for row in sheet for cell in row if cell.value == "=1+1"} == {"s"}
    assert (tmp_path / "students/01.csv").read_text("utf-8-sig").startswith("'=1+1,")
    text = questions(tmp_path)[0].findtext("questiontext/text")
    assert not re.search(r"<vuoto>|<b>|\$\$|\{2:SA|\{1:NUMERICAL:=1\}", text)
    assert any(set(options) == {"=1+1", "R&D #}"} for _, options in gaps(text))


def test_without_variants_the_exercise_is_as_written(tmp_path):
    manifest = exam("tennis.toml", tmp_path, format="tex", key_sheets=True)
    assert {"students/exam.tex", "solutions/exam-key.tex", "key.xlsx"} <= set(manifest["files"])


@pytest.fixture
def earlier(tmp_path):
    replace_run(tmp_path, {"s/1": b"one", "s/2": b"two"}, {"variants": []})
    (tmp_path / "s/marks").write_bytes(b"mine")
    return contents(tmp_path)


def test_a_rerun_removes_only_its_own_files(tmp_path, earlier):
    replace_run(tmp_path, {"s/1": b"new"}, {"variants": []})
    assert contents(tmp_path / "s") == {"1": b"new", "marks": b"mine"}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["manifest.json", "s"]


@pytest.mark.parametrize(("name", "cause"), [("s/2", "was changed"), ("s/3", "in the way")])
def test_the_users_work_is_never_replaced(tmp_path, earlier, name, cause):
    (tmp_path / name).write_bytes(b"edited")
    with pytest.raises(dtviz.DtvizError, match=cause):
        replace_run(tmp_path, {"s/3": b"new"}, {"variants": []})
    assert contents(tmp_path) == earlier | {name: b"edited"}


@pytest.mark.parametrize("moves", range(9))
def test_an_interrupt_changes_nothing(tmp_path, earlier, monkeypatch, moves):
    replace, countdown = Path.replace, iter(range(moves, -99, -1))

    def interrupted(source, target):
        replace(source, target)
        if next(countdown) == 0:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        replace_run(tmp_path, {"s/1": b"new", "s/3": b"new"}, {"variants": []})
    assert contents(tmp_path) == earlier
