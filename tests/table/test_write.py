import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtviz.table.options import ReadOptions
from dtviz.table.write import annotate, csv_cell


def test_rows_stay_as_typed(read, save):
    schema = read("sky,x,class\nSunny,1.5,+\nRain,2,-\n").schema
    path = save("x;prediction;sky\n-1,50;=1+1;sunny\n?;007;Snow\n")

    def add(table):
        return {"prediction": ["+", "-"], "@p": np.array([0.25, 1.0])}

    assert "".join(annotate(path, schema, ReadOptions(), add)).splitlines() == [
        "x,prediction,sky,prediction_,'@p",
        '"-1,50",\'=1+1,sunny,+,0.25',
        "?,007,Snow,-,1.0",
    ]


@pytest.mark.parametrize("text", ["=A1", "+A1", "-2+3", "@SUM(1)", " =1", "\t1", "-cmd|x"])
def test_formulas_are_disarmed(text):
    assert next(csv.reader([csv_cell(text)])) == ["'" + text]


@pytest.mark.parametrize("text", ["+", "-", "-3", "+1.5e-3", "-5%", "<=30", "a-b"])
def test_numbers_and_signs_stay(text):
    assert csv_cell(text) == text


@settings(derandomize=True, deadline=None)
@given(st.text(min_size=1))
def test_any_text_stays_one_cell(text):
    assert list(csv.reader(io.StringIO(csv_cell(text), newline=""))) in ([[text]], [["'" + text]])
