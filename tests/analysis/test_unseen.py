from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.model_selection import cross_val_predict
from sklearn.tree import DecisionTreeClassifier

import dtviz
from dtviz.analysis import folding
from dtviz.analysis.columns import find_column
from dtviz.analysis.review import Review
from dtviz.engine.fit import fit_table
from dtviz.table.options import ReadOptions


def test_sharing_trees_gives_what_separate_nested_fits_give(fit):
    trace = fit("bad")
    answers = Review(trace).unseen.answers
    table = replace(trace.table, folds=np.argmax(answers.folding.held, axis=0))
    assert answers.shared
    for fold, span in enumerate(answers.spans):
        alone = fit_table(table.take(np.flatnonzero(table.folds != fold)), trace.settings)
        held = table.take(np.flatnonzero(table.folds == fold))
        assert alone.answer(held).estimates == approx(answers.estimates[span])


def test_noise_is_not_learnt_from_the_rows_that_judge():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(300, 4)), columns=list("abcd"))
    review = Review(dtviz.fit(table.assign(y=random.choice(["u", "v"], 300)), "y", prune="none"))
    assert review.training["accuracy"].value == 1
    assert review.unseen.scores["accuracy"].low < 0.5 < review.unseen.scores["accuracy"].high


@pytest.mark.parametrize(
    "options", [{"prune": "reduced-error"}, {"counts": "w"}, {"algorithm": "j48"}]
)
def test_every_row_is_judged_once(fit, customers, options):
    rows = customers.w.sum() if "counts" in options else len(customers)
    assert Review(fit("bad", max_depth=2, **options)).unseen.answers.units.rows == rows


def test_keeping_customers_together_exposes_a_tree_that_only_knows_them():
    random = np.random.default_rng(0)
    people = pd.DataFrame({"x": random.normal(size=60), "y": random.choice(["u", "v"], 60)})
    table = people.assign(who=[f"c{n}" for n in range(60)]).loc[np.repeat(range(60), 4)]
    table = table.reset_index(drop=True)
    trace = dtviz.fit(table, "y", ignore="who", prune="none")
    who = find_column("who", trace.table, table, ReadOptions())
    together = Review(trace, together=who).unseen
    assert Review(trace).unseen.scores["accuracy"].value > 0.95
    assert together.scores["accuracy"].low < 0.5
    folds = np.argmax(together.answers.folding.held, axis=0)
    assert (pd.Series(folds).groupby(table.who).nunique() == 1).all()


def test_dated_folds_learn_only_from_the_past_with_rows_that_lack_a_target(customers):
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(customers.age % 31, "D")
    table = customers[["income"]].assign(day=days.dt.strftime("%d/%m/%Y"), bad=customers.bad[5:])
    trace = dtviz.fit(table, "bad", ignore="day", max_depth=1)
    plan = folding.dated(trace.table, find_column("day", trace.table, table, ReadOptions()))
    assert len(plan.held) == 5
    for held, training in zip(plan.held, plan.training, strict=True):
        assert days[5:][training > 0].max() < days[5:][held > 0].min()


def test_a_column_follows_the_rows_that_pruning_sets_aside(fit, customers):
    table = Review(fit("bad", prune="reduced-error")).table
    source = customers.assign(twice=2 * customers.age)
    assert find_column("twice", table, source, ReadOptions()).values == approx(2 * table.x[0])


def test_a_column_of_other_rows_is_refused(fit, customers):
    with pytest.raises(dtviz.DtvizError, match="not the rows of the tree"):
        find_column("w", fit("bad", max_depth=1).table, customers[::-1], ReadOptions())


def test_an_imported_model_is_cross_validated_as_scikit_learn_does(customers):
    x, y = customers[["age", "income"]], customers.bad
    model = DecisionTreeClassifier(max_depth=3, random_state=0).fit(x, y)
    trace = dtviz.from_sklearn(model, x, y)
    answers = Review(trace).unseen.answers
    folds = zip(answers.folding.training, answers.folding.held, strict=True)
    cv = [(np.flatnonzero(training), np.flatnonzero(held)) for training, held in folds]
    theirs = cross_val_predict(model, x, y, cv=cv, method="predict_proba")
    order = [list(model.classes_).index(name) for name in trace.schema.classes]
    assert answers.estimates == approx(theirs[answers.lines][:, order])
    ours = {
        trace.schema.attributes[own.column].name: own.impurity for own in Review(trace).importances
    }
    assert [ours[name] for name in x] == approx(model.feature_importances_)
