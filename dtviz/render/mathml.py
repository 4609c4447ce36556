"""Expression trees as MathML Core.

Browsers do not break a `<math>` element, so a long formula is a run of them, cut at operators.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup, escape

from dtviz.formula import expression as e
from dtviz.formula.equation import Equation
from dtviz.wording.language import Language

_UNBROKEN = 30
"""Characters, about, that fit a line of a phone."""
_HIDDEN = re.compile(r"<mfrac>.*?</mfrac>|<[^>]*>")


def mathml(formula: e.Expr | Equation, language: Language, *, display: bool = False) -> Markup:
    printer = _Printer(language)
    first, steps = (
        (formula.first, formula.steps) if isinstance(formula, Equation) else (formula, ())
    )
    runs = [list(printer.pieces(first))]
    for sign, step in steps:
        head, *rest = printer.pieces(step)
        runs.append([_infix(sign) + head, *rest])
    if len(runs) == 2 and _is_short(runs[0] + runs[1]):
        runs = [runs[0] + runs[1]]
    lines = [line for run in runs for line in (["".join(run)] if _is_short(run) else run)]
    opening = '<math displaystyle="true">' if display else "<math>"
    # The space between two elements stands for the one before the operator.
    spaced = (re.sub("^<mo form", '<mo lspace="0" form', line) for line in lines)
    return Markup(" ".join(f"{opening}{line}</math>" for line in spaced))


def _is_short(pieces: list[str]) -> bool:
    markup = "".join(pieces)
    return len(_HIDDEN.sub("", markup)) + 4 * markup.count("<mfrac>") <= _UNBROKEN


@dataclass(frozen=True)
class _Printer:
    language: Language

    def pieces(self, expr: e.Expr) -> Iterator[str]:
        """Its markup, cut wherever a line may end."""
        match expr:
            case e.Sum(items):
                yield from self.pieces(items[0])
                for item in items[1:]:
                    sign, term = ("−", item.operand) if isinstance(item, e.Minus) else ("+", item)
                    yield from _glued(_infix(sign), list(self.pieces(term)))
            case e.Minus(operand):
                yield from _glued('<mo form="prefix">−</mo>', list(self.pieces(operand)))
            case e.Product(left, right):
                *head, last = self.pieces(left)
                implied = isinstance(right, e.Log2 | e.Over)
                yield from head
                yield from _glued(last + ("" if implied else _infix("·")), list(self.pieces(right)))
            case e.Group(operand):
                yield from _fenced(list(self.pieces(operand)), is_tall(operand))
            case e.Max(items) | e.Min(items):
                name = _function("max" if isinstance(expr, e.Max) else "min")
                yield from _glued(name, _fenced(self._listed(items), is_tall(expr)))
            case e.Symbol(arguments=(_, *_)):
                listed = self._listed(expr.arguments, expr.separator)
                yield from _glued(self._name(expr), _fenced(listed, tall=False))
            case _:
                yield self._atom(expr)

    def _atom(self, expr: e.Expr) -> str:
        match expr:
            case e.Number():
                return f"<mn>{number_text(expr, self.language)}</mn>"
            case e.Symbol():
                return self._name(expr)
            case e.Quotient(left, right):
                return f"<mfrac>{self._one(left)}{self._one(right)}</mfrac>"
            case e.Power(left, right):
                kind = ' class="tall-base"' * is_tall(left)
                return f"<msup{kind}>{self._one(left)}{self._exponent(right)}</msup>"
            case e.Sqrt(operand):
                return f"<msqrt><mrow>{self._all(operand)}</mrow></msqrt>"
            case e.Bars(operand):
                return f"{_fence('|')}{self._all(operand)}{_fence('|')}"
            case e.Log2(operand):
                argument = e.Group(operand) if isinstance(operand, e.Sum | e.Product) else operand
                log = f'<msub class="function">{_function("log")}<mn>2</mn></msub>'
                return log + self._all(argument)
            case e.Over(operand, index, operator):
                sign = _fence(operator) if operator == "∑" else _function(operator)
                return f'<msub class="function">{sign}{self._one(index)}</msub>{self._all(operand)}'
        raise TypeError(f"no MathML for {expr!r}")

    def _exponent(self, expr: e.Expr) -> str:
        """A stacked fraction would be too small to read."""
        if isinstance(expr, e.Quotient):
            return f"<mrow>{self._all(expr.left)}{_fence('/')}{self._all(expr.right)}</mrow>"
        return self._one(expr)

    def _name(self, symbol: e.Symbol) -> str:
        variable = len(symbol.name) == 1 and symbol.name != "Δ"
        name = _function(symbol.name, ' class="variable"' * variable)
        if symbol.subscript is None:
            return name
        return f"<msub>{name}{self._one(symbol.subscript)}</msub>"

    def _listed(self, items: tuple[e.Expr | str, ...], separator: str = ",") -> list[str]:
        *head, last = (self._all(item) for item in items)
        if separator == "," and any(re.search(r"<mn>[^<]*,", item) for item in (*head, last)):
            separator = ";"
        mark = _infix("|") if separator == "|" else f'<mo separator="true">{separator}</mo>'
        return [*(item + mark for item in head), last]

    def _all(self, item: e.Expr | str) -> str:
        if isinstance(item, str):
            return f"<mtext>{escape(item)}</mtext>"
        return "".join(self.pieces(item))

    def _one(self, item: e.Expr | str) -> str:
        """As a single element."""
        single = isinstance(item, str | e.Number | e.Quotient | e.Power)
        single |= isinstance(item, e.Symbol) and not item.arguments
        return self._all(item) if single else f"<mrow>{self._all(item)}</mrow>"


def number_text(number: e.Number, language: Language) -> str:
    return language.number(number.face_value, number.decimals, trim=number.exact)


def _glued(prefix: str, pieces: list[str]) -> list[str]:
    return [prefix + pieces[0], *pieces[1:]]


def _fenced(pieces: list[str], tall: bool) -> list[str]:
    *head, last = _glued(_fence("(", tall), pieces)
    return [*head, last + _fence(")", tall)]


def is_tall(expr: e.Expr) -> bool:
    return isinstance(expr, e.Quotient) or any(map(is_tall, expr.operands))


def _infix(sign: str) -> str:
    rigid = ' stretchy="false"' * (sign in "|⇒")
    return f'<mo form="infix"{rigid}>{escape(sign)}</mo>'


def _fence(sign: str, tall: bool = False) -> str:
    """Stretching needs a font with a MATH table, which few phones have."""
    kind = ' class="tall"' * tall
    return f'<mo stretchy="false" lspace="0" rspace="0"{kind}>{sign}</mo>'


def _function(name: str, attributes: str = "") -> str:
    return f'<mi mathvariant="normal"{attributes}>{escape(name)}</mi>'
