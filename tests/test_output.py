import errno
from pathlib import Path

import pytest

from dtviz import DtvizError
from dtviz.output import format_of, refuse_overwriting, write_files


@pytest.mark.parametrize(
    ("step", "failure", "raised", "message"),
    [
        ("write_bytes", OSError(errno.ENOSPC, "No space left"), DtvizError, "No space left"),
        ("write_bytes", KeyboardInterrupt(), KeyboardInterrupt, None),
        ("replace", PermissionError(errno.EACCES, "Access denied"), DtvizError, "viewer"),
    ],
)
def test_a_failure_leaves_the_earlier_file(step, failure, raised, message, tmp_path, monkeypatch):
    sheet = tmp_path / "sheet.pdf"
    sheet.write_text("earlier")

    def fail(path, _):
        path.write_text("half")
        raise failure

    monkeypatch.setattr(Path, step, fail)
    with pytest.raises(raised, match=message):
        write_files({sheet: b"new", tmp_path / "sheet.html": b"new"})
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(sheet, "earlier")]


def test_folders_are_made(tmp_path):
    write_files({tmp_path / "a b" / "c.txt": b"text"})
    assert (tmp_path / "a b" / "c.txt").read_bytes() == b"text"


def test_an_input_is_recognised_under_another_name(tmp_path):
    (tmp_path / "data.csv").write_text("rows")
    (tmp_path / "same.txt").hardlink_to(tmp_path / "data.csv")
    with pytest.raises(DtvizError, match="is an input"):
        refuse_overwriting([tmp_path / "same.txt"], ["-", tmp_path / "data.csv"])


def test_the_extension_names_the_format():
    assert format_of("Sheet.PDF", ["pdf", "html"]) == "pdf"
    with pytest.raises(DtvizError, match=r"\.pdf, \.html"):
        format_of("sheet.doc", ["pdf", "html"])
