"""Moodle XML: a cloze question for each variant, with its worked solution as feedback.

Moodle drops style sheets, inline SVG and `data:` addresses, and sets mathematics with MathJax.
So styles stand in attributes, pictures are attached files, and formulas are TeX.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader
from markupsafe import Markup, escape

from dtviz.explain import blocks as b
from dtviz.explain.exam.answers import Answer
from dtviz.figures.batch import Batch
from dtviz.figures.canvas import picture
from dtviz.figures.chart import Chart
from dtviz.figures.quoting import printable
from dtviz.formula.equation import Equation
from dtviz.formula.expression import Expr, Number
from dtviz.render.html import Html
from dtviz.render.latex_math import MATHJAX, latex_pieces
from dtviz.render.moodle_gaps import gap, weights
from dtviz.render.templates import environment

_ACTIVE = re.compile(r"[\\$@{]")
"""With its neighbours, each may open a formula, a file's address or a gap."""
_PIXELS_A_POINT = 1.6


@dataclass(frozen=True)
class Cloze:
    name: str
    text: b.Document
    gaps: Mapping[str, Sequence[Answer]]
    """By the anchor of the question that they follow."""
    solution: b.Document


def moodle_xml(category: str, questions: Iterable[Cloze], batch: Batch) -> bytes:
    """The questions land in one category, from which a quiz can draw at random."""
    html = environment()
    assert html.loader
    own = PackageLoader("dtviz.templates", "moodle")
    templates = html.overlay(loader=ChoiceLoader([own, html.loader]))
    filled = [_question(question, templates, batch) for question in questions]
    path = printable(category).replace("/", "//")
    return templates.get_template("quiz.xml").render(category=path, questions=filled).encode()


def _question(cloze: Cloze, templates: Environment, batch: Batch) -> dict[str, Any]:
    text, feedback = (
        _Field(document, templates, (), batch) for document in (cloze.text, cloze.solution)
    )
    weight = iter(weights([answer for own in cloze.gaps.values() for answer in own]))
    parts = []
    for block in cloze.text.blocks:
        parts.append(text.block(block, 2))
        if isinstance(block, b.Section) and block.anchor in cloze.gaps:
            gaps = [(a.label, Markup(gap(a, next(weight)))) for a in cloze.gaps[block.anchor]]
            parts.append(text.fill("gaps", gaps=gaps))
    worked = str(feedback.blocks(cloze.solution.blocks, 2))
    return {
        "name": printable(cloze.name),
        "text": {"html": "\n".join(parts), "files": text.files},
        "feedback": {"html": worked, "files": feedback.files},
    }


@dataclass(frozen=True)
class _Field(Html):
    """One field of a question, and the files that it cites."""

    batch: Batch
    files: dict[str, str] = field(default_factory=dict)

    def block(self, block: b.Block, level: int) -> str:
        if isinstance(block, b.AnswerSpace | b.PageBreak):
            return ""
        if isinstance(block, b.Section) and block.points is not None:
            number = self._questions.index(block.anchor) + 1  # later questions cite it
            title = (f"{number}. ", block.title, f" ({self.points(block.points)})")
            block = replace(block, title=title)
        return super().block(block, level)

    def facts(self, block: b.Block) -> dict[str, Any]:
        if not isinstance(block, b.Picture):
            return {}
        content, width = self._pictures[id(block.figure)]
        name = f"figure-{len(self.files) + 1}.png"
        self.files[name] = b64encode(content).decode("ascii")
        alt = Markup(str(escape(printable(block.figure.alt))).replace("{", "&#123;"))
        return {"name": name, "width": round(width * _PIXELS_A_POINT), "alt": alt}

    def text(self, text: b.Text, display: bool = False) -> Markup:
        match text:
            case str():
                inert = _ACTIVE.sub(r"<span>\g<0></span>", str(escape(printable(text))))
                return Markup(inert)
            case b.ClassName(name):
                return self.text(name)
            case b.Reference(label):
                return Markup(f"({self.numbers[label]})")
            case Equation() | Expr() if not isinstance(text, Number):
                return Markup(" ").join(self._formulas(text, display))
        return super().text(text, display)

    def _formulas(self, formula: Expr | Equation, display: bool) -> Iterator[str]:
        """A run of them, since MathJax breaks no line. No brace before a user's ":" opens a gap."""
        for place, piece in enumerate(latex_pieces(formula, self.document.language, MATHJAX)):
            source = r"\displaystyle " * display + "{}" * bool(place) + piece
            yield escape(rf"\({source}\)").replace(":", Markup("&#58;"))

    @cached_property
    def _questions(self) -> list[str]:
        sections = (block for block in b.walk(self.document.blocks) if isinstance(block, b.Section))
        return [section.anchor for section in sections if section.points is not None]

    @cached_property
    def _pictures(self) -> dict[int, tuple[bytes, float]]:
        figures = self.document.figures
        self.batch.start([figure for figure in figures if not isinstance(figure, Chart)])
        scenes = iter(self.batch.scenes())
        drawn = {id(f): f.plot if isinstance(f, Chart) else next(scenes) for f in figures}
        return {key: (picture(shapes, "png"), shapes.width) for key, shapes in drawn.items()}
