import json
import re
from dataclasses import asdict

import pytest

from dtviz.errors import DtvizError
from dtviz.table.model import Kind, Schema
from dtviz.table.read import read_table


def keys(table):
    return [note.key for note in table.notes]


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        ("sunny Sunny SUNNY Sunny", "Sunny Sunny Sunny Sunny"),
        ("Sì SI si NO no Sì", "Sì Sì Sì NO NO Sì"),
        ("Rain rain. Rain ｒａｉｎ", "Rain Rain Rain Rain"),
        ("AA Aa aa AA", None),
        ("AABB aabb AaBb aabb", None),
        ("b B b B", None),
        ("01 02 10 01", None),
        ("TRUE FALSE TRUE", None),
        ("None Some Full None", None),
        ("NA MI NA RM", None),
        ("+ - + -", None),
        ("2 4 more 2 4 more", None),
    ],
)
def test_categories_as_typed(texts, values, column):
    assert column(texts.split()) == (values or texts).split()


def test_options_overrule_types(column):
    assert column(["Sun", "sun", "Sun"], keep_exact="X") == ["Sun", "sun", "Sun"]
    assert column(["01", "02", "01"], numeric="x") == [1, 2, 1]
    assert column(["1", "2", "1.0"], categorical="x") == ["1", "2", "1"]
    assert column(["1", "0", "2"], names="x=0:no,1:sì") == ["sì", "no", "2"]


def test_ordinal_takes_the_given_order(read):
    text = "size,class\nlarge,a\nSmall,b\n"
    (size,) = read(text, ordinal={"Size": ["small", "medium", "large"]}).schema.attributes
    assert (size.kind, size.values) == (Kind.ORDINAL, ("Small", "medium", "large"))
    with pytest.raises(DtvizError, match=r'Row 2.*not list "large". Did you mean "larg"'):
        read(text, ordinal="size=small,larg")


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("p,x,class\nNA,15,a\nMI,NA,b\n", {}, [None, "MI"]),
        ("p,x,class\nNA,15,a\nMI,NA,b\n", {"keep_exact": "p"}, ["NA", "MI"]),
        ("p,x,class\nNA,15,a\nMI,n.d.,b\n", {}, ["NA", "MI"]),
        ("p,x,class\n-,15,a\n+,-,b\n", {}, ["-", "+"]),
        ('"p","class"\nNA,"a"\n"MI","b"\n', {}, [None, "MI"]),
        ('"p","x","class"\n"NA",NA,"a"\nNA,15,"b"\n', {}, ["NA", None]),
    ],
)
def test_na_is_missing_where_the_file_marks_gaps_so(text, options, expected, read, cells):
    assert cells(read(text, **options))["p"] == expected


@pytest.mark.parametrize(
    ("values", "options", "classes"),
    [
        ("2 10 30 2 10 30", {}, ("2", "10", "30")),
        ("0 1 1", {}, ("0", "1")),
        ("0 1 1", {"task": "regression"}, ()),
        ("0 1 1", {"names": "y=0:no,1:infarto"}, ("no", "infarto")),
        ("25 30 46 45 25", {}, ()),
        ("25 30 46", {"task": "classification"}, ("25", "30", "46")),
        ("0.5 1.5 0.5 1.5", {}, ()),
    ],
)
def test_numeric_targets(values, options, classes, read):
    schema = read("x,y\n" + "".join(f"k,{value}\n" for value in values.split()), **options).schema
    assert (schema.classes, schema.regression) == (classes, not classes)


@pytest.mark.parametrize(
    ("header", "rows", "outcome"),
    [
        ("a,b,c", 100, "c"),
        ("a,b,c", 101, None),
        ("a,b,Esito", 101, "Esito"),
        ("class,b,c", 5, None),
        ("a,b,count", 5, None),
        ("a,b,c,d", 5, None),
    ],
)
def test_the_target_is_assumed_only_where_that_is_safe(header, rows, outcome, read):
    text = header + "\n" + ("u,v,w" + "," * (header.count(",") - 2) + "\n") * rows
    if outcome:
        assert read(text).schema.target.name == outcome
    else:
        with pytest.raises(DtvizError, match="--target"):
            read(text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "Umidta"}, 'Did you mean "Umidità"'),
        ({"target": "umidita", "ignore": "Umidità"}, "two roles"),
        ({"ordinal": "Umidità"}, "Size=S,M,L"),
        ({"task": "regression"}, "needs a target of numbers"),
        ({"numeric": "Umidità"}, '"Alta" is not a number'),
        ({"names": "Umidità=0:no"}, 'no value "0"'),
    ],
)
def test_mistaken_options(options, message, read, clothes):
    with pytest.raises(DtvizError, match=message):
        read(clothes, **options)


