"""The document's fonts, cut down to its characters and embedded in it."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from dtviz.figures.fonts import FAMILY, font_file

_GENERATED = "0123456789./()•– "
"""What stylesheets add: counters and list markers."""
_UNUSED_TABLES = ["GSUB", "GPOS", "GDEF", "MATH", "FFTM", "kern", "gasp"]


@dataclass(frozen=True)
class Face:
    family: str
    weight: str
    style: str
    data: str
    """TrueType in base 64. Not WOFF: in unpacking that, WeasyPrint stamps it with the time."""


def embedded_faces(text: str, code: str) -> list[Face]:
    """For a document with this running text and this program text."""
    characters, folder = set(text + _GENERATED), font_file().parent
    faces = [
        Face(FAMILY, "normal", "normal", _subset(font_file(), characters)),
        Face(FAMILY, "bold", "normal", _subset(font_file(bold=True), characters)),
        Face(FAMILY, "normal", "italic", _subset(font_file(italic=True), characters)),
        Face("Tall", "normal", "normal", _subset(folder / "STIXSizOneSymReg.ttf", "()")),
    ]
    if code:
        faces.append(Face("Code", "normal", "normal", _subset(folder / "DejaVuSansMono.ttf", code)))
    return faces


def _subset(path: Path, characters: Iterable[str]) -> str:
    options = subset.Options(hinting=False, notdef_outline=True)
    options.drop_tables += _UNUSED_TABLES
    with TTFont(path, lazy=True, recalcTimestamp=False, recalcBBoxes=False) as font:
        # Numbered glyphs spare reading thousands of names.
        font.setGlyphOrder([f"g{index}" for index in range(font["maxp"].numGlyphs)])
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=map(ord, characters))
        subsetter.subset(font)
        font.save(buffer := BytesIO())
    return b64encode(buffer.getvalue()).decode("ascii")
