"""`make report`, with this environment standing in for the one that make would set up."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from dtviz.examples import find_example

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")


def make_report(folder, *assignments):
    ready = ["--old-file=pango", "--old-file=.venv/run.installed"]
    command = ["make", "-f", Path(__file__).parents[1] / "Makefile", *ready, "report"]
    command += [f"BIN={Path(sys.executable).parent}", "ARGS=", *assignments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_any_file_name_is_safe(tmp_path):
    name = """-l'esame $(shell touch run) `touch run` "2" 5%.v2"""
    (tmp_path / "my data").mkdir()
    shutil.copy(find_example("pazienti.csv"), tmp_path / "my data" / f"{name}.csv")
    done = make_report(tmp_path, f"DATA=my data/{name}.csv", "ARGS=--lang en")
    assert done.returncode == 0, done.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"my data", "reports"}
    assert (tmp_path / "reports" / f"{name}.pdf").read_bytes().startswith(b"%PDF")
    assert 'lang="en"' in (tmp_path / "reports" / f"{name}.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("data", "message"), [("", "Name a table"), ("no.csv", 'no file "no.csv"')]
)
def test_without_a_table_nothing_is_written(tmp_path, data, message):
    done = make_report(tmp_path, f"DATA={data}")
    assert (done.returncode, message in done.stderr, [*tmp_path.iterdir()]) == (2, True, [])
