"""The page as a whole: accessible, complete without scripts and in print, and safe."""

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import dtviz
from conformance.browser import press
from dtviz.documenting import document
from tests.interactive.pages import sheet

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
HOSTILE = ["</script><img src=x onerror=alert(1)>", "<!--<script>", "{{x}} {name} $&", 'a\\"&amp;']


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    faults = [
        (rule["id"], page.locator(node["target"][0]).evaluate("element => element.outerHTML"))
        for rule in found
        for node in rule["nodes"]
    ]
    # axe reads no MathML, and so takes a header that is a formula for an empty one.
    assert [f for f in faults if f[0] != "empty-table-header" or "<math" not in f[1]] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("scheme", "size"), [("light", DESKTOP), ("dark", PHONE)])
def test_every_view_passes_axe_and_fits_the_screen(visit, scheme, size):
    trace = dtviz.fit("tennis.csv", prune="pessimistic")
    page = visit(sheet(trace, practice=True), color_scheme=scheme, viewport=size)
    page.get_by_label("H(S)").fill("1")
    page.get_by_label("H(Sunny)").fill("0,97")
    for names in (
        ["Outlook", "Mostra lo svolgimento"],
        ["Mostra tutta"],
        ["Passo per passo", "Avanti", "Avanti"],
        ["Fine", "Indietro"],
        ["Esplora"],
        ["Nuova istanza"],
    ):
        for name in names:
            press(page, name)
        assert_accessible(page)


def test_model_documentation_has_the_explorer_and_passes_axe(visit, shared, tmp_path):
    trace = dtviz.fit(shared / "data" / "heart.csv", max_depth=3)
    document(trace, path := tmp_path / "model.html")
    page = visit(path, color_scheme="dark", viewport=PHONE)
    assert page.locator("nav button").all_inner_texts() == ["Documento", "Esplora", "Nuova istanza"]
    for view in ("Documento", "Esplora", "Nuova istanza"):
        press(page, view)
        assert_accessible(page)


def test_the_sheet_is_whole_without_scripts_and_in_print(visit):
    solution = sheet(dtviz.fit("tennis.csv"), practice=True)
    plain, scripted = visit(solution, java_script_enabled=False), visit(solution)
    press(scripted, "Mostra lo svolgimento")
    expect(plain.locator("#verification")).to_be_visible()
    expect(scripted.locator("#verification")).to_be_hidden()
    for page in (plain, scripted):
        page.emulate_media(media="print")
    assert scripted.inner_text("body") == plain.inner_text("body")


def test_labels_stay_text_in_every_view(visit):
    name = "<b>R&D</b>"
    frame = pd.DataFrame({name: HOSTILE * 2, "y": [HOSTILE[0], HOSTILE[2]] * 4})
    page = visit(sheet(dtviz.fit(frame, target="y"), practice=True), "Mostra lo svolgimento")
    for view in ("Mostra tutta", "Passo per passo", "Avanti", "Esplora", "Nuova istanza"):
        press(page, view)
    for view in ("practice", "steps", "explorer", "instance"):
        assert page.locator(f".{view} .branch").all_text_contents() == HOSTILE
    page.get_by_label(name, exact=True).select_option(label=HOSTILE[2])
    expect(page.locator(".instance .result strong")).to_have_text(HOSTILE[0])
    assert page.locator("img").count() == 0


def test_a_tree_of_one_leaf_has_working_views(visit):
    frame = pd.DataFrame({"x": list("abab"), "y": list("AAAB")})
    page = visit(sheet(dtviz.fit(frame, target="y", max_depth=0), practice=True))
    for view in ("Passo per passo", "Avanti", "Esplora", "Nuova istanza"):
        press(page, view)
    expect(page.locator(".instance .result strong")).to_have_text("A")
