import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtviz.errors import DtvizError
from dtviz.table.notation import read_date, read_number


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        ("1,5 2,25 −3", [1.5, 2.25, -3]),
        ("1.5 2,25 .5", [1.5, 2.25, 0.5]),
        ("1.234,5 2.000 12", [1234.5, 2000, 12]),
        ("1,234.5 2,000 12", [1234.5, 2000, 12]),
        ("1.234.567 2.000 12", [1234567, 2000, 12]),
        ("1\u00a0234,5 1'000 0,125", [1234.5, 1000, 0.125]),
        ("1,234 2,345 3,456", [1.234, 2.345, 3.456]),
        ("125K 70K 95K", [125, 70, 95]),
        ("60kg 72,5\u00a0kg", [60, 72.5]),
        ("12% 7,5% 0", [12, 7.5, 0]),
        ("€1.200,50 30\u00a0€ -€4", [1200.5, 30, -4]),
        ("1,181e-109 2E3 +4", [1.181e-109, 2000, 4]),
        ("16777217 0.30000000000000004 NA", [16777217, 0.1 + 0.2, None]),
        ("15 n.d. - #DIV/0! ?", [15, None, None, None, None]),
        ("31/01/1970 01/02/1970 2.2.1970", [30, 31, 32]),
        ("1/31/70 2/1/70", [30, 31]),
        ("1970-01-31 1970/02/01 1-feb-1970", [30, 31, 31]),
    ],
)
def test_numbers_and_dates(texts, values, column):
    assert column(texts.split(" ")) == values


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("3 gennaio 1970", 2),
        ("Jan 3, 1970", 2),
        ("1970-01-03 6:00 PM", 2.75),
        ("1970-01-03T12:00:00+06:00", 2.25),
        ("1970-01-03T00:00:00-06:00", 2.25),
    ],
)
def test_dates_with_words_and_times(text, days):
    assert read_date(text) == (days, days)


@pytest.mark.parametrize(
    ("texts", "separator", "message", "options", "values"),
    [
        ("1.234 2.500", ";", 'Row 2, column "x": "1.234".*--decimal-mark',
         {"decimal_mark": "comma"}, [1234, 2500]),
        ("950 1.200", ",", 'Row 3, column "x": "1.200"', {"decimal_mark": "point"}, [950, 1.2]),
        ("25.000 31.500", ",", "thousands or decimals", {"decimal_mark": "comma"}, [25000, 31500]),
        ('"1,234" "2,345"', ",", "thousands or decimals", {"decimal_mark": "point"}, [1234, 2345]),
        ("01/02/1970 01/03/1970", ",", "--date-order", {"date_order": "mdy"}, [1, 2]),
        ("15 boh 25", ",", 'Row 3, column "x": "boh" is not a number',
         {"missing": "boh"}, [15, None, 25]),
        ("15 boh 25", ",", "--categorical", {"categorical": "x"}, ["15", "boh", "25"]),
        ("15 boh 25", ",", "--missing", {"numeric": "x"}, [15, None, 25]),
        ("1970-01-02 1970-02-30 1970-01-03", ",", "not a date",
         {"missing": "1970-02-30"}, [1, None, 2]),
        ("5% 0.07", ",", "same unit", {"categorical": "x"}, ["5%", "0.07"]),
        ("5K 700", ",", "same unit", {"categorical": "x"}, ["5K", "700"]),
        ("(1.5) (2.5) 4.5 5.5", ",", "not a number", {"numeric": "x"}, [None, None, 4.5, 5.5]),
        ("$5 €7", ",", "same unit", {"categorical": "x"}, ["$5", "€7"]),
    ],
)  # fmt: skip
def test_doubt_gets_a_message_and_an_option_settles_it(
    texts, separator, message, options, values, column
):
    with pytest.raises(DtvizError, match=message):
        column(texts.split(), separator=separator)
    assert column(texts.split(), separator=separator, **options) == values


def test_dates_in_both_orders_are_refused(column):
    with pytest.raises(DtvizError, match="01/02/2024"):
        column(["31/01/2024", "01/31/2024", "01/02/2024"])


def test_one_column_shows_the_decimal_mark_of_another(read, cells):
    assert cells(read("a;b;class\n1.200;1,5;x\n950;2;y\n"))["a"] == [1200, 950]
    assert cells(read("a;b;class\n1.200;1.5;x\n950;2;y\n"))["a"] == [1.2, 950]


def test_three_decimals_in_a_plain_csv_file_are_decimals(column):
    assert column(["1.234", "2.718", "3"], separator=",") == [1.234, 2.718, 3]


@pytest.mark.parametrize("mark", ["-999", -999])
def test_a_number_may_mark_gaps(mark, column):
    assert column(["-999.0", "15", "-999"], missing=mark) == [None, 15, None]


@settings(derandomize=True, deadline=None)
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_float_reads_back_exactly(value):
    assert read_number(repr(value))[0] == value
    assert read_number(repr(value).replace(".", ","))[1] == value
    assert read_number(f"{value % 1e12:,.2f}")[0] == float(f"{value % 1e12:.2f}")
