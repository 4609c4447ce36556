"""Trees that an exercise gives: their notation, and all that a trace can do."""

import pytest

import dtviz
from tests.exam.exercises import TENNIS, page, results, solved, words, written
from tests.explain.reading import text
from tests.tables import shape

# Quinlan, C4.5: Programs for Machine Learning (1993), chapter 4.
VOTES = "spending = n -> dem (6 dem)\nspending = y -> dem (9)\nspending = u -> (1 rep)"
# Its second label is not that of the majority: 7 of those 9 days are Yes.
ODD = "Outlook = Sunny -> No\nOutlook in {Overcast, Rain} -> No"
TIED = "a = p -> y (2 x, 2 y)\na = q\n  b = u -> x (9 x)\n  b = v -> x (4 x)\na = r -> y (3 y)"
NUMBERS = "x < 1,5 -> [1, 2, 3]\nx >= 1,5\n  g = a -> [10]\n  g = b -> [11; 12,5]"


def top(tree, more=""):
    return f'tree = """\n{tree}\n"""\n{more}'


def given(folder, tree, more="", settings=""):
    return dtviz.fit(written(folder, 'kind = "rules"', top=top(tree, more), settings=settings))


def test_counts_add_up_to_the_root(tmp_path):
    trace = given(tmp_path, "a = p\n|   x <= 2 → + (3 +, 1 -)\n|   x > 2 → - (5/2)\nA = q → (4 -)")
    assert shape(trace.root) == {"a = p": {"x ≤ 2": "+", "x > 2": "-"}, "a = q": "-"}
    assert (trace.root.counts, trace.table) == ({"+": 5, "-": 8}, None)
    assert trace.predict([{"a": "p", "x": 2}, {"a": "p", "x": 2.1}]).tolist() == ["+", "-"]
    assert trace.predict_proba({"a": "p", "x": "?"})[0] == pytest.approx([5 / 9, 4 / 9])


def test_a_regression_tree_lists_its_targets(tmp_path):
    trace = given(tmp_path, NUMBERS)
    assert shape(trace.root) == {"x < 1.5": 2, "x ≥ 1.5": {"g = a": 10, "g = b": 11.75}}
    assert trace.node(0).prediction == pytest.approx(39.5 / 6)


def test_a_table_supplies_the_rows_and_the_labels_stand(tmp_path):
    trace = given(tmp_path, ODD, TENNIS)
    assert [(leaf.prediction, leaf.errors) for leaf in trace.root.leaves()] == [
        ("No", 2),
        ("No", 7),
    ]


@pytest.mark.parametrize(
    ("tree", "more", "settings"),
    [
        (VOTES, "", 'prune = "pessimistic"'),
        (ODD, TENNIS, ""),
        (NUMBERS, "", "alpha = 1"),
        (TIED, "", "alpha = 0"),
    ],
)
def test_it_is_saved_loaded_and_drawn(tmp_path, tree, more, settings):
    trace = given(tmp_path, tree, more, settings)
    trace.save(tmp_path / "tree.json")
    loaded = dtviz.load(tmp_path / "tree.json")
    assert loaded.fingerprint == trace.fingerprint
    assert shape(loaded.node(0)) == shape(trace.node(0))
    assert dtviz.tree_text(loaded) == dtviz.tree_text(trace)


def test_quinlans_subtree_is_pruned(tmp_path):
    done = solved(tmp_path, 'kind = "prune" | prune = "pessimistic"', top=top(VOTES))
    assert [*results(done.answers[0]).values()] == [2.554, 3.273, ("prune",), 1]
    # No calculator gives the binomial limit.
    assert [text(cell) for cell in page(done.text()).iter("td")] == ["16", "1", "0.160"]


@pytest.mark.parametrize("rows", [True, False])
@pytest.mark.parametrize(
    ("method", "leaves"),
    [
        ('prune = "pessimistic" | bound = "penalty" | penalty = 1', 1),
        ('prune = "pessimistic" | bound = "penalty" | penalty = 0.25', 3),
        ('prune = "reduced-error"', 3),
        ('prune = "cost-complexity"', 1),
        ("alpha = 0.03", 3),
        ("alpha = 0.04", 1),
    ],
)
def test_every_method_prunes_it_with_or_without_rows(tmp_path, rows, method, leaves):
    """One error is saved by two more leaves, so g = 1/28."""
    counts = {"Sunny": "(2 Yes, 3 No)", "Overcast": "(4 Yes)", "Rain": "(3 Yes, 2 No)"}
    tree = "\n".join(f"Outlook = {value} -> {own}" for value, own in counts.items())
    parts = {"top": top(tree, f'validation = "tennis.csv"\n{TENNIS * rows}')}
    done = solved(tmp_path, f'kind = "prune" | {method}', settings='target = "PlayTennis"', **parts)
    assert done.traces[0].summary.leaves == leaves
    assert "The initial tree has 3 leaves" in words(done.solution())


def test_without_an_alpha_only_the_sequence_is_asked(tmp_path):
    done = solved(tmp_path, 'kind = "prune" | prune = "cost-complexity"', top=top(VOTES))
    assert [*results(done.answers[0]).values()] == [1, 0.031, 1]
    assert "The resulting sequence" in words(done.solution())


@pytest.mark.parametrize(
    ("tree", "more", "settings", "message"),
    [
        ("a -> x (1)\nb -> y (1)", "", "", "Start it with a test"),
        ("a = p -> x\na = q -> y", "", "", "Write the counts"),
        ("a = p -> x (1)\n  a = q -> y (1)", "", "", "indented below a leaf"),
        ("a = p\n    b = u -> x (1)\n  b = v -> y (1)", "", "", "Indent it as much"),
        ("a = p -> x (1)\nb = q -> y (1)", "", "", 'Its node tests "a"'),
        ("a = p -> x (1)\na = p -> y (1)", "", "", "has a branch already"),
        ("a <= 1 -> x (1)\na > 2 -> y (1)", "", "", "A number has two branches"),
        ("a = p -> x (1.5 x)\na = q -> y (1)", "", "", "whole numbers"),
        ("Outlook = Sunny -> No\nOutlook = Rain -> Yes", TENNIS, "", "takes row D3"),
        ("Wind = Weak -> Yes (8)\nWind = Strong -> No", TENNIS, "", "puts other rows"),
        ("Wind = Weak -> Yess\nWind = Strong -> No", TENNIS, "", 'Did you mean "Yes"'),
        (ODD, TENNIS, "alpha = 0.1", "Leaf 2 does not answer with its most frequent"),
        (VOTES, "", 'prune = "reduced-error"', "needs a validation table"),
        (VOTES, "", 'algorithm = "j48"', "Subtree raising needs the training rows"),
    ],
)
def test_mistakes(tmp_path, tree, more, settings, message):
    with pytest.raises(dtviz.DtvizError, match=f"exercise.toml: (tree|settings): .*{message}"):
        given(tmp_path, tree, more, settings)
