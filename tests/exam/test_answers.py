"""The answers of each kind of question, against Mitchell (1997), Quinlan (1986) and hand counts."""

import pytest

from dtviz.exam.loading import load_exercise
from dtviz.exam.opening import open_exercise
from dtviz.exam.solving import solve
from dtviz.table.read import read_table
from tests.exam.exercises import TENNIS, results, solved, words, written

TEST = '''test = """
Outlook,Temperature,Humidity,Wind,PlayTennis
Sunny,Hot,High,Weak,No
Sunny,Hot,Normal,Weak,No
Overcast,Hot,High,Weak,Yes
Rain,Hot,High,Strong,Yes
Rain,Hot,High,Strong,Yes
Rain,Hot,High,Weak,Yes
Sunny,Hot,Normal,Weak,Yes
"""'''
TWINS = 'data = """\na,b,class\np,u,yes\np,u,yes\nq,v,no\nq,v,no\n"""'
# Mitchell, section 3.7.2.
HEAT = 'data = """\nT,class\n40,No\n48,No\n60,Yes\n72,Yes\n80,Yes\n90,No\n"""'


def test_the_bundled_tennis_exercise():
    tree, days, gini = map(results, open_exercise("tennis.toml", lang="en").answers)
    assert [*tree.values()] == [0.94, 0.247, ("Outlook",), ("Humidity",), ("Wind",), 5, 2]
    assert [*days.values()] == [("No",), ("Yes",), ("Yes",)]
    weighted = [value for label, value in gini.items() if label.startswith("Weighted")]
    assert (weighted, gini["Attribute at the root"]) == ([0.343, 0.44, 0.367, 0.429], ("Outlook",))


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ('kind = "impurity" | criterion = "gini"', [0.459]),
        ('kind = "scores" | attributes = ["wind", "Humidity"]', [0.152, 0.048]),
        ('kind = "root"', [0.247, 0.029, 0.152, 0.048, ("Outlook",)]),
        ('kind = "tree" | levels = 1', [0.94, 0.247, ("Outlook",), 3, 1]),
        ('kind = "splits" | attribute = "Outlook"', [0.247, ("Outlook = Overcast",), 0.226]),
        # Wind alone errs on 2 + 3 days, Outlook alone on 2 + 2.
        ('kind = "force" | force = "Wind" | levels = 1', [2, 0.357, 3, 0.286]),
        ('kind = "rules"', [5, ("No",), ("Yes",), ("Yes",), ("Yes",), ("No",)]),
        ('kind = "classify" | instances = "?,Hot,High,Weak"', [("Yes",), 0.643]),
        ('kind = "evaluate" | positive = "Yes"', [1, 1, 2, 3, 0.571, 0.75, 0.6, 0.667]),
        ('kind = "errors" | max_depth = 1', [0.286, 0.393]),
    ],
)
def test_on_the_tennis_table(tmp_path, question, expected):
    [answered] = solved(tmp_path, question, top=f"{TENNIS}\n{TEST}").answers
    assert [*results(answered).values()] == expected


def test_the_identifier_wins_even_by_gain_ratio(tmp_path):
    done = solved(tmp_path, 'kind = "gain-ratio" | identifier = true')
    found = results(done.answers[0])
    assert (found["Information gain for Day"], found["Gain ratio for Day"]) == (0.94, 0.247)
    assert (found["Gain ratio for Outlook"], found["Root by gain ratio"]) == (0.156, ("Day",))
    assert "not even gain ratio avoids the trap" in words(done.solution())


def test_thresholds(tmp_path):
    done = solved(tmp_path, 'kind = "thresholds"', top=HEAT, settings='cuts = "boundary"')
    assert [*results(done.answers[0]).values()] == [54, 0.459, 0.191]
    assert not any("85" in answer.label for answer in done.answers[0].gaps)


def test_regression():
    impurity, _, rules, test = map(results, open_exercise("regressione.toml", lang="en").answers)
    assert [*impurity.values()] == [round(549 / 8 - (61 / 8) ** 2, 2)]
    assert [*rules.values()] == [4, 7.5, 12.5, 4.33, 8]
    assert test == {"MSE": round((1.5**2 + 2.5**2 + 1 / 9 + 1) / 4, 2), "MAE": 1.33}


def test_a_tie_is_accepted_and_so_is_what_follows_from_it(tmp_path):
    done = solved(tmp_path, 'kind = "tree"', 'kind = "classify" | instances = "p,v"', top=TWINS)
    tree, row = map(results, done.answers)
    assert (tree["Attribute at the root"], *row.values()) == (("a", "b"), ("yes", "no"))
    assert "under a tie, also b" in words(done.key())


def test_a_question_uses_the_tree_that_the_students_last_made(tmp_path):
    rules, prune = 'kind = "rules"', 'kind = "prune" | alpha = 0.2'
    done = solved(tmp_path, 'kind = "tree" | levels = 1', rules, prune, rules)
    assert [trace.summary.leaves for trace in done.traces] == [3, 3, 1, 1]
    assert "Write the tree from question 3" in words(done.text())


def test_pruning_waits_for_its_own_question(tmp_path):
    settings = "alpha = 0.2"
    done = solved(tmp_path, 'kind = "tree"', 'kind = "prune"', settings=settings)
    assert [trace.summary.leaves for trace in done.traces] == [5, 1]
    alone = solved(tmp_path, 'kind = "tree"', settings=settings)
    assert alone.traces[0].summary.leaves == 1
    assert "Prune the resulting tree" in words(alone.text())


def test_the_range_takes_in_a_calculation_by_rounded_figures(tmp_path):
    gain = solved(tmp_path, 'kind = "root"').answers[0].answers[0]
    assert gain.low <= 0.940 - 0.694 < gain.value < gain.high < 0.25
    assert solved(tmp_path, 'kind = "root" | tolerance = 0.01').answers[0].answers[0].low == 0.237


def test_drawn_instances_suit_any_table_and_are_new(tmp_path):
    exercise = load_exercise(written(tmp_path, 'kind = "classify" | draw = 3 | unknown = 1'))
    table = read_table("abbigliamento.csv")
    labels = [gap.label for gap in solve(exercise, table).answers[0].gaps]
    assert labels == [gap.label for gap in solve(exercise, table).answers[0].gaps]
    assert [(label.count(","), label.count("?")) for label in labels] == [(2, 0), (2, 0), (2, 1)]
    rows = [
        ", ".join(a.values[int(v)] for a, v in zip(table.schema.attributes, x, strict=True))
        for x in table.x.T
    ]
    assert not any(row in label for row in rows for label in labels)
