"""A document as GitHub-flavoured Markdown, with its figures as SVG files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from dtviz.explain import blocks as b
from dtviz.explain.extent import length
from dtviz.figures.figure import Drawing, Figure
from dtviz.figures.quoting import printable
from dtviz.figures.svg import svg_file
from dtviz.formula.equation import Equation
from dtviz.formula.expression import Expr, Number
from dtviz.render.latex_math import MATHJAX, SYNTAX, latex_pieces
from dtviz.render.mathml import number_text
from dtviz.render.printer import SourcePrinter

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@{]|:(?=//|[\w+-]+:)|(?<=www)\.")
"""Also what GitHub would turn into a link, a mention or an emoji."""
_OPENING = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
"""After this, at the start of a line, comes the mark of a list or a rule."""
_FRAGILE = re.compile(r"\\[^a-zA-Z]|\W_")
"""Markdown would read this, even between dollars."""
_SIGNS = {
    **{sign: f"\\{sign}" for sign in "$&#%_"},
    **{
        "\\": r"\backslash ",
        "{": r"\lbrace ",
        "}": r"\rbrace ",
        "[": r"\lbrack ",
        "]": r"\rbrack ",
    },
    **{"<": r"{\lt}", ">": r"{\gt}", "|": r"\vert ", "*": r"{\ast}", "~": r"{\sim}"},
    **{"^": r"\hat{}", "`": r"\grave{}", '"': '{"}'},
}
_UNBROKEN = 40
"""Characters, about. Viewers break no formula, so a longer one is a run of formulas."""


def _words(text: str) -> str:
    """GitHub does not allow `\\unicode`."""
    parts = filter(None, SYNTAX.split(printable(text)))
    return "".join(_SIGNS.get(part, rf"\text{{{part}}}") for part in parts)


_GITHUB = replace(MATHJAX, words=_words)


@dataclass(frozen=True)
class Markdown(SourcePrinter):
    drawings: Sequence[Drawing]

    extension = "md"

    def text(self, text: b.Text, display: bool = False) -> str:
        """On one line, and safe at the start of one."""
        return _OPENING.sub(r"\1\\", self._inline(text, display).strip())

    def facts(self, block: b.Block) -> dict[str, Any]:
        helpers = {"attach": self.attach, "picture": self._picture, "strong": b.Strong}
        return helpers | {"fence": _fence}

    def _inline(self, text: b.Text, display: bool) -> str:
        match text:
            case str():
                # GitHub pairs even escaped dollars.
                return _MARKUP.sub(r"\\\g<0>", printable(text)).replace(r"\$", r"<span>\$</span>")
            case tuple():
                return _joined([self._inline(part, display) for part in _merged(text)])
            case b.Strong():
                inner = self._inline(text.text, display)
                # Beside punctuation, asterisks may be taken for text.
                plain = inner[:1].isalnum() and inner[-1].isalnum() and "**" not in inner
                return f"**{inner}**" if plain else f"<strong>{inner}</strong>" * bool(inner)
            case b.ClassName(name):
                return self._inline(name, display)
            case b.Reference(label):
                return f"({self.numbers[label]})"
            case Number():
                return number_text(text, self.document.language)
        return self._formula(text, display)

    def _formula(self, formula: Expr | Equation, display: bool) -> str:
        first, *rest = latex_pieces(formula, self.document.language, _GITHUB)
        run = [first, *(f"{{}}{piece}" for piece in rest)]
        if length(formula) <= _UNBROKEN:
            run = [" ".join([first, *rest])]
        sources = (
            r"\displaystyle " * (display and r"\frac" in part) + part.strip() for part in run
        )
        return " ".join(f"$`{s}`$" if _FRAGILE.search(s) else f"${s}$" for s in sources)

    def _picture(self, figure: Figure) -> str:
        drawing = self.drawings[self.document.figures.index(figure)]
        body = drawing.svg.partition("\n")[2].removesuffix("</svg>")
        return self.attach(svg_file(body, drawing.width, drawing.height, figure.alt), "svg")


def _merged(parts: tuple[b.Text, ...]) -> list[b.Text]:
    """With neighbouring strings as one, since markup may start in one and end in the next."""
    merged: list[b.Text] = []
    for part in parts:
        for item in _merged(part) if isinstance(part, tuple) else [part]:
            plain = item.name if isinstance(item, b.ClassName) else item
            if merged and isinstance(merged[-1], str) and isinstance(plain, str):
                merged[-1] += plain
            else:
                merged.append(plain)
    return merged


def _joined(parts: list[str]) -> str:
    """A formula needs a space before it, and no letter or digit after it."""
    line = ""
    for part in filter(None, parts):
        before = part[0] == "$" and line[-1:] not in ("", " ", "(", ">")
        after = line.endswith("$") and part[0].isalnum()
        doubled = line.endswith("**") and part.startswith("**")
        line += " " * (before or after) + "<!---->" * doubled + part
    return line


def _fence(source: str) -> str:
    return "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
