"""The HTML page as a PDF. WeasyPrint needs the system's Pango, so it is imported late."""

import contextlib
import io
import logging
import platform
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from dtviz.errors import DtvizError
from dtviz.progress import notify
from dtviz.render.fonts import named

_NO_GLYPH = re.compile(r"\.notdef glyph.*\(U\+([0-9A-F]+)\)", re.DOTALL)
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


def typeset(source: str) -> Pdf:
    with _complaints() as complaints:
        document = _laid_out(source)
        return Pdf(document.write_pdf(), len(document.pages), complaints)


def logo_as_pdf(address: str) -> bytes:
    """The SVG picture at a `data:` address, on a page of its own shape."""
    remedy = "Give the logo as a PNG or JPEG file."
    # WeasyPrint tells where it has put a link, and so how wide the picture is.
    page = (
        "<style>@page {{ margin: 0; size: {width}px 100px }} body {{ margin: 0 }}</style>"
        '<a href="#a" id="a" style="float:left">'
        '<img src="{address}" style="display:block;height:100px"></a>'
    )
    try:
        with _complaints() as complaints:
            links = _laid_out(page.format(width=5000, address=address)).pages[0].links
    except NoPangoError as error:
        raise DtvizError(f"An SVG logo in LaTeX needs the Pango library. {remedy}") from error
    if complaints:
        raise DtvizError(f"The SVG logo cannot be read, or needs other files. {remedy}")
    left, _, right, _ = links[0][2]
    return typeset(page.format(width=right - left, address=address)).content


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
            notify("PDF: " + re.sub(r"data:\S+", "an embedded picture", message))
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
