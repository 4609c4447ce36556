"""A document as typed blocks. They know no output format, and every string is plain text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from dtviz.figures.figure import Figure
from dtviz.formula.equation import Equation
from dtviz.formula.expression import Expr
from dtviz.wording.language import Language


@dataclass(frozen=True)
class Strong:
    text: "Text"


@dataclass(frozen=True)
class ClassName:
    """A class, marked with the colour that it has in the figures."""

    name: str
    colour: str


@dataclass(frozen=True)
class Reference:
    """The number of the `Formula` with this label."""

    label: str


Text: TypeAlias = str | Strong | ClassName | Reference | Expr | Equation | tuple["Text", ...]


@dataclass(frozen=True)
class Paragraph:
    text: Text
    tone: Literal["plain", "lead", "result", "note"] = "plain"
    """A lead stays on the page of what follows it; a result stands out; a note is small."""


@dataclass(frozen=True)
class Formula:
    """Equations on a line of their own. One with a label is numbered."""

    equations: tuple[Equation, ...]
    label: str = ""
    remark: Text = ""


@dataclass(frozen=True)
class Item:
    text: Text
    below: "Items | None" = None


@dataclass(frozen=True)
class Items:
    items: tuple[Item, ...]
    marker: Literal["bullet", "number", "none"] = "bullet"


@dataclass(frozen=True)
class Row:
    cells: tuple[Text, ...]
    tone: Literal["plain", "chosen", "muted", "total"] = "plain"


@dataclass(frozen=True)
class Grid:
    """A table."""

    head: tuple[Text, ...]
    rows: tuple[Row, ...]
    align: str
    """A letter for each column: l, c or r."""
    kind: str = ""
    """What it lists, for stylesheets: "data", "branches", "scores"."""


@dataclass(frozen=True)
class Picture:
    figure: Figure
    caption: Text = ""


@dataclass(frozen=True)
class Code:
    source: str


@dataclass(frozen=True)
class Beside:
    """Blocks side by side where they fit, and otherwise one below the other."""

    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Stack:
    """Running text as one column of a `Beside`."""

    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Section:
    """Its depth in the document gives the level of its heading."""

    title: Text
    blocks: tuple["Block", ...]
    anchor: str = ""
    side_head: bool = False
    """Its title is short, and may stand beside the block that it starts with."""


Block: TypeAlias = Paragraph | Formula | Items | Grid | Picture | Code | Beside | Stack | Section


@dataclass(frozen=True)
class Document:
    language: Language
    title: str
    subtitle: Text
    footer: str
    blocks: tuple[Block, ...]

    @property
    def figures(self) -> list[Figure]:
        return [block.figure for block in walk(self.blocks) if isinstance(block, Picture)]


def walk(blocks: tuple[Block, ...]) -> Iterator[Block]:
    """Every block, in reading order."""
    for block in blocks:
        yield block
        if isinstance(block, Section | Beside | Stack):
            yield from walk(block.blocks)
