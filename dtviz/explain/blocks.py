"""A document as typed blocks. They know no output format, and every string is plain text."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from dtviz.errors import DtvizError
from dtviz.figures.figure import Figure
from dtviz.formula.equation import Equation
from dtviz.formula.expression import Expr
from dtviz.wording.language import Language

_TALLEST_FRAME = 620.0
_SHORT_PROGRAM = 36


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
Tone: TypeAlias = Literal["plain", "lead", "result", "note", "finding", "warning"]


@dataclass(frozen=True)
class Paragraph:
    text: Text
    tone: Tone = "plain"
    """A lead stays on the page of what follows it, and a note is small. The rest stand out."""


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

    @property
    def short(self) -> bool:
        """Whether to keep it on one page."""
        return self.source.count("\n") < _SHORT_PROGRAM


@dataclass(frozen=True)
class Fact:
    label: Text
    value: Text
    remark: Text = ""


@dataclass(frozen=True)
class Facts:
    facts: tuple[Fact, ...]
    prominent: bool = False
    """A few short figures, set large and side by side. Otherwise each fact has a line."""


@dataclass(frozen=True)
class ExamHeading:
    """As a document's first block it takes the place of the title, which it shows itself."""

    university: str = ""
    course: str = ""
    date: str = ""
    logo: bytes = b""
    """A PNG, JPEG or SVG file."""
    blanks: tuple[str, ...] = ()
    """The label of each line that the student fills in: "Nome e cognome", "Matricola"."""

    def __post_init__(self) -> None:
        if self.logo and not self.logo_format:
            raise DtvizError("The logo must be a PNG, JPEG or SVG picture.")

    @property
    def logo_format(self) -> str:
        """As a file's extension."""
        if self.logo.startswith(b"\x89PNG"):
            return "png"
        return "jpg" if self.logo.startswith(b"\xff\xd8") else "svg" * (b"<svg" in self.logo)

    @property
    def logo_address(self) -> str:
        media = {"png": "png", "jpg": "jpeg", "svg": "svg+xml"}[self.logo_format]
        return f"data:image/{media};base64,{b64encode(self.logo).decode('ascii')}"


@dataclass(frozen=True)
class AnswerSpace:
    """An empty frame to write in."""

    height: float
    """In pt, of which 28.35 make a centimetre. It takes one page at most."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "height", min(self.height, _TALLEST_FRAME))


@dataclass(frozen=True)
class PageBreak:
    """What follows starts on a new page."""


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
    points: float | None = None
    """What a question is worth."""


Block: TypeAlias = (
    Paragraph
    | Formula
    | Items
    | Grid
    | Picture
    | Code
    | Facts
    | ExamHeading
    | AnswerSpace
    | PageBreak
    | Beside
    | Stack
    | Section
)


@dataclass(frozen=True)
class Document:
    language: Language
    title: str
    subtitle: Text
    footer: str
    blocks: tuple[Block, ...]
    extras: Mapping[str, Any] = field(default_factory=dict)
    """JSON values for `page.html`. Only the page for browsers gets them, never the PDF."""

    @property
    def headed(self) -> bool:
        """Whether an `ExamHeading` shows the title."""
        return any(isinstance(block, ExamHeading) for block in self.blocks)

    @property
    def formula_numbers(self) -> dict[str, int]:
        """By label."""
        labels = [item.label for item in walk(self.blocks) if isinstance(item, Formula)]
        return {label: number for number, label in enumerate(filter(None, labels), 1)}

    @property
    def figures(self) -> list[Figure]:
        return [block.figure for block in walk(self.blocks) if isinstance(block, Picture)]


def walk(blocks: tuple[Block, ...]) -> Iterator[Block]:
    """Every block, in reading order."""
    for block in blocks:
        yield block
        if isinstance(block, Section | Beside | Stack):
            yield from walk(block.blocks)
