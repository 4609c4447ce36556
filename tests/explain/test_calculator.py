"""Calculator mode: each line adds up as printed, and no decision changes."""

import re

import pandas as pd
import pytest

import dtviz
from dtviz.explain.context import Context
from dtviz.explain.options import SheetOptions
from dtviz.figures.batch import Batch
from dtviz.wording.options import Style
from tests.explain.reading import equations, face_value, grids, prints, sheet_of, spelled, tag, text
from tests.tables import random_case

NOTE = "The exact values decide"


def slips(page):
    """The results that the printed step before them does not give, and how many were checked."""
    found, checked = [], 0
    for steps in equations(page):
        (_, before), (sign, result) = [("", []), *steps][-2:]
        if spelled(before) == "0log20":  # a convention
            continue
        if sign in ("=", "≈") and before and tag(result[-1]) == "mn" and len(result) <= 2:
            value = face_value(before)
            if value is not None and face_value(result) is not None:
                checked += 1
                found += [spelled(before)] * (not prints(spelled(result), value, least=1))
    return found, checked


def decisions(page):
    rows = [row for row in page.iter("tr") if row.get("class") == "chosen"]
    return [text(row[0]) for row in rows]


def test_the_textbook_line_that_does_not_add_up():
    trace = dtviz.fit("tennis.csv")
    assert "0,940−0,694" in slips(sheet_of(trace))[0]
    page = sheet_of(trace, calculator=True)
    assert not slips(page)[0]
    # 0,357·1,485 + 0,643·0,637 gives 0,530 + 0,410, and 0,940 − 0,694 gives 0,246.
    assert grids(page, "scores")[0][1] == ["Outlook", "0,694", "0,246"]


def test_a_drawn_tree_has_the_worked_impurity():
    """H(3, 3, 5) is 1.539; from rounded terms, 0.27 · 1.87 twice and 0.45 · 1.14 give 1.51."""
    trace = dtviz.fit(pd.DataFrame({"x": ["u"] * 11, "y": [*"aaabbbccccc"]}), algorithm="id3")
    shown = {}
    for on in (False, True):
        c = Context(Style(decimals=2), trace, SheetOptions(calculator=on))
        with Batch() as batch:
            batch.start([c.drawn(trace.root)])
            shown[on] = set(re.findall(r"≈.(\d,\d+)", batch.collect()[0].svg))
    assert shown == {False: {"1,54"}, True: {"1,51"}}


@pytest.mark.parametrize("seed", range(14))
def test_on_random_tables(seed):
    frame, options = random_case(seed)
    methods = [{}, {"alpha": 0.02, "risk": "impurity"}, {"prune": "pessimistic", "bound": "normal"}]
    pruning = methods[seed % (2 if options["criterion"] in ("mse", "sdr") else 3)]
    trace = dtviz.fit(frame, max_depth=2, **options, **pruning)
    plain, page = (
        sheet_of(trace, decimals=2, detail="full", calculator=on) for on in (False, True)
    )
    wrong, checked = slips(page)
    assert (wrong, checked > 10) == ([], True)
    assert decisions(page) == decisions(plain)


def test_it_says_where_rounding_would_decide_otherwise():
    """At one decimal, Outlook's Gini gain of 0.116 no longer stands out from Humidity's 0.092."""
    trace = dtviz.fit("tennis.csv")
    coarse, fine = (text(sheet_of(trace, "en", n, calculator=True, nodes=1)) for n in (1, 3))
    assert f"{NOTE}; here they have more decimals. Outlook: 0.12; Humidity: 0.09" in coarse
    assert NOTE not in fine
