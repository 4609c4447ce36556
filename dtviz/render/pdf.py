"""The HTML page as a PDF. WeasyPrint needs the system's Pango, so it is imported late."""

import contextlib
import io
import logging
import platform
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import TYPE_CHECKING, Any

from dtviz.errors import DtvizError
from dtviz.progress import notify
from dtviz.render.fonts import named

if TYPE_CHECKING:
    from jinja2 import Environment

_NO_GLYPH = re.compile(r"\.notdef glyph.*\(U\+([0-9A-F]+)\)", re.DOTALL)
_LAST_WORD = re.compile(r"(?<=[^>\s]) [^\s<>]+ (?=<(?:strong|span|math|a)\b)")
"""Where a text fills its line but for a closing space, WeasyPrint 70 breaks after the first word.
So the last word gets a box of its own."""
_FOR_BROWSERS = re.compile(r'<(style(?= id="browser")|script|template)\b.*?</\1>', re.DOTALL)
_INSTALL = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "Darwin": "brew install pango",
    "Windows": "pacman -S mingw-w64-x86_64-pango (in the shell of MSYS2, from msys2.org)",
}


class NoPangoError(DtvizError):
    """Every output but the PDF can still be made."""


def load_weasyprint() -> ModuleType:
    try:
        # It prints advice of its own before it raises.
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            import weasyprint
    except OSError as error:
        raise NoPangoError(
            f"The PDF needs the Pango library, which is not installed. {_remedy()}"
        ) from error
    return weasyprint


def _remedy() -> str:
    names = [platform.system()]
    with contextlib.suppress(OSError):
        release = platform.freedesktop_os_release()
        names += [release["ID"], *release.get("ID_LIKE", "").split()]
    command = next((_INSTALL[name] for name in names if name in _INSTALL), None)
    return f"Install it with: {command}" if command else 'Install your system\'s package "pango".'


@dataclass(frozen=True)
class Pdf:
    content: bytes
    pages: int
    complaints: list[str]
    """WeasyPrint logs its problems instead of raising."""


def print_source(html: str, templates: "Environment") -> str:
    """The page without what only browsers understand, and with what only WeasyPrint needs."""
    page = _LAST_WORD.sub(r"<span>\g<0></span>", _FOR_BROWSERS.sub("", html))
    style = f"<style>{templates.get_template('pdf.css').render()}</style></head>"
    return page.replace("</head>", style, 1)


def typeset(source: str) -> Pdf:
    load_weasyprint()
    with _complaints() as complaints:
        document = _laid_out(source)
        return Pdf(document.write_pdf(), len(document.pages), complaints)


def svg_as_pdf(address: str) -> bytes:
    """The picture at a `data:` address, on a page of its own shape."""
    picture = f'<img src="{address}" style="display:block;height:100px">'
    page = "<style>@page {{ margin: 0; size: {}px 100px }} body {{ margin: 0 }}</style>{}"
    # WeasyPrint tells where it has put a link, and so how wide the picture is.
    linked = f'<a href="#a" id="a" style="float:left">{picture}</a>'
    with _complaints():
        [(_, _, (left, _, right, _), _)] = _laid_out(page.format(5000, linked)).pages[0].links[:1]
    pdf = typeset(page.format(max(right - left, 1), picture))
    pass_on(pdf.complaints)
    return pdf.content


def _laid_out(source: str) -> Any:
    """It loads nothing but the `data:` addresses in the page itself."""
    weasyprint = load_weasyprint()
    fetcher = weasyprint.URLFetcher(allowed_protocols={"data"})
    return weasyprint.HTML(string=source, url_fetcher=fetcher).render()


def pass_on(complaints: Iterable[str]) -> None:
    """Each once, as a notice."""
    missing = []
    for message in dict.fromkeys(complaints):
        if found := _NO_GLYPH.search(message):
            missing.append(chr(int(found[1], 16)))
        else:
            notify(f"PDF: {message}")
    if missing:
        notify(
            f"No installed font has {named(missing)}, so the PDF cannot show them. "
            "Install a font that does, such as one of the Noto family."
        )


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


@contextlib.contextmanager
def _complaints() -> Iterator[list[str]]:
    source, collector = logging.getLogger("weasyprint"), _Collector()
    source.addHandler(collector)
    propagates, source.propagate = source.propagate, False
    try:
        yield collector.messages
    finally:
        source.removeHandler(collector)
        source.propagate = propagates
