from fractions import Fraction

import pytest

from dtviz.table.model import Attribute, Kind
from dtviz.trace.condition import Condition, merged
from dtviz.wording.conditions import condition_text
from dtviz.wording.language import Language

ITALIAN = Language("it")


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (46.25, 1, "46,3"),
        (3 / 400, 3, "0,008"),
        (Fraction(3, 400), 3, "0,008"),
        (Fraction(-1, 2000), 3, "−0,001"),
        (-1e-9, 3, "0,000"),
        (1234567890123.25, 1, "1234567890123,3"),
        (1e-7, None, "0,0000001"),
        (75.0, None, "75"),
        (1200.0, None, "1200"),
    ],
)
def test_numbers_are_rounded_half_up(value, decimals, text):
    assert ITALIAN.number(value, decimals) == text


def test_dates_and_series():
    assert (ITALIAN.date(19_723), Language("en").date(0.5)) == ("01/01/2024", "1970-01-01 12:00")
    assert ITALIAN.series(["a", "b", "c"]) == "a, b e c"


def test_conditions_on_one_attribute_merge():
    age, car = Attribute("Età", Kind.NUMERIC), Attribute("Auto", Kind.NOMINAL, ("a", "b", "c"))
    path = [
        Condition(age, high=60, missing=True),
        Condition(car, ("a", "b")),
        Condition(age, low=17.5, missing=True),
        Condition(car, ("b", "c")),
        Condition(age, high=40, missing=True),
    ]
    texts = [condition_text(ITALIAN, condition) for condition in merged(path)]
    assert texts == ["17,5 < Età ≤ 40 o mancante", "Auto = b"]
