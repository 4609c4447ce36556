"""The figures of the tennis table are those of Mitchell, Machine Learning (1997), chapter 3."""

import pytest

import dtviz
from dtviz.figures.palette import ACCENT, class_colours
from dtviz.figures.symbols import Symbols
from dtviz.figures.tree import TreeFigure
from dtviz.wording.options import Style
from tests.figures.reading import SVG, box, drawn, said, texts


def test_nodes_show_test_counts_and_impurity_and_every_edge_has_its_label(tennis):
    lines = said(TreeFigure(tennis.root))
    assert lines[0] == ["Outlook", "n = 14", "H ≈ 0,940", "No: 5", "Yes: 9", "0"]
    assert lines[2] == ["Yes", "n = 4", "H = 0", "Yes: 4", "2", "Overcast"]
    labels = [lines[node][-1] for node in range(1, 8)]
    assert labels == ["Sunny", "Overcast", "Rain", "High", "Normal", "Weak", "Strong"]


def test_language_decimals_and_symbols_are_the_callers(tennis):
    figure = TreeFigure(tennis.root, style=Style("en", 2), symbols=Symbols("E", "G"))
    assert said(figure)[0][2] == "E ≈ 0.94"


def test_equals_only_where_the_printed_number_is_exact():
    root = dtviz.fit("tennis.csv", criterion="gini").root
    lines = said(TreeFigure(root))
    assert (lines[0][2], lines[1][2]) == ("Gini ≈ 0,459", "Gini = 0,48")  # 45/98 and 12/25
    assert said(TreeFigure(root, style=Style(decimals=12)))[0][2] == "Gini ≈ 0,459183673469"


def test_the_bar_divides_as_the_classes_do(tennis):
    rects = drawn(TreeFigure(tennis.root, compact=True))[0].iter(f"{SVG}rect")
    widths = {rect.get("fill"): float(rect.get("width")) for rect in rects}
    colours = class_colours(["No", "Yes"])
    assert widths[colours["Yes"]] / widths[colours["No"]] == pytest.approx(9 / 5, rel=0.01)


def test_colours_do_not_follow_the_order_of_the_rows():
    names = [f"class {n}" for n in range(12)]
    assert class_colours(names) == class_colours(names[::-1])
    assert len(set(class_colours(names).values())) == 12


def test_the_tree_so_far_does_not_give_away_open_nodes(tennis):
    figure = TreeFigure(tennis.root, expanded={0, 2}, compact=True)
    assert {node: lines[0] for node, lines in said(figure).items()} == {
        0: "Outlook",
        1: "?",
        2: "Yes",
        3: "?",
    }
    assert "Humidity" not in figure.alt


def test_a_path_is_marked_by_weight_as_well_as_colour(tennis):
    nodes = drawn(TreeFigure(tennis.root, path={0, 1, 4}))
    thick = {node for node, group in nodes.items() if float(box(group)["stroke-width"]) > 1}
    assert thick == {0, 1, 4}
    assert box(nodes[4])["stroke"] == ACCENT


def test_pruned_nodes_are_leaves_and_doomed_subtrees_are_dashed(tennis):
    nodes = drawn(TreeFigure(tennis.root, pruned={3}, cutting={1}))
    assert set(nodes) == {0, 1, 2, 3, 4, 5}
    assert texts(nodes[3])[0] == "Yes"
    assert {node for node, group in nodes.items() if "stroke-dasharray" in box(group)} == {4, 5}


def test_a_subtree_says_where_it_hangs(tennis):
    lines = said(TreeFigure(tennis.node(3)))
    assert set(lines) == {3, 6, 7}
    assert lines[3][-1] == "dal nodo 0, Outlook = Rain"


def test_leaves_with_fractions_of_rows_show_their_errors(grow):
    lines = said(TreeFigure(grow({"x": "aaab?", "y": "pppqq"}).root))
    assert lines[1][:2] == ["p", "(3,75/0,75)"]
    assert lines[2][:2] == ["q", "(1,25)"]


def test_rows_and_weight_are_labelled_apart(grow):
    trace = grow({"x": "aab", "w": [1, 1, 5], "y": "ppq"}, weight="w")
    assert said(TreeFigure(trace.root))[0][1:3] == ["righe = 3", "peso = 7"]


def test_a_mean_is_rounded_half_up(grow):
    trace = grow({"x": "aabb", "y": [46, 46.5, 45.5, 47]}, task="regression")
    lines = said(TreeFigure(trace.root, style=Style(decimals=1)))
    assert lines[0][2:4] == ["media ≈ 46,3", "MSE ≈ 0,3"]


def test_a_target_in_tiny_units_keeps_its_digits(grow):
    trace = grow({"x": "aabb", "y": ["0.00001", "0.00001", "0.00003", "0.00003"]})
    lines = said(TreeFigure(trace.root))
    assert (lines[1][0], lines[2][0]) == ("0,00001", "0,00003")


def test_an_empty_leaf_says_so(grow):
    trace = grow({"a": "lllrrr", "b": "uvuuvw", "y": "pqpqqq"}, force="a")
    [empty] = (node for node in trace.root.walk() if not node.weight)
    assert said(TreeFigure(trace.root))[empty.id] == ["p", "nessun esempio", str(empty.id), "w"]


def test_of_many_classes_the_largest_are_named(grow):
    classes = [f"c{n}" for n in range(50)] + ["c7"] * 3 + ["c9"] * 2 + ["c3"]
    lines = said(TreeFigure(grow({"x": "a" * len(classes), "y": classes}).root))
    assert lines[0][3:7] == ["c7: 4", "c9: 3", "c3: 2", "altre 47 classi: 47"]
