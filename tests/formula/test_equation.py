import math
import random
from fractions import Fraction

import pytest

from dtviz.formula.equation import decimals_to_tell, worked
from dtviz.formula.expression import Log2, Max, Min, Sqrt, Symbol, literal, rounded, total

X = Symbol("x")


def signs(equation):
    return "".join(sign for sign, _ in equation.steps)


def entropy(*counts):
    shares = [literal(count) / sum(counts) for count in counts]
    return total(-(p * Log2(p)) for p in shares)


@pytest.mark.parametrize(
    ("expr", "sign", "result"),
    [
        (entropy(3, 3), "=", "1"),
        (entropy(2, 1, 1), "=", "1.5"),
        (entropy(9, 5), "≈", "0.940"),
        (entropy(2, 4) - entropy(1, 2), "=", "0"),
        (entropy(1, 1, 1) - entropy(1, 2) - literal(4) / 15, "=", "0.4"),
        (literal(3) / 400, "≈", "0.008"),
        (literal(1) / 16, "≈", "0.063"),
        (Log2(literal(3)) / 16 / Log2(literal(3)), "≈", "0.063"),
        (Sqrt(literal(2)) * Sqrt(literal(2)), "=", "2"),
        (literal(0.25) ** (literal(1) / 2), "=", "0.5"),
        (1 - literal(0.25) ** (literal(1) / 6), "≈", "0.206"),
        (Max((literal(1), literal(2))) - Min((literal(3), literal(-4))), "=", "6"),
        (rounded(0.5, 3) * 2, "≈", "1"),
    ],
)
def test_the_true_value_decides_digits_and_sign(expr, sign, result):
    equation = worked(X, expr, decimals=3)
    assert (equation.steps[-1][0], equation.result.face_value) == (sign, Fraction(result))


def test_rounded_terms_keep_their_true_values():
    third = rounded(Fraction(1, 3), 3)
    assert worked(X, third + third, decimals=3).result.face_value == Fraction("0.667")


def test_an_equals_sign_is_true_as_printed():
    third = rounded(Fraction(1, 3), 3)
    assert signs(worked(X, third - third, decimals=3)) == "≈="
    assert signs(worked(X, third + third + third, decimals=3)) == "≈⇒="


def test_entropies_agree_with_floats():
    rng = random.Random(0)
    for _ in range(50):
        counts = [rng.randint(1, 10**6) for _ in range(rng.randint(2, 5))]
        expected = -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts)
        assert entropy(*counts).value == pytest.approx(expected, rel=1e-12)


def test_a_near_tie_gets_digits_and_a_true_tie_does_not():
    assert decimals_to_tell(Fraction("0.06104"), [Fraction("0.06096")], 3) == 5
    assert decimals_to_tell(entropy(2, 4).value, [entropy(1, 2).value, Fraction(0)], 3) == 3
