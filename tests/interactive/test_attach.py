import pandas as pd
import pytest

import dtviz
from dtviz.interactive import page
from dtviz.publishing import publish
from tests.interactive.pages import bare, data_in, data_of, noise, sheet


def test_the_same_input_gives_the_same_page_and_it_holds_the_data(tmp_path):
    for name in ("a.html", "b.html"):
        dtviz.report(dtviz.fit("tennis.csv"), tmp_path / name, practice=True)
    html = (tmp_path / "a.html").read_text("utf-8")
    assert html == (tmp_path / "b.html").read_text("utf-8")
    assert data_in(html) == data_of(sheet(dtviz.fit("tennis.csv"), practice=True))
    assert "innerHTML" not in html


def test_a_pdf_builds_no_data(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "tree_data", lambda _: pytest.fail("The data were built."))
    publish(bare(dtviz.fit("tennis.csv")), tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_no_label_can_close_the_script_element():
    frame = pd.DataFrame({"x": ["</script>", "<!--"] * 2, "y": list("ABAB")})
    document = bare(dtviz.fit(frame, target="y"))
    assert "<" not in document.extras["data"]
    assert data_of(document)["routing"]["fields"][0]["values"] == ["</script>", "<!--"]


def test_the_explorer_needs_no_rows_and_holds_none(tmp_path):
    frame = noise(40).assign(id=[f"person-{k}" for k in range(40)])
    trace = dtviz.fit(frame, target="y")
    assert trace.schema.identifier == "id"
    trace.save(tmp_path / "t.json", with_rows=False)
    assert "person-" not in bare(trace).extras["data"]
    assert data_of(bare(dtviz.load(tmp_path / "t.json"))) == data_of(bare(trace))


def test_a_large_tree_is_cut_between_families(monkeypatch):
    monkeypatch.setattr(page, "MOST_EXPLORED", 50)
    monkeypatch.setattr(page, "MOST_STEPPED", 20)
    trace = dtviz.fit(noise(300), target="y", algorithm="cart")
    data = data_of(sheet(trace, nodes=0))
    for name, count in (("tree", 49), ("grown", 19)):
        nodes = data[name]["nodes"]
        assert data[name]["total"] == len(trace.grown)
        assert [k for node in nodes for k in node.get("children", ())] == list(range(1, count))
    assert len(data["routing"]["routes"]) == 24
    assert [step["kind"] for step in data["steps"]] == ["start", *["grow"] * 9, "end"]


def test_the_data_do_not_grow_with_the_rows():
    traces = (
        dtviz.fit(noise(n), target="y", algorithm="cart", max_leaves=8) for n in (200, 20_000)
    )
    small, large = (len(sheet(trace, nodes=1, practice=True).extras["data"]) for trace in traces)
    assert large < 1.1 * small
