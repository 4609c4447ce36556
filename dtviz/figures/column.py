"""Set lines of text and small marks one under the other, centred on x = 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dtviz.figures.fonts import LEADING, SMALL, measure
from dtviz.figures.palette import INK
from dtviz.figures.scene import Box, Pen, Shape, Text

_BASELINE = 0.88
"""From the top of a line, in font sizes."""
_SWATCH, _AFTER_SWATCH, _BETWEEN_ITEMS = 5.0, 2.0, 6.0
_BAR_HEIGHT = 4.0
_HAIRLINE = Pen(INK, 0.3)


@dataclass(frozen=True)
class Item:
    """A short text that is never broken, perhaps after a swatch of colour."""

    text: str
    swatch: str | None = None

    @property
    def indent(self) -> float:
        return _SWATCH + _AFTER_SWATCH if self.swatch else 0.0

    @property
    def width(self) -> float:
        return self.indent + measure(self.text)


@dataclass(frozen=True)
class Words:
    """One line."""

    items: Sequence[Item]
    size: float = SMALL
    bold: bool = False


@dataclass(frozen=True)
class Mix:
    """A bar. Each part has its length and its colour."""

    parts: Sequence[tuple[float, str]]


class Column:
    def __init__(self, colour: str = INK, top: float = 0.0) -> None:
        self.colour = colour
        self.shapes: list[Shape] = []
        self.rows: list[Words | Mix] = []
        """What the shapes say, for a format that sets a tree by itself."""
        self.width, self.bottom = 0.0, top

    def write(self, lines: Iterable[str], size: float = SMALL, bold: bool = False) -> None:
        for line in lines:
            text = Text(line, 0, self.bottom + _BASELINE * size, size, bold, self.colour)
            self.shapes.append(text)
            self.rows.append(Words([Item(line)], size, bold))
            self._advance(text.width, LEADING * size)

    def flow(self, items: Sequence[Item], width: float) -> None:
        """All on one line if they fit the width, or else one to a line."""
        rows = [items] if _width(items) <= max(width, self.width) else [[item] for item in items]
        for row in filter(None, rows):
            x, baseline = -_width(row) / 2, self.bottom + _BASELINE * SMALL
            for item in row:
                if item.swatch:
                    top = baseline - _SWATCH
                    self.shapes.append(Box(x, top, _SWATCH, _SWATCH, item.swatch, _HAIRLINE))
                centre = x + (item.indent + item.width) / 2
                self.shapes.append(Text(item.text, centre, baseline, colour=self.colour))
                x += item.width + _BETWEEN_ITEMS
            self.rows.append(Words(row))
            self._advance(_width(row), LEADING * SMALL)

    def bar(self, parts: Iterable[tuple[float, str]]) -> None:
        """As wide as the column. Each part has its share and its colour."""
        x, top = -self.width / 2, self.bottom + 1.5
        self.rows.append(mix := Mix([(share * self.width, colour) for share, colour in parts]))
        for length, colour in mix.parts:
            self.shapes.append(Box(x, top, length, _BAR_HEIGHT, colour, _HAIRLINE))
            x += length
        self._advance(0, _BAR_HEIGHT + 2.5)

    def _advance(self, width: float, height: float) -> None:
        self.width, self.bottom = max(self.width, width), self.bottom + height


def _width(items: Sequence[Item]) -> float:
    return sum(item.width for item in items) + _BETWEEN_ITEMS * (len(items) - 1)
