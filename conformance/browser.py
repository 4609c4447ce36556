"""Pages in a real Chromium. A console message, a script error or a request fails the test."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from dtviz.publishing import publish

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        pytest.fail(f"These checks need one of {', '.join(PROGRAMS)} on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def visit(chromium, tmp_path):
    """Open a document or a file, perhaps at a view, in a browser with these options."""
    faults, pages = [], []

    def visit(source, view=None, **options):
        if not hasattr(source, "as_uri"):
            publish(source, source := tmp_path / f"{len(pages)}.html")
        page = chromium.new_page(offline=True, **options)
        pages.append(page)
        page.set_default_timeout(15_000)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        own = (source.as_uri(), "data:")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.goto(source.as_uri())
        if options.get("java_script_enabled", True):
            page.wait_for_selector("nav")
        if view:
            press(page, view)
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def cards(page, kind=""):
    """The ids of the cards on view that match a selector, ascending."""
    script = "cards => cards.map(card => Number(card.dataset.id))"
    return sorted(page.eval_on_selector_all(f".view:not(.closed) .card{kind}", script))
