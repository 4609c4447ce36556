"""The HTML page as a PDF. WeasyPrint needs the system's Pango, so it is imported late."""

import contextlib
import io
import logging
import platform
import re
from collections.abc import Iterator
from types import ModuleType
from typing import TYPE_CHECKING

from dtviz.errors import DtvizError

if TYPE_CHECKING:
    from jinja2 import Environment

log = logging.getLogger("dtviz")

_NO_GLYPH = re.compile(r"\.notdef glyph.*\(U\+([0-9A-F]+)\)", re.DOTALL)
_LAST_WORD = re.compile(r"(?<=[^>\s]) [^\s<>]+ (?=<(?:strong|span|math|a)\b)")
"""Where a text fills its line but for a closing space, WeasyPrint 70 breaks after the first word.
So the last word gets a box of its own."""
_NAMED_CHARACTERS = 20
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


def render_pdf(html: str, templates: "Environment") -> tuple[bytes, int]:
    """The file and its pages. It loads nothing but the `data:` addresses in the page itself."""
    weasyprint = load_weasyprint()
    fetcher = weasyprint.URLFetcher(allowed_protocols={"data"})
    # Browsers read style.css too. What only they understand is kept from WeasyPrint.
    page = re.sub(r'<style id="browser">.*?</style>', "", html, count=1, flags=re.DOTALL)
    page = _LAST_WORD.sub(r"<span>\g<0></span>", page)
    style = f"<style>{templates.get_template('pdf.css').render()}</style></head>"
    with _notices():
        source = weasyprint.HTML(string=page.replace("</head>", style, 1), url_fetcher=fetcher)
        document = source.render()
        return document.write_pdf(), len(document.pages)


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


@contextlib.contextmanager
def _notices() -> Iterator[None]:
    """WeasyPrint logs its problems instead of raising. Pass each on once, as a notice."""
    source, collector = logging.getLogger("weasyprint"), _Collector()
    source.addHandler(collector)
    propagates, source.propagate = source.propagate, False
    try:
        yield
    finally:
        source.removeHandler(collector)
        source.propagate = propagates
    missing = []
    for message in dict.fromkeys(collector.messages):
        if found := _NO_GLYPH.search(message):
            missing.append(f"{chr(int(found[1], 16))} (U+{found[1]})")
        else:
            log.warning("PDF: %s", message)
    if missing:
        log.warning(
            "No installed font has %s%s, so the PDF cannot show them. "
            "Install a font that does, such as one of the Noto family.",
            ", ".join(missing[:_NAMED_CHARACTERS]),
            ", …" * (len(missing) > _NAMED_CHARACTERS),
        )
