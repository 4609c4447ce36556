import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_lists_every_package():
    """setuptools cannot discover packages beside a `package-dir`, so they are listed by hand."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.glob("dtviz/**/*.py")}
    folders = (path for path in ROOT.glob("templates/**/") if path.name != "__pycache__")
    found |= {".".join(["dtviz", *path.relative_to(ROOT).parts]) for path in folders}
    assert set(project["tool"]["setuptools"]["packages"]) == found
