"""Expression trees as LaTeX mathematics, without the surrounding `$`.

The source is plain amsmath, which pdflatex and MathJax (Moodle, GitHub) both read. Brackets are
never `\\left` and `\\right`, so a line may break at any operator outside a fraction.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from dtviz.explain.extent import length
from dtviz.figures.quoting import printable
from dtviz.formula import expression as e
from dtviz.formula.equation import Equation
from dtviz.render.latex_text import MATHEMATICAL, escaped, escaped_pieces
from dtviz.render.mathml import is_tall, number_text
from dtviz.wording.language import Language

_UNBROKEN = 30
"""Characters, about, that fit the narrowest line."""
SYNTAX = re.compile(r"""([\\{}$&#%_^~<>|`"*\[\]])""")


@dataclass(frozen=True)
class Dialect:
    words: Callable[[str], str]
    """Sets the users' text."""
    signs: Mapping[str, str]
    wide: str = "{}"
    """The form of a fraction or a root that may be wider than the line."""


def _pdflatex_words(text: str) -> str:
    if len(escaped(text)) <= _UNBROKEN:
        return rf"\text{{{escaped(text)}}}"
    return r"\penalty900 ".join(rf"\text{{{piece}}}" for piece in escaped_pieces(text))


def _mathjax_words(text: str) -> str:
    """Its `\\text` knows no escapes. Whatever is syntax there or in HTML becomes a code."""
    return "".join(
        rf"\unicode{{{ord(part)}}}" if SYNTAX.match(part) else rf"\text{{{part}}}"
        for part in filter(None, SYNTAX.split(printable(text)))
    )


PDFLATEX = Dialect(
    _pdflatex_words, MATHEMATICAL, r"\adjustbox{{max width=.85\linewidth}}{{$\displaystyle {}$}}"
)
MATHJAX = Dialect(_mathjax_words, MATHEMATICAL | {"<": r"\lt", ">": r"\gt"})
"""It writes no `<`, `>`, `&`, `|` or `$`."""


def latex_math(formula: e.Expr | Equation, language: Language, dialect: Dialect = MATHJAX) -> str:
    return " ".join(latex_pieces(formula, language, dialect))


def latex_pieces(formula: e.Expr | Equation, language: Language, dialect: Dialect) -> list[str]:
    """Cut before each step, and before each term of a long sum."""
    printer = _Printer(language, dialect)
    if not isinstance(formula, Equation):
        return printer.pieces(formula)
    pieces = printer.pieces(formula.first)
    for sign, step in formula.steps:
        head, *rest = printer.pieces(step)
        pieces += [f"{dialect.signs.get(sign, sign)} {head}", *rest]
    return pieces


@dataclass(frozen=True)
class _Printer:
    language: Language
    dialect: Dialect

    def pieces(self, expr: e.Expr) -> list[str]:
        if isinstance(expr, e.Sum) and length(expr) > 2 * _UNBROKEN:
            return [self.source(expr.items[0]), *map(self._term, expr.items[1:])]
        return [self.source(expr)]

    def source(self, expr: e.Expr | str) -> str:
        rigid = isinstance(expr, e.Quotient | e.Sqrt)
        rigid |= isinstance(expr, e.Symbol) and length(expr.subscript) > _UNBROKEN
        if rigid and length(expr) > _UNBROKEN:
            inside = replace(self, dialect=replace(self.dialect, wide="{}"))
            return self.dialect.wide.format(inside._source(expr))
        return self._source(expr)

    def _source(self, expr: e.Expr | str) -> str:
        source = self.source
        match expr:
            case str():
                return self.dialect.words(expr)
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
                function = r"\max" if isinstance(expr, e.Max) else r"\min"
                return function + _fenced(self._listed(items), is_tall(expr))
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
        return self.dialect.words(name)

    def _listed(self, items: tuple[e.Expr | str, ...], separator: str = ",") -> str:
        sources = list(map(self.source, items))
        if separator == "|":
            return r" \mid ".join(sources)
        return ("; " if any(re.search(r"\d\{,\}", item) for item in sources) else ", ").join(
            sources
        )


def _fenced(source: str, tall: bool) -> str:
    return rf"\Bigl({source}\Bigr)" if tall else f"({source})"
