"""Find templates and stylesheets: the user's own first, then the bundled ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError

from dtviz.errors import DtvizError, suggest

_SYNTAX: dict[str, dict[str, Any]] = {
    "html": {"autoescape": True},
    "markdown": {},
    # Jinja's own marks are everywhere in LaTeX.
    "latex": {
        "block_start_string": "<%",
        "block_end_string": "%>",
        "variable_start_string": "<<",
        "variable_end_string": ">>",
        "comment_start_string": "<#",
        "comment_end_string": "#>",
    },
}


def environment(folder: str | None = None, kind: str = "html") -> Environment:
    """`folder` holds files named like those of `templates/<kind>/`, or a `<kind>/` of them."""
    bundled = Path(str(files("dtviz.templates")))
    own = []
    if folder is not None:
        _check(Path(folder), bundled)
        own = [Path(folder), Path(folder, kind)]
    return Environment(
        loader=FileSystemLoader([*own, bundled / kind], encoding="utf-8-sig"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        **_SYNTAX[kind],
    )


@contextmanager
def blaming_templates() -> Iterator[None]:
    try:
        yield
    except (TemplateError, UnicodeDecodeError) as error:
        place = getattr(error, "filename", None)
        where = f" ({place}, line {getattr(error, 'lineno', '?')})" if place else ""
        raise DtvizError(f"--templates: a template cannot be used{where}: {error}.") from error


def _check(folder: Path, bundled: Path) -> None:
    if not folder.is_dir():
        raise DtvizError(f'--templates: there is no folder "{folder}".')
    known = sorted(Path(kind, path.name) for kind in _SYNTAX for path in bundled.glob(f"{kind}/*"))
    if not any((folder / name).is_file() for path in known for name in (path, path.name)):
        first = next((path.name for path in sorted(folder.iterdir())), "")
        hint = suggest(first, [path.name for path in known])
        raise DtvizError(f'--templates: no file in "{folder}" is named like a template. {hint}')
