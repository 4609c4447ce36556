"""A document as one HTML file that needs no other."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from typing import Any

from jinja2 import Environment
from markupsafe import Markup, escape

from dtviz.explain import blocks as b
from dtviz.explain.extent import length
from dtviz.figures.figure import Drawing
from dtviz.formula.equation import Equation
from dtviz.formula.expression import Number
from dtviz.render.fonts import embedded_faces
from dtviz.render.mathml import mathml, number_text
from dtviz.render.printer import Printer


def render_html(document: b.Document, drawings: Sequence[Drawing], templates: Environment) -> str:
    """`drawings` are those of `document.figures`."""
    return Html(document, templates, drawings).page(browser=True)


@dataclass(frozen=True)
class Html(Printer):
    drawings: Sequence[Drawing]

    extension = "html"

    def page(self, *, browser: bool) -> str:
        """Only the page for browsers has the document's extras."""
        document = self.document
        extras = document.extras if browser else {}
        facts = {"body": self._body, "extras": extras, "browser": browser}
        code = "".join(item.source for item in b.walk(document.blocks) if isinstance(item, b.Code))
        # Scripts may show any text of the extras, which the page holds in escaped form.
        shown = json.dumps(dict(extras), ensure_ascii=False) if extras else ""
        faces = embedded_faces(unescape(self.fill("page", **facts, faces=[])) + shown, code)
        return self.fill("page", **facts, faces=faces)

    def blocks(self, blocks: Sequence[b.Block], level: int = 1) -> Markup:
        return Markup("\n".join(self.block(block, level) for block in blocks))

    def facts(self, block: b.Block) -> dict[str, Any]:
        drawing = self._drawn.get(id(getattr(block, "figure", None)))
        return {"length": length, "drawing": drawing}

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
                return Markup('<a href="#formula-{0}">({0})</a>').format(self.numbers[label])
            case Number():
                return escape(number_text(text, language))
            case Equation():
                return Markup('<span class="equation">{}</span>').format(
                    mathml(text, language, display=display)
                )
        return mathml(text, language, display=display)

    @cached_property
    def _body(self) -> Markup:
        return self.blocks(self.document.blocks)

    @cached_property
    def _drawn(self) -> dict[int, Drawing]:
        return dict(zip(map(id, self.document.figures), self.drawings, strict=True))
