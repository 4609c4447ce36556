"""Expression trees as LaTeX mathematics, without the surrounding `$`.

The source is plain amsmath, which pdflatex and MathJax (Moodle, GitHub) both read. Brackets are
never `\\left` and `\\right`, so a line may break at any operator outside a fraction.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from dtviz.figures.quoting import printable
from dtviz.formula import expression as e
from dtviz.formula.equation import Equation
from dtviz.render.latex_text import MATHEMATICAL, escaped
from dtviz.render.mathml import is_tall, number_text
from dtviz.wording.language import Language

_SYNTAX = re.compile(r"""([\\{}$&#%_^~<>|`"*\[\]])""")


def for_pdflatex(text: str) -> str:
    return rf"\text{{{escaped(text)}}}"


def for_mathjax(text: str) -> str:
    """Its `\\text` knows no escapes. Whatever is syntax there, in HTML or in Markdown is a code."""
    parts = enumerate(_SYNTAX.split(printable(text)))
    return "".join(
        rf"\unicode{{{ord(part)}}}" if odd % 2 else rf"\text{{{part}}}"
        for odd, part in parts
        if part
    )


def latex_math(
    formula: e.Expr | Equation, language: Language, words: Callable[[str], str] = for_mathjax
) -> str:
    """`words` sets the users' text. With `for_mathjax` there is no `<`, `>`, `&`, `|` or `$`."""
    return " ".join(latex_lines(formula, language, words))


def latex_lines(
    formula: e.Expr | Equation, language: Language, words: Callable[[str], str] = for_mathjax
) -> list[str]:
    """The first form, and each step after its sign."""
    printer = _Printer(language, words)
    if not isinstance(formula, Equation):
        return [printer.source(formula)]
    signs = MATHEMATICAL | ({"<": r"\lt", ">": r"\gt"} if words is for_mathjax else {})
    steps = (f"{signs.get(sign, sign)} {printer.source(step)}" for sign, step in formula.steps)
    return [printer.source(formula.first), *steps]


@dataclass(frozen=True)
class _Printer:
    language: Language
    words: Callable[[str], str]

    def source(self, expr: e.Expr | str) -> str:
        source = self.source
        match expr:
            case str():
                return self.words(expr)
            case e.Number():
                return number_text(expr, self.language).replace(",", "{,}").replace("−", "-")
            case e.Symbol():
                return self._symbol(expr)
            case e.Sum((first, *rest)):
                return " ".join([source(first), *map(self._term, rest)])
            case e.Minus(operand):
                return f"-{source(operand)}"
            case e.Product(left, right):
                sign = " " if isinstance(right, e.Log2 | e.Over) else r" \cdot "
                return source(left) + sign + source(right)
            case e.Quotient(left, right):
                return rf"\frac{{{source(left)}}}{{{source(right)}}}"
            case e.Power(left, e.Quotient(above, below)):
                return f"{source(left)}^{{{source(above)}/{source(below)}}}"
            case e.Power(left, right):
                return f"{source(left)}^{{{source(right)}}}"
            case e.Group(operand):
                return _fenced(source(operand), is_tall(operand))
            case e.Bars(operand):
                return rf"\lvert {source(operand)}\rvert "
            case e.Sqrt(operand):
                return rf"\sqrt{{{source(operand)}}}"
            case e.Log2(operand):
                bracketed = isinstance(operand, e.Sum | e.Product)
                return rf"\log_2 {source(e.Group(operand) if bracketed else operand)}"
            case e.Over(operand, index, operator):
                name = "sum" if operator == "∑" else operator
                return rf"\{name}\nolimits_{{{source(index)}}} {source(operand)}"
            case e.Max(items) | e.Min(items):
                name = r"\max" if isinstance(expr, e.Max) else r"\min"
                return name + _fenced(self._listed(items), is_tall(expr))
        raise TypeError(f"no LaTeX for {expr!r}")

    def _term(self, term: e.Expr) -> str:
        if isinstance(term, e.Minus):
            return f"- {self.source(term.operand)}"
        return f"+ {self.source(term)}"

    def _symbol(self, symbol: e.Symbol) -> str:
        source = self._name(symbol.name)
        if symbol.subscript is not None:
            source += f"_{{{self.source(symbol.subscript)}}}"
        if symbol.arguments:
            source += f"({self._listed(symbol.arguments, symbol.separator)})"
        return source

    def _name(self, name: str) -> str:
        if name in MATHEMATICAL:
            return f"{{{MATHEMATICAL[name]}}}"
        if name.isascii() and name.isalpha():
            return name if len(name) == 1 else rf"\mathrm{{{name}}}"
        return self.words(name)

    def _listed(self, items: tuple[e.Expr | str, ...], separator: str = ",") -> str:
        sources = list(map(self.source, items))
        if separator == "|":
            return r" \mid ".join(sources)
        return ("; " if any(re.search(r"\d\{,\}", item) for item in sources) else ", ").join(
            sources
        )


def _fenced(source: str, tall: bool) -> str:
    return rf"\Bigl({source}\Bigr)" if tall else f"({source})"
