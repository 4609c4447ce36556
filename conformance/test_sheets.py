"""Published figures stand on the sheets, and public data sets keep to 25 pages."""

import json
from fractions import Fraction

import pdfplumber
import pytest

import dtviz
from tests.explain.reading import equations, grids, part, prints, sheet_of, spelled, text

SYMBOLS = {
    "entropy": {"impurity": "H(S)", "children": "H(S|{})", "gain": "IG(S,{})"},
    "gini": {"impurity": "Gini(S)", "children": "Gini(S|{})", "gain": "ΔGini(S,{})"},
}


@pytest.mark.parametrize("name", ["tennis", "abbigliamento", "pazienti"])
def test_every_published_figure_stands_on_the_sheet(shared, name):
    case = json.loads((shared / "cases" / name / "expected.json").read_text("utf-8"))
    trace = dtviz.fit(shared / "cases" / name / "data.csv")
    page, checked = sheet_of(trace), 0
    nodes = {tuple((c.attribute.name, *c.values) for c in n.path): n.id for n in trace.nodes}
    for check in case["checks"]:
        if check["quantity"] not in SYMBOLS["gini"]:
            continue
        path = tuple((attribute, value) for attribute, _, value in check["node"])
        value = Fraction(str(check["exact"]))
        if path in nodes:
            anchor = f"node-{nodes[path]}" if check["measure"] == "entropy" else "other-root"
            symbol = SYMBOLS[check["measure"]][check["quantity"]].format(check.get("attribute"))
            results = {spelled(s[0][1]): spelled(s[-1][1]) for s in equations(part(page, anchor))}
            assert prints(results[symbol], value), check
        else:  # a branch of a test that lost
            *above, (attribute, branch) = path
            tables = grids(part(page, f"node-{nodes[tuple(above)]}"), "branches")
            (line,) = (row for g in tables for row in g if (g[0][0], row[0]) == (attribute, branch))
            assert prints(line[-2], value), check
        checked += 1
    assert checked >= 3
    for case_row in case.get("predictions", []):
        row = ";".join(map("=".join, case_row["instance"].items()))
        assert text(part(sheet_of(trace, classify=[row]), "classify")).endswith(
            f"è {case_row['exact']}."
        )


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("heart.csv", {"target": "output", "algorithm": "cart", "criterion": "entropy"}),
        ("titanic_kaggle.csv", {"target": "Survived"}),
        ("penguins.csv", {"target": "species"}),
        ("mushrooms.csv", {"target": "type"}),
        ("adult.csv", {"target": "class"}),
        ("labor.arff", {"algorithm": "j48"}),
        ("Hitters.csv", {"target": "Salary"}),
    ],
)
def test_public_data_keep_to_their_pages(shared, tmp_path, caplog, name, options):
    trace = dtviz.fit(shared / "data" / name, **options)
    caplog.clear()
    dtviz.report(trace, tmp_path / "a.pdf")
    assert caplog.messages == []
    with pdfplumber.open(tmp_path / "a.pdf") as document:
        assert len(document.pages) <= 25
        assert all(c["x1"] <= page.width - 45 for page in document.pages for c in page.chars)
