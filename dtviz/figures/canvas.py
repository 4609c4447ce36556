"""Turn plots and scenes into SVG, PNG and PDF with matplotlib, the same bytes every time."""

import io
import math
import re
import warnings
from collections.abc import Mapping
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from dtviz.figures.painting import paint_panel, paint_scene
from dtviz.figures.plot import Plot
from dtviz.figures.scene import Scene
from dtviz.progress import notify

_INCH = 72
_DPI, _MOST_PIXELS = 220, 60e6
_SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "dtviz", "pdf.fonttype": 42}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_MISSING_GLYPH = re.compile(r"Glyph (\d+) .* missing from")


def inline_chart(job: Mapping[str, Any]) -> str:
    """`chart_body` for a `Worker`."""
    return chart_body(Plot.from_json(job["plot"]), job["prefix"])


def chart_body(plot: Plot, prefix: str) -> str:
    """The content of an `<svg>` element, whose ids all start with the prefix."""
    file, _ = _saved(plot, "svg")  # the viewer finds fonts for the letters that matplotlib lacks
    svg = file.decode()
    # This leaves behind matplotlib's style sheet, which would apply to a whole page.
    body = svg[svg.index('<g id="figure_1">') : svg.rindex("</svg>")]
    return re.sub(r"\s*<[^>]*>", lambda tag: _inlined(tag[0].lstrip(), prefix), body).strip()


def picture(content: Plot | Scene, kind: str) -> bytes:
    """A PNG or a PDF file."""
    file, missing = _saved(content, kind)
    if missing:
        notify(
            f'No installed font has the characters "{missing[:12]}", so the {kind.upper()} shows '
            "boxes for them. Install the font Noto Serif CJK, or write .svg."
        )
    return file


def _inlined(tag: str, prefix: str) -> str:
    """Only what is referred to keeps an id."""
    tag = re.sub(r'^<g id="[^"]*"', "<g", " ".join(tag.split()))
    tag = re.sub(r'style="([^"]*)"', lambda style: _attributes(style[1]), tag)
    return re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{prefix}", tag)


def _attributes(style: str) -> str:
    """In a page, WeasyPrint would read a style as HTML's and complain. The fonts are inherited."""
    declarations = re.findall(r"([\w-]+): ([^;]*)", style)
    return " ".join(f'{name}="{value}"' for name, value in declarations if name != "font-family")


def _saved(content: Plot | Scene, kind: str) -> tuple[bytes, str]:
    """The file, and the characters that no font had. The user's matplotlibrc plays no part."""
    inches = content.width / _INCH, content.height / _INCH
    dpi = min(_DPI, int(math.sqrt(_MOST_PIXELS / math.prod(inches))))
    file = io.BytesIO()
    with (
        matplotlib.style.context(["default", _SETTINGS]),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.filterwarnings("always", _MISSING_GLYPH.pattern)
        figure = Figure(inches, frameon=kind != "svg")
        _paint(figure, content)
        figure.savefig(file, format=kind, dpi=dpi, metadata=_UNDATED[kind])
    codes = (_MISSING_GLYPH.match(str(warning.message)) for warning in caught)
    return file.getvalue(), "".join(dict.fromkeys(chr(int(code[1])) for code in codes if code))


def _paint(figure: Figure, content: Plot | Scene) -> None:
    if isinstance(content, Scene):
        paint_scene(figure.add_axes((0, 0, 1, 1)), content)
        return
    for panel in content.panels:
        left, bottom, width, height = panel.frame
        across, up = content.width, content.height
        frame = left / across, bottom / up, width / across, height / up
        paint_panel(figure.add_axes(frame), panel)
