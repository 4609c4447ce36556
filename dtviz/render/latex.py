"""A document as LaTeX for pdflatex. Trees are `forest` source; other figures are PDF files."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from dtviz.explain import blocks as b
from dtviz.figures.batch import Batch
from dtviz.figures.chart import Chart
from dtviz.figures.figure import Figure
from dtviz.figures.scene import Scene
from dtviz.figures.tree import TreeFigure
from dtviz.formula.expression import Number
from dtviz.progress import notify
from dtviz.render.fonts import named
from dtviz.render.forest import forest_nodes
from dtviz.render.latex_math import PDFLATEX, latex_math
from dtviz.render.latex_tables import table_shape
from dtviz.render.latex_text import coded, escaped, html_colour
from dtviz.render.mathml import number_text
from dtviz.render.pdf import logo_as_pdf
from dtviz.render.printer import SourcePrinter


@dataclass(frozen=True)
class Latex(SourcePrinter):
    batch: Batch

    extension = "tex"

    def files(self, template: str = "document") -> dict[Path, bytes]:
        files = super().files(template)
        if characters := coded(files[self.path].decode()):
            notify(
                f'pdflatex cannot set {named(characters)}, so "{self.path.name}" shows their '
                "codes. Rename these labels, or write .pdf, .html or .md."
            )
        return files

    def text(self, text: b.Text, plain: bool = False) -> str:
        """`plain` text uses none of our macros, so it can stand in a table of contents."""
        match text:
            case str():
                return escaped(text)
            case tuple():
                return "".join(self.text(part, plain) for part in text)
            case b.Strong():
                return rf"\textbf{{{self.text(text.text, plain)}}}"
            case b.ClassName(name, colour):
                marked = rf"\dtclass{{{html_colour(colour)}}}{{{escaped(name)}}}"
                return escaped(name) if plain else marked
            case b.Reference(label):
                return f"({self.numbers[label]})"
            case Number():
                return escaped(number_text(text, self.document.language))
        return rf"\({latex_math(text, self.document.language, PDFLATEX)}\)"

    def facts(self, block: b.Block) -> dict[str, Any]:
        return self._helpers

    @cached_property
    def _helpers(self) -> dict[str, Any]:
        files = {"picture": self._picture, "logo": self._logo}
        return files | {"forest": self._forest, "table_shape": table_shape}

    def _picture(self, figure: Figure) -> str:
        from dtviz.figures.canvas import picture

        if isinstance(figure, Chart):
            return self.attach(picture(figure.plot, "pdf"), "pdf")
        return self.attach(picture(self._scene(figure), "pdf"), "pdf")

    def _forest(self, figure: Figure) -> str:
        """Empty for any other figure, even one that adds something to a tree."""
        if type(figure) is TreeFigure and figure.distributions is None:
            return forest_nodes(figure, lambda: self._scene(figure))
        return ""

    def _scene(self, figure: Figure) -> Scene:
        self.batch.start([figure])
        return self.batch.scenes()[0]

    def _logo(self, heading: b.ExamHeading) -> str:
        if heading.logo_format == "svg":
            return self.attach(logo_as_pdf(heading.logo_address), "pdf")
        return self.attach(heading.logo, heading.logo_format)
