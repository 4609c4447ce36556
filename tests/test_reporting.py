import logging
import subprocess
import sys

import pandas as pd
import pdfplumber
import pytest
import tinyhtml5

import dtviz
from dtviz import DtvizError
from dtviz.render import pdf
from dtviz.reporting import report, rules
from tests.explain.reading import part, text
from tests.explain.test_figures import printed_by

DAYS = ["Sunny,Cool,High,Strong", "Rain,Hot,Normal,Weak", "Overcast,Cool,High,Strong"]
LABELS = ["<=30", "<vuoto>", '15"', "a\\", "50%", "{{x}}", "$5-$9", "</style>", "l'età", "Ωμέγα"]


@pytest.fixture(scope="module")
def tennis():
    return dtviz.fit("tennis.csv")


@pytest.fixture
def notices(caplog):
    """Whatever any library logs as a warning."""
    caplog.set_level(logging.WARNING)
    return caplog


def page_of(path):
    return tinyhtml5.parse(path.read_text("utf-8"), namespace_html_elements=False)


def test_the_tennis_sheet(tennis, tmp_path, notices):
    report(tennis, tmp_path / "a.pdf", tmp_path / "a.html", classify=DAYS)
    assert notices.messages == []
    assert (tmp_path / "a.pdf").stat().st_size < 300_000
    with pdfplumber.open(tmp_path / "a.pdf") as document:
        assert len(document.pages) <= 7
        first = document.pages[0].extract_text()
        assert "tennis.csv" in first and tennis.fingerprint in first
        for page in document.pages:
            assert all(c["x0"] >= 50 and c["x1"] <= page.width - 50 for c in page.chars)
    elements = list(page_of(tmp_path / "a.html").iter())
    ids = [element.get("id") for element in elements if element.get("id")]
    links = [v for e in elements for k, v in e.attrib.items() if k.endswith(("href", "src"))]
    assert len(ids) == len(set(ids))
    assert {link.removeprefix("#") for link in links} <= set(ids)


def test_another_process_writes_the_same_bytes(tmp_path):
    script = "import dtviz, sys; dtviz.report(dtviz.fit('pazienti.csv'), *sys.argv[1:])"
    other = [tmp_path / "b.pdf", tmp_path / "b.html"]
    subprocess.run([sys.executable, "-c", script, *other], check=True, capture_output=True)
    report(dtviz.fit("pazienti.csv"), tmp_path / "a.pdf", tmp_path / "a.html")
    assert [path.with_stem("a").read_bytes() for path in other] == [p.read_bytes() for p in other]


def test_a_pdf_that_runs_over_is_planned_again(tmp_path, monkeypatch):
    monkeypatch.setattr("dtviz.explain.sheet.MOST_PAGES", 3)
    monkeypatch.setattr("dtviz.explain.sheet.PLANS", (22, 3))
    report(dtviz.fit("pazienti.csv"), tmp_path / "a.pdf", tmp_path / "a.html")
    with pdfplumber.open(tmp_path / "a.pdf") as document:
        assert "in sintesi" in "".join(page.extract_text() for page in document.pages)
    assert part(page_of(tmp_path / "a.html"), "summary") is not None


def test_labels_stay_text(tmp_path, notices):
    classes = ["<i>sì</i>", "a&amp;b"]
    frame = pd.DataFrame({"R&D <b>": LABELS * 2, "{y}": classes * len(LABELS)})
    trace = dtviz.fit(frame, "{y}", use="R&D <b>")
    notices.clear()
    report(trace, tmp_path / "a.pdf", tmp_path / "a.html", title="</title><u>")
    assert notices.messages == []
    page = page_of(tmp_path / "a.html")
    with pdfplumber.open(tmp_path / "a.pdf") as document:
        printed = " ".join(" ".join(p.extract_text() for p in document.pages).split())
    for label, name in zip(LABELS, classes * len(LABELS), strict=False):
        sign = "" if label == "<=30" else "= "
        rule = f"SE R&D <b> {sign}{label} ALLORA {{y}} = {name}"
        assert rule in text(part(page, "rules")) and rule in printed and rule in rules(trace)
    assert text(page.find(".//h1")) == "</title><u>"
    assert printed_by(page)[1] == ("R&D <b>", "IG", 1)


def test_a_character_without_a_font_is_named(tmp_path, notices):
    trace = dtviz.fit(pd.DataFrame({"a": ["p"], "y": ["\U00050000"]}), "y")
    notices.clear()
    report(trace, tmp_path / "a.pdf")
    assert len(notices.messages) == 1 and "U+50000" in notices.messages[0]


