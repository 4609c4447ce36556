"""Find templates and stylesheets: the user's own first, then the bundled ones."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dtviz.errors import DtvizError, suggest


def environment(folder: str | None = None) -> Environment:
    """`folder` holds files named like those of `templates/html/`, or an `html/` folder of them."""
    bundled = Path(str(files("dtviz.templates"))) / "html"
    own = [] if folder is None else [Path(folder), Path(folder, "html")]
    names = sorted(path.name for path in bundled.iterdir())
    if own and not own[0].is_dir():
        raise DtvizError(f'--templates: there is no folder "{folder}".')
    if own and not any((place / name).is_file() for place in own for name in names):
        hint = suggest(next((path.name for path in sorted(own[0].iterdir())), ""), names)
        raise DtvizError(f'--templates: no file in "{folder}" is named like a template. {hint}')
    return Environment(
        loader=FileSystemLoader([*own, bundled], encoding="utf-8-sig"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
