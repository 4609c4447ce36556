import re
import tomllib
from importlib.resources import files

from dtviz.table.inspect import describe
from dtviz.table.options import ReadOptions


def catalogue(language):
    path = files("dtviz.templates") / "wording" / language / "notes.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def gaps(entry):
    return set(re.findall(r"{(\w+)}", str(entry)))


def test_both_languages_say_the_same_things_and_name_no_option():
    english, italian = catalogue("en"), catalogue("it")
    assert set(english.pop("hints")) <= set(english)
    assert {key: gaps(entry) for key, entry in english.items()} == {
        key: gaps(entry) for key, entry in italian.items()
    }
    assert "--" not in f"{english}{italian}"


def test_describe(save):
    assert describe(save("id;x;sky\nA;1,5;sun\nB;n.d.;rain\nC;4;Sun\n"), ReadOptions()) == (
        "table.csv: 3 rows, 3 columns\n"
        "\n"
        "Column  Role       Type     Missing  Values\n"
        "id      row label\n"
        "x       attribute  numeric  1        1.5 to 4\n"
        "sky     target     nominal  0        sun, rain\n"
        "\n"
        "The entry “n.d.” stands for a missing value. "
        "Where that is a real value, give --keep-exact COLUMN.\n"
        "The target is the last column, “sky”. Choose another with --target.\n"
        "In “sky”, the spellings “sun” and “Sun” count as one value. "
        'To keep them apart, give --keep-exact "sky".\n'
        "The column “id” labels the rows and is not used as an attribute. "
        'To split on it, give --use "id".'
    )


def test_describe_needs_no_target(save):
    text = describe(save("a,b\n" + "u,1.5\n" * 101), ReadOptions())
    assert "b       attribute  numeric" in text
    assert "--target" in text
