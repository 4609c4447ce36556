import re
from fractions import Fraction

import pytest

from dtviz.formula.expression import Symbol, literal, rounded, total
from dtviz.render.mathml import mathml
from dtviz.wording.language import Language

A, B, C = map(Symbol, "abc")


@pytest.mark.parametrize(
    ("expr", "printed"),
    [
        (A - (B + C), "a−(b+c)"),
        ((A + B) * C, "(a+b)·c"),
        (A + literal(-2), "a+(−2)"),
        (literal(-2) ** 2, "(−2)2"),
        (A ** (literal(1) / 6), "a1/6"),
        (A(literal(2), literal(3)), "a(2,3)"),
        (A(literal(2.5), literal(3)), "a(2,5;3)"),
        (rounded(Fraction(2, 5), 3) + rounded(Fraction(4001, 10000), 3), "0,4+0,400"),
        (A("<b>"), "a(&lt;b&gt;)"),
    ],
)
def test_brackets_and_numbers(expr, printed):
    assert re.sub("<[^>]*>", "", mathml(expr, Language("it"))) == printed


def test_a_long_sum_may_break_before_each_operator():
    pieces = mathml(total(map(literal, range(1000, 1020))), Language("en")).split("</math> <math>")
    assert len(pieces) == 20
    assert all(">+</mo>" in piece.split("<mn>")[0] for piece in pieces[1:])
