import io
import subprocess
import sys
import unicodedata

import pytest

from dtviz.errors import DtvizError
from dtviz.table.read import read_table


def each_line(change):
    return lambda text: "".join(f"{change(n, line)}\n" for n, line in enumerate(text.splitlines()))


def quote(line):
    return '"' + line.replace(",", '","') + '"'


def markdown(text, edge="|"):
    head, *body = (edge + line.replace(",", " | ") + edge for line in text.splitlines())
    return "\n".join(["Esercizio 1, parte a", "", head, "|:--|---|---|--:|", *body, "", "Fine."])


FORMS = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "bars": lambda text: text.replace(",", "|"),
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "UTF-16, big end first": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "title": lambda text: "Esercizio 1\n\n" + text,
    "title with a comma": lambda text: "Roma, 3 giugno\n" + text,
    "padded titles": lambda text: "Esercizio 1,,,\nAutore,Rossi,,\n,,,\n" + text,
    "group names": lambda text: "Meteo,,,Scelta\n" + text,
    "footnote": lambda text: text + "\nFonte: appunti\n",
    "padded footnote": lambda text: text + ",,,\nFonte,,,\n",
    "empty rows": lambda text: "\n" + text.replace("Giacca\n", "Giacca\n,,,\n \n\n"),
    "empty columns": each_line(lambda n, line: "," + line.replace(",", ",,", 1)),
    "trailing separators": each_line(lambda n, line: line + ","),
    "trailing separators in rows only": each_line(lambda n, line: line + "," * bool(n)),
    "trailing separator in the header only": each_line(lambda n, line: line + "," * (n == 0)),
    "spaces": each_line(lambda n, line: " " + line.replace(",", "\u00a0 , ") + " "),
    "quotes": each_line(lambda n, line: quote(line)),
    "spaces around quotes": each_line(lambda n, line: quote(line).replace(",", " , ")),
    "whole lines quoted": each_line(lambda n, line: f'"{line}"'),
    "line break in the header": lambda text: text.replace(
        "Velocità del vento", '"Velocità \ndel vento"'
    ),
    "other spellings": lambda text: text.replace("\nCaldo,Bassa", "\ncaldo ,BASSA"),
    "pandas index": each_line(lambda n, line: f"{n - 1 if n else ''},{line}"),
    "pandas index twice": each_line(
        lambda n, line: f"{n},{n},{line}" if n else f",Unnamed: 0,{line}"
    ),
    "R index": each_line(lambda n, line: quote(f"{n or ''},{line}")),
    "R write.table": each_line(lambda n, line: quote(f"{n}," * bool(n) + line).replace(",", "\t")),
    "stray remark": each_line(lambda n, line: line + (",,controllare" if n == 3 else ",,")),
    "header repeated": lambda text: text + text.splitlines()[0],
    "code fence": lambda text: f"```csv\n{text}```\n",
    "Markdown": markdown,
    "Markdown without edges": lambda text: markdown(text, ""),
    "Markdown with bold names": lambda text: markdown(text.replace("Umidità", "**Umidità**")),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_clean_file(form, read, cells, clothes, clean_clothes):
    assert cells(read(FORMS[form](clothes))) == clean_clothes


@pytest.mark.parametrize(
    ("content", "message", "options"),
    [
        ("a,b,c\nx,y,z\nx,y\nx,y,z\n", "Row 3 has 2 cells, but the header in row 1 has 3", None),
        ("a,b,c\nx,y,z\nx,y,z\nx\n", "Row 4 has 1 cell,", None),
        ("id,b,c\n1,1,5,z\n2,2,5,w\n", "Row 2 has 4 cells.*decimal comma|Row 2 looks like", None),
        ("|a|b|\n|--|--|\n|x|y|\n|x|y|z|\n|x|y|\n", "Row 4 has 3 cells", None),
        ('a,b\nx,"y\nx,z\nx,y\n', "Row 2 has a quotation mark", None),
        ("a,b,a\nx,y,z\n", 'Columns 1 and 3 are both named "a"', None),
        ("a,,c\nx,y,z\nv,w,z\n", "Column 2 has values but no name in row 1", None),
        ("1.5,no\n2.5,yes\n3.5,maybe\n", "Row 1 looks like data.*--header 0", {"header": 0}),
        ("hot,no\nhot,yes\ncold,no\n", "Row 1 looks like data", {"header": 0}),
        ("2023,2024\n5,6\n7,8\n", "--header 1", {"header": 1}),
        ("a b\nx y\n", "only one column.*--separator", {"separator": "space"}),
        ("a,b\nForlì,y\n".encode("cp850"), "--encoding cp850", {"encoding": "cp850"}),
        ("a,b\nx,y\n".encode("utf-16-le"), "--encoding", {"encoding": "utf-16-le"}),
        ("", "empty", None),
        ("a,b\n", "no rows", None),
    ],
)
def test_doubt_gets_a_message_and_an_option_settles_it(content, message, options, read):
    with pytest.raises(DtvizError, match=f"^table.csv: .*({message})"):
        read(content)
    if options:
        assert len(read(content, **options).schema.attributes) == 1


def test_a_row_of_totals_is_no_example(read, cells):
    table = read("city,n1,n2\nRoma,1.5,20\nBari,2.5,30\nTotale,4,50\n")
    assert cells(table)["n2"] == [20, 30]
    assert table.notes[0].facts == {"row": 4}


def test_a_category_named_total_stays(read):
    assert len(read("cover,x,class\nPartial,1,a\nPartial,2,b\nTotal,3,a\n")) == 3


@pytest.mark.parametrize(
    "label", ["R&D", "<=30", '15"', "a\\", "08:30", "{{x}}", "$5-$9", "€°Ã©≤凉"]
)
def test_labels_stay_as_typed(label, column):
    assert column([label, "other", label, "other"]) == [label, "other", label, "other"]


def test_standard_input(monkeypatch, cells, clothes, clean_clothes):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(clothes.encode("cp1252"))))
    assert cells(read_table("-")) == clean_clothes


def test_a_file_wins_over_the_example_of_its_name(save, monkeypatch):
    monkeypatch.chdir(save("a,b\nx,y\n", "tennis.csv").parent)
    assert len(read_table("tennis.csv")) == 1
    assert [note.key for note in read_table("pazienti.csv").notes] == ["example", "target"]
    with pytest.raises(DtvizError, match=r'Did you mean "pazienti\.csv"'):
        read_table("pazenti.csv")
    with pytest.raises(DtvizError, match="no file"):
        read_table("elsewhere/pazienti.csv")


def test_a_small_file_needs_no_pandas():
    code = (
        "import sys; from dtviz.table.read import read_table; read_table('tennis.csv');"
        "print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
