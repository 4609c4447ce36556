"""The face of every figure, and how much room a text takes in it.

A document that inlines figures declares `font_file()` and `font_file(bold=True)` as the family
`FAMILY`, with every character that its figures use.
"""

import unicodedata
from base64 import b64encode
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.util import find_spec
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from typing import Any

from dtviz.figures.quoting import printable

FAMILY = "STIXGeneral"
STACK = (FAMILY, "Times New Roman", "Liberation Serif", "serif")
"""The second and third have the same widths as the first."""
SMALL, NORMAL = 8.0, 9.5
"""The sizes in pt of a figure's text."""
LEGIBLE = 7.0
LEADING = 1.2
"""The height of a line, in font sizes."""


def font_file(*, bold: bool = False, italic: bool = False) -> Path:
    """One of the STIX files that matplotlib ships, found without importing it."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    style = ("BolIta" if italic else "Bol") if bold else "Italic" * italic
    return Path(spec.origin).with_name("mpl-data") / "fonts" / "ttf" / f"{FAMILY}{style}.ttf"


def woff(path: Path, characters: Iterable[str]) -> str:
    """A font cut down to the characters, in base 64."""
    return b64encode(subset(path, frozenset(characters), "woff")).decode("ascii")


@lru_cache(maxsize=32)
def subset(path: Path, characters: frozenset[str], flavour: str | None = None) -> bytes:
    """A font cut down to the characters: TrueType, unless it has a flavour."""
    from fontTools.subset import Options, Subsetter

    options = Options(hinting=False, notdef_outline=True)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "MATH", "FFTM", "kern", "gasp"]
    subsetter, file = Subsetter(options), BytesIO()
    subsetter.populate(unicodes=map(ord, characters))
    with _opened(path) as font:
        subsetter.subset(font)
        font.flavor = flavour
        font.save(file)
    return file.getvalue()


def measure(text: str, size: float = SMALL, bold: bool = False) -> float:
    """The width in pt, without kerning: WeasyPrint sets a figure's text letter by letter."""
    known = _advances(bold)
    return size * sum(known[c] if c in known else _widest(c) for c in text)


def wrap(text: str, width: float, most: int, size: float = SMALL, bold: bool = False) -> list[str]:
    """At most `most` printable lines, best broken between items or words. The last is shortened."""
    lines, rest = list[str](), printable(text)
    while len(lines) < most - 1 and (fits := _fitting(rest, width, size, bold)) < len(rest):
        ends = (rest.rfind(mark, fits // 3, fits) + 1 for mark in (", ", "; ", " ", "_", "-"))
        cut = next(filter(None, ends), fits)
        lines.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip()
    return [*lines, shorten(rest, width, size, bold)]


def shorten(text: str, width: float, size: float = SMALL, bold: bool = False) -> str:
    """Printable, and without its middle if too wide: long names often differ only at the end."""
    text = printable(text)
    if _fitting(text, width, size, bold) == len(text):
        return text
    half = (width - measure("…", size, bold)) / 2
    head, tail = (_fitting(part, half, size, bold) for part in (text, text[::-1]))
    return f"{text[:head]}…{text[len(text) - tail :]}"


def math_italic(symbol: str) -> str:
    """A single Latin or Greek letter as mathematics sets it. Anything else stays upright."""
    try:
        *_, case, _, letter = unicodedata.name(symbol).split()
        return unicodedata.lookup(f"MATHEMATICAL ITALIC {case} {letter}")
    except (TypeError, ValueError, KeyError):
        return symbol


def _fitting(text: str, width: float, size: float, bold: bool) -> int:
    """How many of the first characters fit."""
    edges = accumulate(measure(character, size, bold) for character in text)
    return next((count for count, edge in enumerate(edges) if edge > width), len(text))


def _widest(character: str) -> float:
    """Room enough for a character that some other font will show."""
    if unicodedata.combining(character):
        return 0.0
    return 1.25 if unicodedata.category(character) == "So" else 1.0


def _opened(path: Path) -> Any:
    from fontTools.ttLib import TTFont

    font = TTFont(path, lazy=True, recalcTimestamp=False, recalcBBoxes=False)
    # Numbered glyphs spare reading thousands of names.
    font.setGlyphOrder([f"g{index}" for index in range(font["maxp"].numGlyphs)])
    return font


@cache
def _advances(bold: bool) -> dict[str, float]:
    with _opened(font_file(bold=bold)) as font:
        metrics, em = font["hmtx"].metrics, font["head"].unitsPerEm
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
