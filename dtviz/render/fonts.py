"""The document's fonts, cut down to its characters and embedded in it."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from dtviz.figures.fonts import FAMILY, font_file, subset

_GENERATED = "0123456789./()•– "
"""What stylesheets add: counters and list markers."""
_NAMED = 20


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


def named(characters: Sequence[str]) -> str:
    """For a notice about characters that cannot be shown."""
    names = [f"{character} (U+{ord(character):04X})" for character in characters[:_NAMED]]
    return ", ".join(names + ["…"] * (len(characters) > _NAMED))


def _subset(path: Path, characters: Iterable[str]) -> str:
    return b64encode(subset(path, frozenset(characters))).decode("ascii")
