import pandas as pd
import pytest

from dtviz.errors import DtvizError
from dtviz.table.model import UNSEEN
from dtviz.table.notes import notice
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_instances, read_rows

ROW = {"Outlook": "Sunny", "Temperature": "Cool", "Humidity": "High", "Wind": "Strong"}
CODES = [[0], [2], [0], [1]]


def test_columns_match_by_name(tennis, save):
    path = save("WIND;extra;humidity;Day;Temperature;Outlook\nstrong;1;High;D15;Cool; SUNNY\n")
    for source in (path, ROW, [ROW], pd.DataFrame([ROW]).iloc[:, ::-1]):
        assert read_rows(source, tennis).x.tolist() == CODES
    assert read_rows(path, tennis).labels == ["D15"]


def test_a_missing_column_is_named(tennis):
    with pytest.raises(DtvizError, match=r'needs a column "Outlook".*Is it "Outlok"'):
        read_rows({key.replace("oo", "o"): value for key, value in ROW.items()}, tennis)


def test_a_dict_of_columns_is_not_taken_for_a_row(tennis):
    with pytest.raises(DtvizError, match="each row as a dict"):
        read_rows({name: [value] for name, value in ROW.items()}, tennis)


def test_unseen_values_keep_their_text(tennis):
    table = read_rows([ROW, ROW | {"Wind": "Strog"}], tennis)
    assert (table.x[3].tolist(), table.unseen) == ([1, UNSEEN], {(3, 1): "Strog"})
    assert notice(table.notes[0]).endswith('Did you mean "Strong"?')


def test_rows_to_classify_all_stay(tennis):
    frame = pd.DataFrame([ROW, dict.fromkeys(ROW), ROW]).assign(PlayTennis=None)
    assert len(read_rows(frame, tennis)) == 3


def test_test_rows_need_their_target(tennis):
    rows = [ROW | {"PlayTennis": answer} for answer in ("yes", None, "Maybe")]
    table = read_rows(rows, tennis, need_target=True)
    assert (table.y.tolist(), table.labels) == ([1, UNSEEN], ["1", "3"])
    with pytest.raises(DtvizError, match="PlayTennis"):
        read_rows(ROW, tennis, need_target=True)


def test_the_schema_alone_recalls_names_marks_and_notation(read, cells, save):
    text = "sex;zip;pay;day;class\n0;01;1.200,5;31/01/1970;a\n1;02;-9;01/01/1970;b\n"
    schema = read(text, names="sex=0:F,1:M", missing="-9").schema
    table = read_rows(save("sex;zip;pay;day\n1;02;1.300;01/02/1970\nF;-9;NA;?\n"), schema)
    assert list(cells(table).values())[:4] == [["M", "F"], ["02", None], [1300, None], [31, None]]
    frame = pd.DataFrame({"sex": [1.0], "zip": [2], "pay": [-9], "day": [None]})
    assert list(cells(read_rows(frame, schema)).values())[:3] == [["M"], ["02"], [None]]


def test_a_category_is_no_gap_because_the_new_file_marks_gaps_so(read, cells):
    schema = read("p,x,class\nNA,15,a\nMI,25,b\n").schema
    rows = [{"p": "NA", "x": "NA"}, {"p": "MI", "x": "15"}]
    assert cells(read_rows(rows, schema))["p"] == ["NA", "MI"]


def test_counts_apply_where_present(read, save):
    options = ReadOptions(counts=["yes", "no"])
    schema = read("x,yes,no\nu,5,1\n", counts=options.counts).schema
    wide = read_rows(save("no,x,yes\n2,u,0\n"), schema, options, need_target=True)
    plain = read_rows(save("x,Class\nu,no\n"), schema, options, need_target=True)
    assert (wide.y.tolist(), wide.counts.tolist()) == ([1], [2])
    assert (plain.y.tolist(), plain.counts) == ([1], None)


@pytest.mark.parametrize(
    "item",
    [
        "Sunny,Cool,High,Strong",
        "sunny; cool; high; strong;",
        "Wind=Strong;outlook = Sunny;Humidity=High;Temperature=Cool",
        "Wind=Strong, Outlook=Sunny, Humidity=High, Temperature=Cool",
    ],
)
def test_instances(item, tennis):
    assert read_instances([item], tennis).x.tolist() == CODES


def test_instances_with_signs_and_decimal_commas(read, cells):
    schema = read("age,x,class\n<=30,1.5,a\n>30,2,b\n").schema
    table = read_instances(["<=30;2,5", "x=1.234;age=<=30", "?,7"], schema)
    assert cells(table)["age"] == ["<=30", "<=30", None]
    assert cells(table)["x"] == [2.5, 1.234, 7]
    with pytest.raises(DtvizError, match="thousands or decimals"):
        read_instances([">30;1,234"], schema)


def test_instances_and_files_join(tennis, save):
    path = save("Day,Outlook,Temperature,Humidity,Wind\nD15,Snow,Cool,High,Weak\n")
    table = read_instances(["Rain,Hot,High,Weak", str(path)], tennis)
    assert (table.labels, table.unseen) == (["1", "D15"], {(0, 1): "Snow"})


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ("Sunny,Cool", 'has 2 values, but needs 4: "Outlook"'),
        ("", "has 0 values"),
        ("Outlok=Sunny", 'Did you mean "Outlook"'),
        ("Outlook=Sunny", 'lacks "Temperature"'),
        ("Outlook=Sunny;Cool", '"Cool" names no column'),
        ("Wind=Weak;Wind=Strong", "twice"),
        ("absent.csv", "no file"),
    ],
)
def test_malformed_instances(item, message, tennis):
    with pytest.raises(DtvizError, match=message):
        read_instances([item], tennis)
