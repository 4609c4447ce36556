"""The face of every figure, and how much room a text takes in it.

A document that inlines figures declares `font_file()` and `font_file(bold=True)` as the family
`FAMILY`, with every character that its figures use.
"""

import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

FAMILY = "STIXGeneral"
STACK = (FAMILY, "Times New Roman", "Liberation Serif", "serif")
"""The second and third have the same widths as the first."""
SMALL, NORMAL = 8.0, 9.5
"""The sizes in pt of a figure's text."""
LEGIBLE = 7.0


def font_file(*, bold: bool = False, italic: bool = False) -> Path:
    """One of the STIX files that matplotlib ships, found without importing it."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    style = ("BolIta" if italic else "Bol") if bold else "Italic" * italic
    return Path(spec.origin).with_name("mpl-data") / "fonts" / "ttf" / f"{FAMILY}{style}.ttf"


def measure(text: str, size: float = SMALL, bold: bool = False) -> float:
    """The width in pt, without kerning: WeasyPrint sets a figure's text letter by letter."""
    known = _advances(bold)
    return size * sum(known[c] if c in known else _widest(c) for c in text)


def wrap(text: str, width: float, size: float = SMALL, bold: bool = False) -> list[str]:
    """Lines no wider than `width`, broken at a space where there is one."""
    lines, line = [], ""
    for character in text:
        while line and character != " " and measure(line + character, size, bold) > width:
            cut = max(line.rfind(mark, 1) for mark in " _/") + 1 or len(line)
            lines.append(line[:cut].rstrip())
            line = line[cut:]
        line += character
    return [*lines, line]


def _widest(character: str) -> float:
    """Room enough for a character that some other font will show."""
    if unicodedata.combining(character):
        return 0.0
    return 1.25 if unicodedata.category(character) == "So" else 1.0


@cache
def _advances(bold: bool) -> dict[str, float]:
    from fontTools.ttLib import TTFont

    with TTFont(font_file(bold=bold)) as font:
        metrics, em = font["hmtx"].metrics, font["head"].unitsPerEm
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
