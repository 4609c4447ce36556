"""A file is read alike by pandas and by the csv module, whatever turns up after its head."""

import random

import numpy as np
import pandas as pd
import pytest

from dtviz.errors import DtvizError
from dtviz.table import sources
from dtviz.table.grid import Numbers
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_table
from dtviz.table.write import annotate

HEADER = "real,whole,word,code,class"
LATE_ROWS = [
    "1.5,3,red,01,0",
    ",?,,,",
    "NA,3,NA,01,1",
    "n.d.,-,RED ,01,1.0",
    "boh,3,red,01,0",
    "inf,3,red,01,0",
    "nan,3,red,01,0",
    "1.5,1.200,red,01,0",
    "1.5,2.5,red,01,0",
    "1.5,TRUE,red,01,0",
    "1.5,-999,-999,01,0",
    '"1,5",99999999999999999999999,"re\nd",01,0',
    " 1.5 , ,red,01,0",
    '1.5,3, "red",01,0',
    '1.5,3, "red, dark",01,0',
    "1.5,3,TRUE,1,00",
    "1.5,3,red",
    "1.5,3,red,01,0,",
    "1.5,3,red,01,0,9",
    '1.5,3,red,01,"0',
    '1.5,3,"red,01,0\n1.5,3,"red,01,0',
    "1.5,3,=1+1,01,0",
    "1.5,3,Forlì,01,0",
    "\n,,,,\n",
    "\nFonte: registro",
    "900.5,5000,Totale,,",
    HEADER,
]
FORMS = {
    "plain": lambda text: text.encode(),
    "Italian": lambda text: text.translate(str.maketrans(",.", ";,")).encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "titled": lambda text: ("Titolo\n\n" + text).replace("\n", "\r\n").encode("utf-8-sig"),
}


@pytest.fixture(autouse=True, params=["python", "pyarrow"])
def string_storage(request):
    with pd.option_context("mode.string_storage", request.param):
        yield


@pytest.fixture(scope="module")
def head():
    draw = random.Random(0)
    return HEADER + "".join(
        f"\n{draw.gauss(0, 1)!r},{draw.randrange(999)},{draw.choice(['red', 'blue'])},"
        f"0{draw.randrange(3)},{draw.randrange(2)}"
        for _ in range(1200)
    )


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("late", LATE_ROWS)
def test_size_never_changes_a_result(late, form, head, save, cells, monkeypatch):
    path = save(FORMS[form](f"{head}\n{late}\n"))

    def outcome():
        try:
            table = read_table(path, ReadOptions(missing="-999"))
        except DtvizError as error:
            return str(error)
        values = [attribute.values for attribute in table.schema.attributes]
        return cells(table), values, table.schema.missing, table.labels, table.notes

    by_csv = outcome()
    monkeypatch.setattr(sources, "LARGE", 0)
    assert outcome() == by_csv


@pytest.mark.parametrize("form", FORMS)
def test_plain_numbers_skip_the_text_stage(form, head, save, monkeypatch):
    monkeypatch.setattr(sources, "LARGE", 0)
    with sources.opened(save(FORMS[form](head)), ReadOptions()) as grid:
        kinds = [isinstance(column, Numbers) for column in grid.columns.values()]
    assert kinds == [True, True, False, False, False]


@pytest.mark.parametrize(("other", "first"), [("7", 1.001), ('"7,5"', 1001)])
def test_three_decimals_follow_the_other_columns(other, first, read, monkeypatch):
    monkeypatch.setattr(sources, "LARGE", 0)
    text = "x,z,class\n" + "".join(f"{n / 1000:.3f},{other},a\n" for n in range(1001, 2500))
    assert read(text).x[0, 0] == first


@pytest.mark.parametrize("late", ["1.50,3,red,01,0", "1.50,3,=1+1,01,0", "\n1.50,3,red,01,0"])
def test_size_never_changes_what_is_written(late, head, save, monkeypatch):
    path = save(f"{head}\n{late}\n")
    schema = read_table(path).schema

    def written():
        return "".join(annotate(path, schema, ReadOptions(), lambda t: {"n": np.arange(len(t))}))

    by_csv = written()
    monkeypatch.setattr(sources, "LARGE", 0)
    assert written() == by_csv
