"""Sentences, numbers and equations in one language and to one number of decimals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, Self

from dtviz.explain.blocks import Block, Formula, Paragraph, Picture, Text
from dtviz.figures.layout import PAGE, Room
from dtviz.figures.pages import paginate
from dtviz.figures.tree import TreeFigure
from dtviz.formula.equation import Equation, decimals_to_tell, worked
from dtviz.formula.expression import Expr, Number, carried, rounded
from dtviz.wording.language import Language
from dtviz.wording.options import Style

_SHORT = 6


@dataclass(frozen=True)
class Writer:
    style: Style

    @property
    def language(self) -> Language:
        return Language(self.style.lang)

    @property
    def decimals(self) -> int:
        return self.style.decimals

    @property
    def calculator(self) -> bool:
        """Whether each step goes on from the rounded figures of the steps before it."""
        return False

    def with_decimals(self, decimals: int) -> Self:
        return replace(self, style=replace(self.style, decimals=min(decimals, 12)))

    def text(self, key: str, /, **facts: Text | int) -> Text:
        """A catalogue entry with its gaps filled. The fact `count` picks the plural form."""
        if isinstance(count := facts.get("count"), Number):
            facts["count"] = int(count.amount) if count.amount.denominator == 1 else count
        parts = self.language.parts(key, **facts)
        return tuple(str(part) if isinstance(part, int) else part for part in parts)

    def say(
        self,
        key: str,
        tone: Literal["plain", "lead", "result", "note"] = "plain",
        /,
        **facts: Text | int,
    ) -> Paragraph:
        return Paragraph(self.text(key, **facts), tone)

    def series(self, items: Sequence[Text], conjunction: str = "and") -> Text:
        """ "a, b and c"."""
        if len(items) < 2:
            return tuple(items)
        return self.text(f"common.{conjunction}", first=joined(items[:-1], ", "), last=items[-1])

    def number(self, value: Expr | Fraction | int | float) -> Number:
        """One printed number. Unless under `calculator`, it keeps its true value in formulas."""
        return (carried if self.calculator else rounded)(value, self.decimals)

    def amount(self, value: Fraction) -> Number:
        """A count, a weight or a sum of data: in full if that is short, and never a false 0."""
        if value.denominator == 1:
            return Number(value)
        full = rounded(value, max(_SHORT, self.decimals))
        if full.exact:
            return full
        return rounded(value, decimals_to_tell(value, [Fraction(0)], max(2, self.decimals)))

    def equation(self, first: Expr, *steps: Expr) -> Equation:
        """The steps, and then the value of the last: `equation(R, errors / rows)`."""
        return worked(first, *steps, decimals=self.decimals, carry=self.calculator)

    def formula(self, first: Expr, *steps: Expr) -> Formula:
        """`equation` on a line of its own."""
        return Formula((self.equation(first, *steps),))

    def tree(
        self, figure: TreeFigure, caption: Text, most: int = 1, room: Room = PAGE
    ) -> list[Block]:
        """A tree in at most `most` figures that each fit `room`. It says what they leave out."""
        pages = paginate(figure, most, room)
        if pages.left_out:
            omission = self.text("sheet.tree.left_out", count=len(pages.left_out))
            caption = (caption, " ", omission) if caption else omission
        overview, *subtrees = pages.parts
        return [
            Picture(overview, caption),
            *(
                Picture(part, self.text("sheet.tree.subtree", name=part.name, id=part.root.id))
                for part in subtrees
            ),
        ]


def joined(items: Sequence[Text], separator: Text = " ") -> Text:
    return tuple(part for item in items for part in (separator, item))[1:]
