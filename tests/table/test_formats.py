import io
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import pytest

from dtviz.errors import DtvizError
from dtviz.table.model import Kind
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_table


def xlsx(merge=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in rows
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="s">{body}</table:table>'
            "</office:spreadsheet>",
        )
    return file.getvalue()


FORMS = {
    "xlsx": lambda rows: xlsx(data=rows, empty=[]),
    "xlsx with a title and margins": lambda rows: xlsx(
        s=[["Dati"], [], *([None, *r] for r in rows)]
    ),
    "lines in column A": lambda rows: xlsx(s=[[";".join(row)] for row in rows]),
    "ods": ods,
    "Parquet": lambda rows: pd.DataFrame(rows[1:], columns=rows[0]).to_parquet(),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_format_reads_as_the_clean_file(form, read, cells, clothes, clean_clothes):
    rows = [line.split(",") for line in clothes.splitlines()]
    assert cells(read(FORMS[form](rows))) == clean_clothes


def test_a_sheets_own_numbers_and_dates_are_beyond_doubt(read, cells):
    rows = [
        ["x", "day", "ok", "class"],
        [1.234, date(1970, 1, 2), True, 1],
        [950, date(1970, 2, 1), False, 0],
        ["n.d.", None, True, 1],
    ]
    assert cells(read(xlsx(s=rows))) == {
        "x": [1.234, 950, None],
        "day": [1, 31, None],
        "ok": ["TRUE", "FALSE", "TRUE"],
        "class": ["1", "0", "1"],
    }


def test_merged_cells_hold_their_value(read, cells):
    rows = [["sky", "class"], ["sun", "a"], [None, "b"], ["rain", "a"]]
    assert cells(read(xlsx("A2:A3", s=rows)))["sky"] == ["sun", "sun", "rain"]


def test_the_first_sheet_is_read_only_if_it_is_the_longest(read):
    short, long = [["a", "b"], ["x", "y"]], [["a", "b"], ["x", "y"], ["z", "w"]]
    assert read(xlsx(data=long, legend=short)).notes[0].facts == {"sheet": "data"}
    with pytest.raises(DtvizError, match=r'"index", "data".*--sheet'):
        read(xlsx(index=short, data=long))
    assert [len(read(xlsx(index=short, data=long), sheet=s)) for s in ("Data", 2, 1)] == [2, 2, 1]


@pytest.mark.parametrize("form", ["xlsx", "Parquet"])
def test_a_truncated_file_is_called_damaged(form, read):
    with pytest.raises(DtvizError, match="damaged"):
        read(FORMS[form]([["a", "b"], ["x", "y"]])[:-200])


ARFF = """% a comment
@RELATION test
@ATTRIBUTE\t'il cielo'\t{pioggia, 'più sole', NA, neve}
@attribute date integer
@attribute when date "yyyy-MM-dd"
@attribute play{yes,maybe,no}
@data
'più sole',1.5,1970-01-03,no
NA,?,?,yes
?,1.234,1970-01-01,no
neve,7,1970-01-01,?
"""


def test_arff_keeps_what_it_declares(read, cells):
    table = read(ARFF)
    assert table.schema.attributes[0].values == ("pioggia", "più sole", "NA", "neve")
    assert table.schema.classes == ("yes", "maybe", "no")
    assert cells(table) == {
        "il cielo": ["più sole", "NA", None],
        "date": [1.5, None, 1.234],
        "when": [2, None, 0],
        "play": ["no", "yes", "no"],
    }
    assert table.unlabelled.tolist() == [[3], [7], [0]]


def test_arff_names_the_line_of_a_mistake(read):
    with pytest.raises(DtvizError, match=r"nebbia.*line 11"):
        read(ARFF.replace("neve,7", "nebbia,7"))


def test_pandas_types(cells):
    frame = pd.DataFrame(
        {
            "size": pd.Categorical(["L", "S", None], ["S", "M", "L"], ordered=True),
            "whole": pd.array([10, None, 30], "Int64"),
            "flag": pd.array([True, None, False], "boolean"),
            "plain": [True, False, True],
            "text": pd.array(["None", None, "Some"], "string"),
            "mixed": np.array([1.234, "2,5", None], object),
            "day": pd.to_datetime(["1970-01-02 12:00", None, "1970-01-05 00:00"]),
            0: pd.Categorical([30, 2, 30], [2, 10, 30]),
        }
    )
    table = read_table(frame, ReadOptions(target=0))
    assert table.schema.attributes[0].kind is Kind.ORDINAL
    assert (table.schema.attributes[0].values, table.schema.classes) == (
        ("S", "M", "L"),
        ("2", "10", "30"),
    )
    assert cells(table) == {
        "size": ["L", "S", None],
        "whole": [10, None, 30],
        "flag": ["True", None, "False"],
        "plain": ["True", "False", "True"],
        "text": ["None", None, "Some"],
        "mixed": [1.234, 2.5, None],
        "day": [1.5, None, 4],
        "0": ["30", "2", "30"],
    }


def test_times_with_a_zone_are_read_in_utc():
    moments = pd.to_datetime(["1970-01-02 12:00+06:00", None])
    table = read_table(pd.DataFrame({"when": moments, "class": ["a", "b"]}))
    assert (table.schema.attributes[0].kind, table.x[0, 0]) == (Kind.DATE, 1.25)


def test_a_frames_index_labels_the_rows():
    frame = pd.DataFrame({"x": [1.5, 2.5], "class": ["a", "b"]}, index=["Ada", "Bea"])
    table = read_table(frame)
    assert (table.labels, len(table.schema.attributes)) == (["Ada", "Bea"], 1)


def test_infinity_is_refused():
    with pytest.raises(DtvizError, match='Row 2, column "x": "inf" is not a number'):
        read_table(pd.DataFrame({"x": [1.5, np.inf, 2], "class": ["a", "b", "a"]}))
