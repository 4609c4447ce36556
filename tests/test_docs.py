"""The examples in the README and the docs run, in order, in an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
FENCE = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def examples(page):
    fences = FENCE.findall(page.read_text("utf-8"))
    return [(kind, name, code) for kind, name, code in fences if name or kind in ("sh", "python")]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
)
def test_examples(page, tmp_path):
    """The Python blocks of a page are one program, which runs the other blocks on its way."""
    lines = ["import pathlib as _pathlib, subprocess as _subprocess"]
    for kind, name, code in examples(page):
        if name:
            lines.append(f"_pathlib.Path({name!r}).parent.mkdir(exist_ok=True)")
            lines.append(f"_pathlib.Path({name!r}).write_text({code!r}, 'utf-8')")
        else:
            shell = f"_subprocess.run(['sh', '-ec', {code!r}], check=True)"
            lines.append(shell if kind == "sh" else code)
    (tmp_path / "_page.py").write_text("\n".join(lines), "utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "MPLBACKEND": "agg"}
    done = subprocess.run(
        [sys.executable, "_page.py"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", FENCE.sub("", page.read_text("utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []
