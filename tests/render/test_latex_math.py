from fractions import Fraction

import pytest

from dtviz.formula.equation import equate, worked
from dtviz.formula.expression import Log2, Symbol, literal, rounded, total
from dtviz.render.latex_math import MATHJAX, PDFLATEX, latex_math, latex_pieces
from dtviz.wording.language import Language

A, B, C = map(Symbol, "abc")
HALF = literal(1) / 2


@pytest.mark.parametrize(
    ("formula", "source"),
    [
        (A - (B + C), "a - (b + c)"),
        ((A + B) * C, r"(a + b) \cdot c"),
        (A + literal(-2.5), "a + (-2{,}5)"),
        (-(HALF * Log2(HALF)), r"-\frac{1}{2} \log_2 \frac{1}{2}"),
        (HALF**2, r"\Bigl(\frac{1}{2}\Bigr)^{2}"),
        (A**HALF, "a^{1/2}"),
        (A(literal(2.5), literal(3)), "a(2{,}5; 3)"),
        (
            Symbol("IG").given(Symbol("α"), "R&D"),
            r"\mathrm{IG}({\alpha} \mid \text{R}\unicode{38}\text{D})",
        ),
        (worked(A, literal(1) / 3, decimals=2), r"a = \frac{1}{3} \approx 0{,}33"),
        (equate(A).then("<", rounded(Fraction(2, 5), 3)), r"a \lt 0{,}4"),
    ],
)
def test_for_mathjax(formula, source):
    assert latex_math(formula, Language("it")) == source


def test_for_pdflatex():
    formula = equate(A("R&D")).then("<", literal(0.5))
    assert latex_math(formula, Language("en"), PDFLATEX) == r"a(\text{R\&D}) < 0.5"


def test_a_long_sum_is_cut_before_each_operator():
    pieces = latex_pieces(total(map(literal, range(1000, 1020))), Language("en"), MATHJAX)
    assert pieces == ["1000", *(f"+ {k}" for k in range(1001, 1020))]
