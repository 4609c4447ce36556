"""What all figures share. A figure is a cheap description; `batch.draw_all` draws it.

tree.TreeFigure              a tree in any state; `pages.paginate` makes it fit the page
gains.GainChart              each attribute's best score at a node
thresholds.ThresholdChart    score against threshold
complexity.CostChart         R(T) + α|T| against α
complexity.LossChart         held-out loss against the size of the tree

Charts can also `draw` on your own matplotlib axes.
Each has `alt`, its text alternative. None has a title or a caption: those are the document's.
"""

from dataclasses import dataclass, field

from dtviz.figures.fonts import LEGIBLE, SMALL
from dtviz.figures.symbols import Symbols
from dtviz.wording.language import Language
from dtviz.wording.options import Style

PAGE_WIDTH, PAGE_HEIGHT = 480.0, 490.0
"""The room for a figure on A4 in pt. One over two thirds high would leave gaps before it."""


@dataclass(frozen=True, eq=False)
class Figure:
    style: Style = field(default_factory=Style, kw_only=True)
    symbols: Symbols | None = field(default=None, kw_only=True)
    """In place of the criterion's own."""

    @property
    def language(self) -> Language:
        return Language(self.style.lang)

    @property
    def alt(self) -> str:
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        from dtviz.figures.alone import svg_text

        return svg_text(self)


@dataclass(frozen=True)
class Drawing:
    svg: str
    """An `<svg>` element to inline, with its text alternative and ids unique in its batch.

    It has no background, and needs the font family `fonts.FAMILY`.
    """
    width: float
    height: float
    """The natural size in pt."""

    @property
    def least_width(self) -> float:
        """In pt. Any narrower, its text would be under 7 pt."""
        return self.width * LEGIBLE / SMALL

    @property
    def page_width(self) -> float:
        """The width in pt to print it at: the natural one, or less to fit the page."""
        return self.width * min(1, PAGE_WIDTH / self.width, PAGE_HEIGHT / self.height)
