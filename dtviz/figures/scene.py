"""A drawn tree as plain shapes, in pt from the top left. SVG, PNG and PDF all show these."""

from dataclasses import dataclass
from typing import TypeAlias

from dtviz.figures.fonts import SMALL, measure
from dtviz.figures.palette import INK

DASHES = (2.5, 1.8)
"""In pt: drawn, then left out."""


@dataclass(frozen=True)
class Pen:
    colour: str = INK
    width: float = 0.6
    dashed: bool = False


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: str
    pen: Pen | None = None
    radius: float = 0.0


@dataclass(frozen=True)
class Line:
    points: tuple[tuple[float, float], ...]
    pen: Pen


@dataclass(frozen=True)
class Text:
    """One line, centred on `x`, with its baseline at `y`."""

    text: str
    x: float = 0.0
    y: float = 0.0
    size: float = SMALL
    bold: bool = False
    colour: str = INK

    @property
    def width(self) -> float:
        return measure(self.text, self.size, self.bold)


Shape: TypeAlias = Box | Line | Text


@dataclass(frozen=True)
class Group:
    """Shapes placed from a common origin. `node` is the id of the node that they show."""

    shapes: tuple[Shape, ...]
    x: float = 0.0
    y: float = 0.0
    node: int | None = None


@dataclass(frozen=True)
class Scene:
    groups: tuple[Group, ...]
    width: float
    height: float
