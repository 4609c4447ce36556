"""The commands as a user runs them."""

import csv
import json
import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

import dtviz
from dtviz.cli import console

DAYS = "Wind;Outlook;Temperature;Humidity\nStrong;Sunny;Cool;High\nWeak;Snow;Hot;Normal\n"


def process(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, check=True, **options)


def test_every_command_names_the_same_tree(run, tmp_path):
    options = ["tennis.csv", "--algorithm", "cart", "--max-depth", "2"]
    code = dtviz.fit("tennis.csv", algorithm="cart", max_depth=2).fingerprint
    (tmp_path / "days.csv").write_text(DAYS)
    for command in ("tree", "rules", "trace"):
        status, out, err = run(command, *options)
        assert (status, code in out, "example" in err) == (0, True, True)
    for command, name in [("report", "s.html"), ("tree", "t.svg"), ("gains", "g.svg")]:
        assert run(command, *options, "-o", name)[:2] == (0, "")
        assert code in (tmp_path / name).read_text("utf-8")
    assert code in run("predict", *options, "days.csv")[2]


def test_predict_from_a_saved_trace(run, tmp_path):
    (tmp_path / "days.csv").write_text(DAYS)
    assert "includes the 14 rows" in run("trace", "tennis.csv", "-o", "t.json")[2]
    status, out, err = run("predict", "t.json", "days.csv")
    rows = list(csv.DictReader(out.splitlines()))
    assert [(r["Outlook"], r["prediction"], float(r["p_Yes"])) for r in rows] == [
        ("Sunny", "No", 0),
        ("Snow", "Yes", 9 / 14),
    ]
    assert (status, "Snow" in err) == (0, True)


def test_a_saved_trace_gives_the_same_sheet(run, tmp_path):
    options = ["--algorithm", "cart", "--prune", "cost-complexity", "--folds", "3"]
    run("trace", "tennis.csv", *options, "-o", "t.json")
    run("report", "tennis.csv", *options, "-o", "direct.html")
    run("report", "t.json", "-o", "saved.html")
    assert (tmp_path / "saved.html").read_bytes() == (tmp_path / "direct.html").read_bytes()


def test_a_trace_without_rows_draws_and_says_what_needs_them(run):
    run("trace", "tennis.csv", "--without-rows", "-o", "t.json")
    for command in (["tree"], ["rules"], ["gains", "-o", "g.svg"]):
        assert run(*command, "t.json")[:2] == run(*command, "tennis.csv")[:2]
    status, _, err = run("report", "t.json", "-o", "s.html")
    assert (status, "--with-rows" in err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv"], "absent.csv"),
        (["absent.json"], "absent.json"),
        (["tennis.csv", "--target", "Play"], "PlayTennis"),
        (["tennis.csv", "--classify", "Sunny,Cool"], "Sunny,Cool"),
        (["tennis.csv", "--criterion", "giny"], "gini"),
        (["tennis.csv", "--min-gain", "much"], "much"),
        (["tennis.csv", "--max-dept", "2"], "--max-depth"),
        (["tennis.csv", "-o", "sheet.doc"], ".pdf"),
        (["saved.json", "--prune", "pessimistic"], "--prune cannot apply"),
    ],
)
def test_a_mistake_gives_one_message_and_keeps_earlier_output(run, tmp_path, arguments, message):
    (tmp_path / "sheet.html").write_text("earlier")
    status, out, err = run("report", *arguments, "-o", "sheet.html")
    (error,) = (line for line in err.splitlines() if line.startswith("Error: "))
    assert (status, out, message in error) == (2, "", True)
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("sheet.html", "earlier")]


def test_an_input_is_never_overwritten(run, tmp_path):
    (tmp_path / "table.txt").write_text("a,class\np,yes\nq,no\n")
    status, _, err = run("tree", "table.txt", "-o", "./table.txt")
    assert (status, "is an input" in err) == (2, True)
    assert (tmp_path / "table.txt").read_text().startswith("a,class")


def test_a_decimal_comma_in_an_option(run):
    saved = json.loads(run("trace", "tennis.csv", "--min-gain", "0,3")[1])
    assert (saved["settings"]["min_gain"], saved["summary"]["nodes"]) == (0.3, 1)


def test_standard_input_and_accents_under_the_c_locale():
    table = "Umidità,esito\nAlta,sì\nBassa,no\n".encode()
    plain = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "Umidità" in process("-m", "dtviz", "rules", "-", input=table, env=plain).stdout.decode()


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [(["--help"], "numpy"), (["report", "--help"], "numpy"), (["tree", "tennis.csv"], "pandas")],
)
def test_a_job_imports_only_what_it_needs(arguments, unused):
    imported = process("-X", "importtime", "-m", "dtviz", *arguments).stderr.decode().split()
    assert "click" in imported
    assert not {unused, "matplotlib", "weasyprint"} & set(imported)


def test_progress_shows_on_a_terminal_only_and_is_wiped(run, monkeypatch):
    monkeypatch.setattr(console._console, "_long", False)
    assert "Growing" not in run("tree", "tennis.csv")[2]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(console, "Timer", lambda _, show: Mock(start=show))
    err = run("tree", "tennis.csv")[2]
    assert "Growing level 1" in err
    assert err.endswith("\r\x1b[K")


def test_a_notice_is_given_once(run):
    err = run("tree", "tennis.csv", "--prune", "reduced-error", "--validation", "tennis.csv")[2]
    assert err.count("bundled example") == 1
