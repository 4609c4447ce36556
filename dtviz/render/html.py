"""A document as one HTML file that needs no other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import unescape

from jinja2 import Environment, TemplateError
from markupsafe import Markup, escape

from dtviz.errors import DtvizError
from dtviz.explain import blocks as b
from dtviz.explain.extent import length
from dtviz.figures.figure import Drawing
from dtviz.formula.equation import Equation
from dtviz.formula.expression import Number
from dtviz.render.fonts import embedded_faces
from dtviz.render.mathml import mathml, number_text


def render_html(document: b.Document, drawings: Sequence[Drawing], templates: Environment) -> str:
    """`drawings` are those of `document.figures`."""
    try:
        return _Page(document, drawings, templates).render()
    except (TemplateError, UnicodeDecodeError) as error:
        place = getattr(error, "filename", None)
        where = f" ({place}, line {getattr(error, 'lineno', '?')})" if place else ""
        raise DtvizError(f"--templates: a template cannot be used{where}: {error}.") from error


@dataclass(frozen=True)
class _Page:
    document: b.Document
    drawings: Sequence[Drawing]
    templates: Environment

    def render(self) -> str:
        document, template = self.document, self.templates.get_template("page.html")
        facts = {"document": document, "text": self.text, "body": self.blocks(document.blocks)}
        code = "".join(item.source for item in b.walk(document.blocks) if isinstance(item, b.Code))
        faces = embedded_faces(unescape(template.render(facts, faces=[])), code)
        return template.render(facts, faces=faces)

    def blocks(self, blocks: Sequence[b.Block], level: int = 1) -> Markup:
        """Each through the template that is named after its type."""
        helpers = {"text": self.text, "blocks": self.blocks, "length": length}
        return Markup("\n").join(
            Markup(
                self.templates.get_template(f"{type(block).__name__.lower()}.html").render(
                    helpers,
                    this=block,
                    level=level,
                    number=self._numbers.get(getattr(block, "label", "")),
                    drawing=self._drawn.get(id(getattr(block, "figure", None))),
                )
            )
            for block in blocks
        )

    def text(self, text: b.Text, display: bool = False) -> Markup:
        language = self.document.language
        match text:
            case str():
                return escape(text)
            case tuple():
                return Markup().join(self.text(part, display) for part in text)
            case b.Strong():
                return Markup("<strong>{}</strong>").format(self.text(text.text, display))
            case b.ClassName(name, colour):
                span = Markup('<span class="class" style="text-decoration-color:{}">{}</span>')
                return span.format(colour, name)
            case b.Reference(label):
                return Markup('<a href="#formula-{0}">({0})</a>').format(self._numbers[label])
            case Number():
                return escape(number_text(text, language))
            case Equation():
                return Markup('<span class="equation">{}</span>').format(
                    mathml(text, language, display=display)
                )
        return mathml(text, language, display=display)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        formulas = (item for item in b.walk(self.document.blocks) if isinstance(item, b.Formula))
        labels = [formula.label for formula in formulas if formula.label]
        return {label: number for number, label in enumerate(labels, 1)}

    @cached_property
    def _drawn(self) -> dict[int, Drawing]:
        return dict(zip(map(id, self.document.figures), self.drawings, strict=True))