def test_own_templates_replace_single_files_and_the_pdf_reads_no_other(tennis, tmp_path, notices):
    (tmp_path / "other.css").write_text("h1::after { content: 'LEAK' }", "utf-8")
    (tmp_path / "code.html").write_text(
        f'<link rel="stylesheet" href="{(tmp_path / "other.css").as_uri()}"><p>NO CODE</p>', "utf-8"
    )
    report(tennis, tmp_path / "a.pdf", templates=tmp_path, nodes=0, detail="brief")
    with pdfplumber.open(tmp_path / "a.pdf") as document:
        printed = "".join(page.extract_text() for page in document.pages)
    assert "NO CODE" in printed and "LEAK" not in printed
    assert "other.css" in notices.text


def test_a_broken_template_is_named(tennis, tmp_path):
    (tmp_path / "code.html").write_text("{% if %}", "utf-8")
    with pytest.raises(DtvizError, match=r"code\.html, line 1"):
        report(tennis, tmp_path / "a.html", templates=tmp_path)


def test_rows_to_classify_come_in_any_form(tennis, tmp_path):
    row = {"Outlook": "Sunny", "Temperature": "Hot", "Humidity": "High", "Wind": "Weak"}
    pd.DataFrame([row]).to_csv(tmp_path / "new.csv", index=False)
    report(tennis, tmp_path / "a.html", classify=[row, pd.DataFrame([row]), tmp_path / "new.csv"])
    assert text(page_of(tmp_path / "a.html")).count("La classe prevista per PlayTennis è No") == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classify": "Sunny,Cool"}, "Sunny,Cool"),
        ({"node": 2}, 'Did you mean "nodes"'),
        ({"symbols": "H"}, "two or three names"),
        ({"templates": "nowhere"}, 'no folder "nowhere"'),
    ],
)
def test_a_mistake_leaves_the_earlier_sheet(tennis, tmp_path, options, message):
    (tmp_path / "a.html").write_text("earlier", "utf-8")
    with pytest.raises(DtvizError, match=message):
        report(tennis, tmp_path / "a.html", **options)
    assert (tmp_path / "a.html").read_text("utf-8") == "earlier"


def test_an_input_is_never_overwritten(tennis, tmp_path):
    (rows := tmp_path / "rows.html").write_text("earlier", "utf-8")
    with pytest.raises(DtvizError, match="is an input"):
        report(tennis, rows, classify=rows)


@pytest.mark.parametrize(
    ("system", "release", "command"),
    [
        ("Linux", {"ID": "ubuntu", "ID_LIKE": "debian"}, "apt install"),
        ("Linux", {"ID": "fedora"}, "dnf install"),
        ("Darwin", {"ID": ""}, "brew install"),
        ("Windows", {"ID": ""}, "pacman -S"),
    ],
)
def test_without_pango_the_html_is_written(tmp_path, monkeypatch, system, release, command):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library')", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    monkeypatch.setattr(pdf.platform, "system", lambda: system)
    monkeypatch.setattr(pdf.platform, "freedesktop_os_release", lambda: release)
    trace = dtviz.fit("pazienti.csv", max_depth=0)
    with pytest.raises(DtvizError, match=f"(?s){command}.*prints well"):
        report(trace, tmp_path / "a.pdf", tmp_path / "a.html")
    assert (tmp_path / "a.html").exists() and not (tmp_path / "a.pdf").exists()


def test_a_trace_without_rows_gives_rules_but_no_sheet(tennis, tmp_path):
    tennis.save(tmp_path / "a.json", with_rows=False)
    bare = dtviz.load(tmp_path / "a.json")
    assert rules(bare, lang="en", rules="nested").splitlines()[1:5] == [
        "IF Outlook = Sunny:",
        "    IF Humidity = High THEN PlayTennis = No",
        "    IF Humidity = Normal THEN PlayTennis = Yes",
        "IF Outlook = Overcast THEN PlayTennis = Yes",
    ]
    with pytest.raises(DtvizError, match="needs the training rows"):
        report(bare, tmp_path / "a.html")


def test_flat_rules_merge_their_conditions():
    trace = dtviz.fit(pd.DataFrame({"x": [1.5, 2.5, 3, 4], "y": list("NYYN")}), "y")
    assert rules(trace).splitlines() == [
        f"Impronta dell’albero: {trace.fingerprint}",
        "SE x ≤ 2 ALLORA y = N",
        "SE 2 < x ≤ 3,5 ALLORA y = Y",
        "SE x > 3,5 ALLORA y = N",
    ]


def test_a_table_in_place_of_a_trace_is_explained(tmp_path):
    with pytest.raises(dtviz.DtvizError, match=r"dtviz\.fit"):
        dtviz.report(pd.DataFrame({"a": [1]}), tmp_path / "sheet.html")
