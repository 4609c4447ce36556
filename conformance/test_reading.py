"""Public files are read as pandas and SciPy read them when told how."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.io import arff

from dtviz.errors import DtvizError
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_table

ITALIAN = {"sep": ";", "decimal": ","}
FILES = [
    # The file, its target, what pandas must be told, and the columns that are no attributes.
    ("adult.csv", "class", {}, []),
    ("heart.csv", "output", {}, []),
    ("Hitters.csv", "Salary", {}, ["Unnamed: 0"]),
    ("mushrooms.csv", "type", {}, []),
    ("penguins.csv", "species", {}, []),
    ("titanic.csv", "survived", {}, []),
    ("titanic_kaggle.csv", "Survived", {}, ["PassengerId", "Name", "Ticket", "Cabin"]),
    ("messy/coefficienti_virgola_decimale.csv", "Stima", ITALIAN, []),
    ("messy/stepwise_virgola_decimale.csv", "AIC", ITALIAN, []),
    ("messy/heroes.csv", "Gender", {"sep": ";"}, ["Name", "Identity", "Birth place"]),
    ("messy/scuole_municipi_cp1252.csv", "Gestione", {"sep": ";", "encoding": "cp1252"}, []),
    (
        "messy/utility_virgola_decimale.csv",
        "VAR. 21/20 (%)",
        {"decimal": ",", "na_values": ["n.d.", "n.s."]},
        ["RAGIONE SOCIALE"],
    ),
]


def assert_same(table, frame, aside=()):
    schema = table.schema
    frame = frame.rename(columns=lambda name: " ".join(name.split()))
    frame = frame[frame[schema.target.name].notna()]
    assert [item.name for item in schema.attributes] == [
        name for name in frame if name not in (*aside, schema.target.name)
    ]
    for item, values in zip((*schema.attributes, schema.target), (*table.x, table.y), strict=True):
        cells = frame[item.name]
        if not item.categorical:
            np.testing.assert_array_equal(values, cells.to_numpy(float))
            continue
        assert item is schema.target or cells.dtype.kind not in "if"
        ours = [None if np.isnan(code) else item.values[int(code)].lower() for code in values]
        assert ours == [None if pd.isna(cell) else str(cell).strip().lower() for cell in cells]


@pytest.mark.parametrize(("name", "target", "told", "aside"), FILES)
def test_csv_files(shared, name, target, told, aside):
    path = shared / "data" / name
    frame = pd.read_csv(path, **{"na_values": ["?"]} | told)
    assert_same(read_table(path, ReadOptions(target=target)), frame, aside)


def test_arff_files(shared):
    paths = sorted((shared / "data").glob("*.arff"))
    assert paths
    for path in paths:
        data, meta = arff.loadarff(path)
        frame, table = pd.DataFrame(data), read_table(path)
        for item, name in zip((*table.schema.attributes, table.schema.target), meta, strict=True):
            if item.categorical:
                assert list(item.values) == [value.strip(" '") for value in meta[name][1]]
                frame[name] = frame[name].str.decode("ascii").str.strip("'").replace("?", None)
        assert_same(table, frame.rename(columns=lambda name: name.strip("'")))


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_workbooks(shared):
    path = shared / "data/messy/vendite.xls"
    assert_same(read_table(path), pd.read_excel(path, engine="calamine"))
    path = shared / "data/messy/esame_csv_in_colonna_A.xlsx"
    names, *rows = pd.read_excel(path, header=None, engine="calamine")[0].str.split(",")
    frame = pd.DataFrame([[*map(float, row[:-1]), row[-1]] for row in rows], columns=names)
    assert_same(read_table(path), frame)


def test_a_dos_file_with_its_encoding(shared):
    options = ReadOptions(
        encoding="cp850", target="Ripartizione geografica", use="Sigla automobilistica"
    )
    table = read_table(shared / "data/messy/province_cp850.csv", options)
    values = {item.name: item.values for item in table.schema.attributes}
    assert len(table) == 110
    assert "NA" in values["Sigla automobilistica"]
    assert values["Codice regione"][0] == "01"
    assert "Valle d'Aosta/Vallée d'Aoste" in values["Denominazione regione"]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("province_cp850.csv", {}, "--encoding cp850"),
        ("regioni_senza_intestazione.csv", {}, "Row 1 looks like data"),
        (
            "regioni_senza_intestazione.csv",
            {"header": 0, "target": "Col1"},
            "Row 66.* is not a number",
        ),
        ("turismo_2019.xlsx", {}, "--sheet"),
        ("turismo_2019.xlsx", {"sheet": "M1", "header": 6}, 'both named "2017"'),
    ],
)
def test_doubtful_files_get_their_cause(shared, name, options, cause):
    with pytest.raises(DtvizError, match=cause):
        read_table(shared / "data/messy" / name, ReadOptions(**options))


def test_published_cases(shared):
    paths = sorted(shared.glob("cases/*/expected.json"))
    assert paths
    for path in paths:
        case, data = json.loads(path.read_text(encoding="utf-8")), path.with_name("data.csv")
        frame, counts = pd.read_csv(data, na_values=["?"]), case["weight"]
        table = read_table(data, ReadOptions(target=case["target"], counts=counts))
        if counts:
            frame = frame[frame[counts] > 0]
            assert table.counts.tolist() == frame[counts].tolist()
        assert_same(table, frame, [*case["ignore"], counts])
