from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtviz.figures.batch import draw_all
from dtviz.figures.fonts import measure, wrap
from dtviz.figures.gains import GainChart
from dtviz.figures.quoting import printable
from dtviz.figures.text import dot_source, indented
from dtviz.figures.tree import TreeFigure
from dtviz.figures.worker import Worker
from dtviz.trace.candidate import Listed
from tests.figures.reading import groups, texts

MARKUP = [
    *("<vuoto>", "<=30", "a\\", "\\N", '15"', 'a\\"', "$5-$9", "\\$x", "{{x}}", "R&D", "&lt;"),
    *("08:30", "50%", "a_b", "_a", "]]>", 'id="a"', "url(#a)", 'style="a: b"', "Ήλιος", "晴れ"),
]
ANY_TEXT = st.text(st.characters(exclude_categories=()), min_size=1, max_size=300)


def renamed(trace, word):
    """The word names the root's attribute, its first value and a class, past any reader."""
    schema, split = trace.schema, trace.root.split
    attribute = replace(split.attribute, name=word, values=(word, *split.attribute.values[1:]))
    attributes = [attribute if each is split.attribute else each for each in schema.attributes]
    target = replace(schema.target, values=(word, "the other class"))
    tree = replace(trace.grown, schema=replace(schema, attributes=attributes, target=target))
    best = replace(trace.root.best, split=replace(split, attribute=attribute))
    return replace(trace, grown=tree, final=tree, contests=Listed([[best]]))


def test_markup_is_shown_as_typed_in_trees_and_charts(tennis):
    roots = [renamed(tennis, word).root for word in MARKUP]
    trees = draw_all([TreeFigure(root) for root in roots])
    charts = draw_all([GainChart(root) for root in roots])
    for word, tree, chart in zip(MARKUP, trees, charts, strict=True):
        nodes = groups(tree)
        assert [texts(nodes[0])[0], texts(nodes[1])[-1], texts(nodes[4])[0]] == [word] * 3
        assert word in texts(chart.svg)


def test_graphviz_shows_the_labels_of_the_dot_file_as_typed(tennis, tmp_path, monkeypatch):
    (tmp_path / "viewer.py").write_text(
        "from pygraphviz import AGraph\n"
        "def show(dot): return AGraph(string=dot).draw(format='svg', prog='dot').decode()\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    sources = [dot_source(TreeFigure(renamed(tennis, word).root), "") for word in MARKUP]
    worker = Worker("viewer", "show")
    shown = worker.submit(sources).result()
    worker.close()
    for word, svg in zip(MARKUP, shown, strict=True):
        assert texts(svg.encode()).count(word) == 4  # the root, an edge and two leaves


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("a\r\nb", "a b"), ("\x1b[0m", "\\x1b[0m"), ("\u202eab", "\\u202eab"), ("\ud800", "\\ud800")],
)
def test_what_cannot_be_shown_is_spelled_out(typed, shown):
    assert printable(typed) == shown


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(word=ANY_TEXT)
def test_any_label_gives_valid_figures_that_fit_a_page(tennis, word):
    root = renamed(tennis, word).root
    tree, chart = draw_all([TreeFigure(root), GainChart(root)])
    assert set(groups(tree)) == set(range(8))
    assert "0,247 (scelto)" in texts(chart.svg)
    assert max(tree.least_width, chart.least_width) <= 480
    assert len("\n".join(indented(TreeFigure(root))).splitlines()) == 8


@settings(deadline=None, derandomize=True, database=None)
@given(text=ANY_TEXT, width=st.floats(20, 200))
def test_wrapping_keeps_every_letter_within_the_width(text, width):
    lines = wrap(text, width, most=10_000)
    assert all(measure(line) <= width + 1e-9 for line in lines)
    assert "".join("".join(lines).split()) == "".join(printable(text).split())