@pytest.mark.parametrize(
    ("name", "texts", "kept"),
    [
        ("Day", ["D1", "D2", "D3", "D4"], False),
        ("Nome", ["Ada", "Bea", "Ciro"], False),
        ("CustomerID", [907, 15, 33], False),
        ("Instance", [11, 12, 13], False),
        ("Note", ["ok", "", "da rivedere"], False),
        ("Ticket", [f"T{n // 2}" for n in range(120)], False),
        ("customer_id", [f"CU{n % 60}" for n in range(600)], False),
        ("customer_id", [n % 60 for n in range(600)], False),
        ("contact", [f"user{n % 9}@mail.example" for n in range(90)], False),
        ("account", [f"A{n // 4}" for n in range(600)], False),
        ("Codice", range(1001, 1200), False),
        ("Invoice No", range(1001, 1200), False),
        ("store_id", [f"S{n % 12}" for n in range(600)], True),
        ("province", [f"P{n % 100}" for n in range(600)], True),
        ("Numero abitanti", range(1000, 200_000, 997), True),
        ("Colour", ["red", "green", "blue", "black"], True),
        ("x", range(1, 200), True),
        ("Income", [125, 100, 70, 120, 95, 60, 220, 85, 75, 90], True),
        ("Paid", [125, 100, 70], True),
        ("When", [f"2024-01-{day:02}" for day in range(1, 21)], True),
        ("City", ["Roma"] * 110 + [f"town {n}" for n in range(20)], True),
    ],
)
def test_identifiers_are_set_aside_and_real_attributes_are_not(name, texts, kept, column):
    assert (column(texts, name) is not None) == kept
    assert column(texts, name, use=name) is not None


def test_the_identifier_labels_the_rows():
    table = read_table("tennis.csv")
    assert (table.label(13), keys(table)) == ("D14", ["example", "target", "identifier"])


def test_rows_without_a_target_are_counted_and_the_rest_keep_their_numbers(read):
    table = read("x,sky,class\n15,sun,a\n25,fog,?\n35,sun,b\n45,sun,\n")
    assert (table.labels, table.schema.attributes[1].values) == (["1", "3"], ("sun",))
    assert table.unlabelled[0].tolist() == [25, 45]
    assert table.notes[1].facts == {"column": "class", "count": 2}


def test_small_codes_get_a_notice(read):
    assert "small_codes" in keys(read("x,class\n1,a\n2,b\n1,a\n2,a\n"))


def test_count_tables(read, cells):
    long = read("x,Class,n\nu,yes,5\nu,no,0\nw,no,0\nv,yes,1\nv,no,2\n", counts="n")
    wide = read("x,yes,no\nu,5,0\nw,0,0\nv,1,2\n", counts=["yes", "no"])
    for table in (long, wide):
        assert cells(table) == {"x": ["u", "v", "v"], "Class": ["yes", "yes", "no"]}
        assert (table.counts.tolist(), table.schema.attributes[0].values) == ([5, 1, 2], ("u", "v"))


def test_weights_and_folds(read):
    table = read("x,class,w,f\nu,a,1.5,10\nv,b,0,2\nv,b,5,2\n", weight="w", fold_column="f")
    assert (table.weights.tolist(), table.folds.tolist()) == ([1.5, 5], [1, 0])
    assert [attribute.name for attribute in table.schema.attributes] == ["x"]


@pytest.mark.parametrize(
    ("count", "message"),
    [("-1", "Row 3"), ("", "Row 3"), ("0.5", "--weight"), ("1e30", "the limit is 10,000,000")],
)
def test_bad_counts(count, message, read):
    with pytest.raises(DtvizError, match=message):
        read(f"x,class,n\nu,a,2\nv,b,{count}\n", counts="n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",".join(f"c{n}" for n in range(5001)), "5,001 columns; the limit is 5,000"),
        ("x,class\n" + "".join(f"u,c{n}\n" for n in range(1001)), "1,001 classes"),
        ("x,class\n" + "".join(f"v{n // 6},a\n" for n in range(60006)), "10,001 different values"),
    ],
    ids=["columns", "classes", "categories"],
)
def test_limits(text, message, read):
    with pytest.raises(DtvizError, match=re.escape(message)):
        read(text)


def test_a_schema_survives_json(read):
    table = read("id;x;s;y\na;1,5;S;0\nb;NA;L;1\n", names="y=0:no,1:sì", ordinal="s=S,L")
    assert Schema.from_json(json.loads(json.dumps(asdict(table.schema)))) == table.schema
