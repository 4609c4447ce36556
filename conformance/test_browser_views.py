"""Stepping, exploring and practising, as a reader does them."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

import dtviz
from conformance.browser import cards, press
from tests.interactive.pages import bare, data_of, noise, sheet

BOXES = "cards => cards.map(card => card.getBoundingClientRect().toJSON())"


def lit(page):
    names = page.locator(".view:not(.closed) .lit td:first-child").all_text_contents()
    return [name.split()[0] for name in names]


def test_the_tree_grows_and_shrinks_by_key_and_button(visit):
    page = visit(sheet(dtviz.fit("tennis.csv")), "Passo per passo")
    assert cards(page) == cards(page, ".open") == [0]
    page.keyboard.press("ArrowRight")
    assert (cards(page), cards(page, ".open"), len(lit(page))) == ([0, 1, 2, 3], [1, 3], 14)
    press(page, "Avanti")
    # Mitchell, Machine Learning (1997), figure 3.4.
    assert lit(page) == ["D1", "D2", "D8", "D9", "D11"]
    expect(page.locator(".candidates .chosen")).to_contain_text("Humidity0,971")
    expect(page.locator(".excerpt")).to_contain_text("Attributo Temperature")
    page.locator(".excerpt a").first.click()
    expect(page.locator(".quote .tag")).to_have_text("(2)")
    press(page, "Fine")
    assert cards(page) == list(range(8))
    for _ in range(9):
        page.keyboard.press("ArrowLeft")
    assert cards(page) == [0]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("labor.arff", {"algorithm": "j48"}),
        ("labor.arff", {"prune": "reduced-error"}),
        ("contact-lenses.arff", {"algorithm": "cart", "alpha": 0.05}),
    ],
)
def test_pruning_removes_what_it_marks_and_ends_in_the_final_tree(visit, shared, name, options):
    trace = dtviz.fit(shared / "data" / name, **options)
    document = sheet(trace, nodes=1)
    page, states = visit(document, "Passo per passo"), []
    for step in data_of(document)["steps"]:
        states.append((step["kind"], cards(page), cards(page, ".struck"), cards(page, ".cutting")))
        page.keyboard.press("ArrowRight")
    first = [kind for kind, *_ in states].index("grown")
    assert states[first][1] == list(range(len(trace.grown)))
    final = sorted(node.id for node in trace.root.walk())
    assert states[-1][1] == final != states[first][1]
    for (_, before, struck, cutting), (kind, after, *_) in zip(
        states[first:], states[first + 1 :], strict=False
    ):
        if kind == "end" and "alpha" in options:
            assert set(before) - set(struck) == {0}
        else:
            assert set(before) - set(struck) - set(cutting) <= set(after) <= set(before)
            assert not set(struck) & set(after)


def test_a_tree_of_a_thousand_nodes_is_explored(visit):
    trace = dtviz.fit(noise(1600), target="y", algorithm="cart")
    assert 1000 <= len(trace.final) <= 2000
    page = visit(bare(trace), "Explore")
    assert len(cards(page)) < 30

    leaf = trace.nodes[-1]
    page.get_by_role("searchbox").fill(str(leaf.id))
    expect(page.locator(".card.current")).to_be_in_viewport()
    expect(page.locator(".details h3")).to_have_text(f"Node {leaf.id}")
    rule = page.locator(".details dd").first.inner_text().removeprefix("If ")
    assert f"IF {rule.replace(' and ', ' AND ')} THEN" in dtviz.rules(trace, lang="en")

    press(page, "Expand all")
    assert cards(page) == list(range(len(trace.final)))
    for one, other in combinations(page.eval_on_selector_all(".card", BOXES), 2):
        apart = one["right"] <= other["left"] or other["right"] <= one["left"]
        assert apart or one["bottom"] <= other["top"] or other["bottom"] <= one["top"]

    current = page.locator(".card.current")
    before = current.bounding_box()
    press(page, "Zoom in")
    assert current.bounding_box()["width"] == pytest.approx(1.25 * before["width"], abs=0.1)
    before, window = current.bounding_box(), page.get_by_role("tree").bounding_box()
    page.mouse.move(window["x"] + 50, window["y"] + 50)
    page.mouse.down()
    page.mouse.move(window["x"] + 150, window["y"] + 50, steps=4)
    page.mouse.up()
    assert current.bounding_box()["x"] == pytest.approx(before["x"] + 100, abs=2)
    press(page, "Fit")
    assert page.get_by_role("tree").evaluate("tree => tree.scrollWidth <= tree.clientWidth")
    press(page, "Collapse")
    assert cards(page) == [0, 1, 2]


def test_the_explorer_answers_keys_and_clicks(visit):
    page = visit(bare(dtviz.fit("tennis.csv")), "Explore")
    page.get_by_role("tree").focus()
    for key, current, count in [
        ("ArrowDown", 1, 8),
        ("ArrowLeft", 1, 6),
        ("ArrowDown", 2, 6),
        ("ArrowUp", 1, 6),
        ("ArrowRight", 1, 8),
        ("ArrowRight", 4, 8),
    ]:
        page.keyboard.press(key)
        assert (cards(page, ".current"), len(cards(page))) == ([current], count)
    page.locator("#explorer-3 .box").click()
    for text in ("If Outlook = Rain", "No:\xa02; Yes:\xa03", "Wind0.971"):
        expect(page.locator(".details")).to_contain_text(text)
    page.locator("#explorer-3 .fold").click()
    assert len(cards(page)) == 6
    page.get_by_role("searchbox").fill("strong")
    assert cards(page, ".found") == cards(page, ".current") == [7]


def test_the_wheel_and_two_fingers_zoom(visit):
    page = visit(bare(dtviz.fit("tennis.csv")), "Explore", has_touch=True)
    canvas, window = page.locator(".canvas"), page.get_by_role("tree").bounding_box()
    x, y = window["x"] + 300, window["y"] + 100
    expect(canvas).to_have_css("scale", "1.25")
    touch = page.context.new_cdp_session(page)
    for kind, gaps in (("touchStart", [0, 200]), ("touchMove", [50, 150]), ("touchEnd", [])):
        points = [{"x": x + gap, "y": y} for gap in gaps]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(canvas).to_have_css("scale", "0.625")
    page.mouse.move(x, y)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    expect(canvas).to_have_css("scale", re.compile(r"^0\.769"))


def test_practice_marks_answers_and_knows_the_slips(visit):
    page = visit(sheet(dtviz.fit("tennis.csv"), practice=True))
    for label, text, reply in [
        ("H(S)", "0,940", "Giusto"),
        ("H(S)", " .94", "Giusto"),
        ("H(S)", "0,943", "Giusto"),  # from the shares 0.64 and 0.36
        ("H(S)", "0,9", "più cifre"),
        ("H(S)", "0,96", "Non è corretto"),
        ("H(S)", "0.652", "logaritmo naturale"),
        ("H(S)", "0,28", "base 10"),
        ("H(S)", "-0,94", "segno"),
        ("H(S)", "boh", "Scrivi un numero"),
        ("IG(Outlook)", "0,246", "Giusto"),  # as Mitchell prints it
        ("IG(Outlook)", "0,25", "Giusto"),
        ("IG(Outlook)", "0,293", "media semplice"),
        ("IG(Outlook)", "0,171", "logaritmo naturale"),
        ("IG(Outlook)", "0,694", "va sottratta"),
        ("IG(Temperature)", "0,02", "logaritmo naturale"),
        ("IG(Temperature)", "0", "Non è corretto"),
    ]:
        field = page.get_by_label(label)
        field.fill(text)
        field.press("Enter")
        expect(field.locator("+ .reply")).to_contain_text(reply)
    for name, reply in [("Temperature", "più basso"), ("Wind", "migliore"), ("Outlook", "Giusto")]:
        assert cards(page) == [0]
        press(page, name)
        expect(page.locator("p.reply")).to_contain_text(reply)
    assert cards(page) == [0, 1, 2, 3]


def test_practice_in_calculator_mode_takes_the_exact_and_the_carried_figure(visit):
    page = visit(sheet(dtviz.fit("tennis.csv"), practice=True, calculator=True))
    field = page.get_by_label("IG(Outlook)")
    for text in ("0,246", "0,24675"):
        field.fill(text)
        field.press("Enter")
        expect(field.locator("+ .reply")).to_have_text("Giusto: 0,246.")


def test_practice_withholds_the_answers_until_they_are_revealed(visit):
    page = visit(sheet(dtviz.fit("tennis.csv"), practice=True))
    assert not any(answer in page.inner_text("body") for answer in ("0,940", "0,247"))
    assert page.locator("nav button").count() == 2
    for gain in ("0,247", "0,571", "0,020"):
        assert gain not in page.inner_text("body")
        expect(page.locator(".primary")).to_be_disabled()
        press(page, "Mostra lo svolgimento")
        expect(page.locator(".excerpt")).to_contain_text(gain)
        page.locator(".primary").click()
    expect(page.locator("#growth")).to_be_visible()
    assert page.locator("nav button").count() == 5
