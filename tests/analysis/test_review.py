from itertools import product

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.tree import DecisionTreeClassifier

import dtviz
from dtviz.analysis import findings as f
from dtviz.analysis.changes import explain_case
from dtviz.analysis.columns import find_column
from dtviz.analysis.decision import Decision
from dtviz.analysis.distributions import Histogram
from dtviz.analysis.review import Review
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_rows


def kinds(trace, **parts):
    review = Review(trace, Decision.of(trace, None, None), **parts)
    return {type(finding) for finding in f.findings(review)}


def test_bootstrap_wins_match_stumps_refitted_by_scikit_learn():
    random = np.random.default_rng(3)
    x = pd.DataFrame(random.normal(size=(200, 3)), columns=list("abc"))
    y = x.a + x.b + random.normal(size=200) > 0
    [contest] = Review(dtviz.fit(x.assign(y=y), "y", max_depth=1, prune="none")).contests
    stump, draws = DecisionTreeClassifier(max_depth=1), random.integers(200, size=(400, 200))
    roots = np.array([stump.fit(x.values[d], y.values[d]).tree_.feature[0] for d in draws])
    for candidate in (contest.winner, *contest.rivals):
        assert contest.share(candidate) == approx((roots == candidate.split.column).mean(), abs=0.1)
    assert 0.1 < contest.share(contest.winner) < 0.95


def test_the_margin_at_the_root_of_the_tennis_table():
    """Mitchell (1997) gives the gains 0.246 of Outlook and 0.151 of Humidity."""
    root = Review(dtviz.fit("tennis.csv")).contests[0]
    assert (root.winner.attribute, root.rivals[0].attribute) == ("Outlook", "Humidity")
    assert root.margin == approx((0.246 - 0.151) / 0.246, abs=3e-3)


@pytest.mark.parametrize("algorithm", ["cart", "id3"])
def test_the_smallest_change_is_that_of_brute_force(algorithm):
    random = np.random.default_rng(0)
    levels = {"a": range(6), "b": range(6), "c": ["p", "q", "r"]}
    table = pd.DataFrame({name: random.choice(list(own), 150) for name, own in levels.items()})
    y = (table.a + table.b + 2 * (table.c == "q") + random.normal(size=150) > 7).map(str)
    trace = dtviz.fit(table.assign(y=y), "y", algorithm=algorithm, max_depth=4)
    every = read_rows(pd.DataFrame(product(*levels.values()), columns=list(levels)), trace.schema)
    answers, spread = trace.answer(every).classes, trace.table.x[:2].std(axis=1)

    def size(old, new):
        moved = np.abs(old - new)
        return np.count_nonzero(moved), round((moved[:2] / spread).sum() + (moved[2] > 0), 9)

    for row, old in enumerate(every.x.T):
        [change] = explain_case(trace, every.take(np.array([row])), Decision()).changes
        new = np.array([change.values.get(column, value) for column, value in enumerate(old)])
        assert size(old, new) == min(size(old, x) for x in every.x.T[answers != answers[row]])


def test_rules_and_profile_agree_with_pandas(fit, customers):
    review = Review(fit("bad", max_depth=2, prune="none"))
    for rule in review.rules:
        own = customers.bad.iloc[rule.leaf.rows] == rule.leaf.prediction
        interval = stats.binomtest(own.sum(), len(own)).proportion_ci(method="wilson")
        assert (rule.training.confidence.low, rule.training.confidence.high) == approx(interval)
        assert rule.training.support == approx(len(own) / 240)
    table = customers[["region", "bad"]].assign(age=customers.age // 20)
    profile = Review(dtviz.fit(table, "bad", max_depth=1)).profile
    assert profile.duplicates == table.duplicated().sum()
    assert (
        profile.contradictory
        == (table.groupby(["region", "age"]).bad.transform("nunique") > 1).sum()
    )


@pytest.mark.parametrize(
    "options", [{}, {"algorithm": "c45"}, {"operator": "<", "threshold": "lower"}]
)
def test_a_distribution_holds_the_nodes_rows_on_the_right_side_of_the_cut(fit, options):
    trace = fit("grade", max_depth=4, prune="none", **options)
    every = Review(trace).distributions
    for node in (node for node in trace.root.walk() if node.split):
        found = every.at(node)
        bars = (
            found.weights
            if isinstance(found, Histogram)
            else np.array([b.weights for b in found.bars])
        )
        assert bars.sum() + found.missing == approx(node.weight)
        if isinstance(found, Histogram) and not found.missing:
            left = bars[found.edges[1:] <= node.split.threshold].sum(axis=0)
            assert left == approx(list(node.children[0].counts.values()))


def test_findings_name_the_faults_that_were_planted(fit, customers):
    sound = fit("bad", max_depth=1)
    assert kinds(sound) == {f.Driver}
    assert {f.Overfit, f.TinyLeaves} <= kinds(fit("bad", prune="none"))
    for target, hint in (("bad", "bad"), ("grade", "grade"), ("loss", "loss")):
        copy = customers[hint] * 3 if hint == "loss" else customers[hint].str.upper()
        assert f.Leak in kinds(fit(target, customers.assign(region=copy), max_depth=1))
    assert f.Tie in kinds(fit("bad", customers.assign(income=customers.age), max_depth=1))
    shuffled = customers.assign(bad=customers.bad.sample(frac=1, random_state=0).to_numpy())
    assert {f.NoBetter, f.Missed} <= kinds(fit("bad", shuffled, max_depth=2))
    assert f.Overlap in kinds(sound, test=read_rows(customers[:99], sound.schema, need_target=True))


def test_groups_have_their_own_rows_figures(fit, customers):
    trace = fit("bad", max_depth=1)
    flipped = customers.bad.where(
        customers.region != "west", customers.bad.map({"yes": "no", "no": "yes"})
    )
    rows = customers.assign(bad=flipped, age=customers.age + 1)
    test = read_rows(rows, trace.schema, need_target=True)
    group = find_column("region", test, None, ReadOptions())
    right = (trace.predict(rows) == rows.bad).groupby(rows.region).mean()
    found = Review(trace, test=test, group=group).unseen.groups
    assert {
        group.attribute.values[int(g.low)]: g.scores["accuracy"].value for g in found
    } == approx(dict(right))
    assert f.Gap in kinds(trace, test=test, group=group)


def test_a_rare_class_is_scored_by_entropy_unless_the_user_chooses(fit, customers):
    rare = customers.assign(bad=customers.age > 73)
    assert fit("bad", rare, max_depth=1).settings.criterion == "entropy"
    assert fit("bad", rare, max_depth=1, algorithm="cart").settings.criterion == "gini"
    assert fit("bad", max_depth=1).settings.criterion == "gini"


def test_of_several_missed_classes_the_largest_is_named(fit, customers):
    trace = fit("grade", max_depth=0)
    [missed] = [own for own in f.findings(Review(trace)) if isinstance(own, f.Missed)]
    assert trace.schema.classes[missed.code] == customers.grade.value_counts().index[1]
    assert (missed.recall, missed.others) == (0, 1)


def test_a_split_that_never_won_is_not_called_unstable(fit):
    trace = fit("bad", max_depth=1, force="income<=30", prune="none")
    [contest] = Review(trace).contests
    assert contest.share(contest.winner) < f.STABLE
    assert f.Unstable not in kinds(trace)
