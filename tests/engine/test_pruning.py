"""Each pruning method against brute force and published figures."""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

import dtviz
from dtviz.engine.folds import fold_counts
from dtviz.scoring.bounds import estimated_errors
from dtviz.settings import Settings
from dtviz.table.read import read_rows
from tests.tables import random_table, shape, table

FIT = {"target": "y", "numeric": ["age", "kids"]}


def prunings(node):
    """Every subtree that keeps the root, as a tuple of its leaves."""
    below = product(*map(prunings, node.children)) if node.children else ()
    return [(node,), *(sum(parts, ()) for parts in below)]


def errors(node):
    return node.tally.weight - max(node.tally.counts)


@pytest.mark.parametrize("seed", range(40))
def test_each_alpha_gives_the_smallest_of_the_best_subtrees(seed):
    frame = random_table(seed, gaps=0.1 * (seed % 2), rows=16)
    options = FIT | {"algorithm": ["cart", "id3"][seed % 4 // 2], "max_depth": 3}
    trace = dtviz.fit(frame, alpha=0, **options)
    steps = trace.pruning.steps
    trees = [(sum(map(errors, leaves)) / 16, len(leaves)) for leaves in prunings(trace.node(0))]
    assert all(0 <= a.alpha <= b.alpha and a.leaves > b.leaves for a, b in pairwise(steps))
    for k, step in enumerate(steps[1:], start=1):
        links = trace.pruning.links(trace.grown, k - 1)
        assert step.alpha == pytest.approx(min(link.g for link in links))
        assert set(step.cut) == {link.node for link in links if link.g < step.alpha + 1e-12}
        for alpha in (Fraction(step.alpha).limit_denominator(10**6), Fraction(step.alpha) + 1e-4):
            risk, leaves = min(trees, key=lambda t, a=alpha: (round(t[0] + a * t[1], 11), t[1]))
            pruned = dtviz.fit(frame, alpha=float(alpha), **options)
            assert pruned.summary.leaves == leaves
            assert pruned.pruning.steps[pruned.pruning.chosen].risk == pytest.approx(float(risk))


def test_tied_links_go_together_or_singly():
    """ML Wiki, "Cost-Complexity Pruning", example 1."""
    frame = table("a b c y n \n L L L sq 4 \n R L L ci 6 \n R R L sq 4 \n R R R ci 2")
    options = {"counts": "n", "force": ["a", "2:b"], "alpha": 0}
    together = dtviz.fit(frame, "y", **options).pruning.steps
    singly = dtviz.fit(frame, "y", tied_links="singly", **options).pruning.steps
    assert [(s.alpha, s.leaves) for s in together] == [(0, 4), (1 / 8, 2), (1 / 4, 1)]
    assert [(s.alpha, s.leaves) for s in singly] == [(0, 4), (1 / 8, 3), (1 / 8, 2), (1 / 4, 1)]


def row_losses(trace, rows, loss):
    if trace.schema.regression:
        return (trace.predict(rows) - rows.y.to_numpy()) ** 2
    if loss == "error":
        return trace.predict(rows) != rows.y.to_numpy()
    truth = np.array(trace.schema.classes) == rows.y.to_numpy(str)[:, None]
    return ((trace.predict_proba(rows) - truth) ** 2).sum(axis=1)


@pytest.mark.parametrize("seed", range(12))
def test_cross_validation_equals_refitting_every_fold_at_every_alpha(seed):
    regression, loss = seed % 3 == 0, "error" if seed % 3 == 1 else "squared"
    frame = random_table(seed, regression=regression, rows=45).assign(fold=np.arange(45) % 3)
    task = "regression" if regression else "classification"
    options = FIT | {"algorithm": "cart", "task": task, "max_depth": 4, "risk": "impurity"}
    options |= {"class_tie": "first"}
    if not regression:
        frame["y"] = pd.Categorical(frame.y)
    record = dtviz.fit(
        frame, prune="cost-complexity", fold_column="fold", loss=loss, **options
    ).pruning
    alphas = [step.alpha for step in record.steps]
    probes = [*((a * b) ** 0.5 for a, b in pairwise(alphas)), 1e9]
    for step, probe in zip(record.steps, probes, strict=True):
        lost = np.concatenate(
            [
                row_losses(
                    dtviz.fit(frame[frame.fold != k], alpha=probe, ignore="fold", **options),
                    frame[frame.fold == k],
                    loss,
                )
                for k in range(3)
            ]
        )
        assert step.loss == pytest.approx(lost.mean())
        assert step.standard_error == pytest.approx(lost.std() / 45**0.5)
    best = record.steps[record.best]
    assert best.loss == pytest.approx(min(step.loss for step in record.steps))
    within = [s.leaves for s in record.steps if s.loss <= best.loss + best.standard_error + 1e-12]
    assert record.steps[record.chosen].leaves == min(within)


@pytest.mark.parametrize("seed", range(8))
def test_a_validation_set_measures_each_tree_of_the_sequence(seed):
    frame = random_table(seed, rows=60)
    train, test = frame[:35], frame[35:]
    options = FIT | {"algorithm": "cart"}
    record = dtviz.fit(train, prune="cost-complexity", validation=test, **options).pruning
    for step in record.steps[1:]:
        pruned = dtviz.fit(train, alpha=step.alpha, **options)
        assert step.loss == pytest.approx(row_losses(pruned, test, "error").mean())


@pytest.mark.parametrize("seed", range(20))
def test_reduced_error_gives_the_smallest_tree_with_the_fewest_errors(seed):
    frame = random_table(seed, rows=36)
    train, test = frame[:20], frame[20:]
    options = FIT | {"algorithm": "id3", "max_depth": 3}
    full = dtviz.fit(train, **options)
    wrong = dict.fromkeys(full.nodes, 0)
    rows = read_rows(test, full.schema)
    for row, truth in enumerate(test.y):
        for node in full.follow(rows, row).nodes:
            wrong[node] += node.prediction != truth
    best = min((sum(map(wrong.get, leaves)), len(leaves)) for leaves in prunings(full.root))
    pruned = dtviz.fit(train, prune="reduced-error", validation=test, **options)
    assert (row_losses(pruned, test, "error").sum(), pruned.summary.leaves) == best
    kept = dtviz.fit(train, prune="reduced-error", validation=test, prune_tie="keep", **options)
    assert row_losses(kept, test, "error").sum() == best[0]
    assert kept.summary.leaves >= best[1]


def test_reduced_error_without_a_validation_set_holds_out_a_third():
    trace = dtviz.fit("tennis.csv", prune="reduced-error")
    assert trace.pruning.set_aside
    assert (len(trace.table), len(trace.validation)) == (9, 5)
    assert {*trace.table.labels, *trace.validation.labels} == {f"D{k}" for k in range(1, 15)}


def test_folds_are_stratified_seeded_and_blind_to_the_order_of_rows():
    frame = random_table(3, rows=90)

    def folds(rows, seed):
        read = dtviz.fit(rows, max_depth=0, **FIT).table
        return [rows.loc[held > 0] for held in fold_counts(read, 5, seed)]

    def content(parts):
        return [sorted(map(str, part.values.tolist())) for part in parts]

    parts = folds(frame, 1)
    assert sorted(pd.concat(parts).index) == list(range(90))
    per_class = pd.DataFrame([part.y.value_counts() for part in parts])
    assert (per_class.max() - per_class.min()).max() <= 1
    assert content(parts) == content(folds(frame[::-1], 1)) != content(folds(frame, 2))


@pytest.mark.parametrize(
    ("rows", "wrong", "corrected", "normal", "binomial"),
    [
        (1, 0, 0.7500, 0.3127, 0.7500),
        (6, 0, 0.2063, 0.0705, 0.2063),
        (16, 1, 0.1547, 0.1166, 0.1596),
        (2, 1, 0.8957, 0.7152, 0.8660),
        (14, 5, 0.4829, 0.4468, 0.4835),
    ],
)
def test_upper_error_rates(rows, wrong, corrected, normal, binomial):
    """The corrected rates are Weka's; the others are Wilson's and Clopper and Pearson's limits."""
    for bound, rate in {"corrected": corrected, "normal": normal, "binomial": binomial}.items():
        expected = estimated_errors(rows, wrong, Settings(bound=bound))
        assert expected / rows == pytest.approx(rate, abs=5e-5)
    assert binom.cdf(wrong, rows, expected / rows) == pytest.approx(0.25)


def test_quinlans_subtree_is_pruned():
    """Quinlan (1993), chapter 4: 3.273 errors expected of three leaves."""
    frame = table("spending y n \n n dem 6 \n y dem 9 \n u rep 1")
    trace = dtviz.fit(frame, "y", counts="n", algorithm="c45")
    (visit,) = trace.pruning.visits
    assert sum(leaf.expected for leaf in visit.subtree) == pytest.approx(3.2726009984)
    assert visit.leaf.expected == pytest.approx(2.5537714195)
    assert shape(trace.root) == "dem"


def test_wittens_subtree_is_pruned_with_his_z():
    frame = table("plan bad good \n none 4 2 \n half 1 1 \n full 4 2")
    options = {"prune": "pessimistic", "bound": "normal", "z": 0.69}
    (visit,) = dtviz.fit(frame, counts=["bad", "good"], **options).pruning.visits
    rates = [leaf.expected / leaf.weight for leaf in (*visit.subtree, visit.leaf)]
    assert rates == pytest.approx([0.4739882692, 0.7192476792, 0.4739882692, 0.4488645152])
    assert visit.outcome == "prune"


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("bound", ["penalty", "binomial"])
def test_pessimistic_pruning_minimises_the_expected_errors(seed, bound):
    frame = random_table(seed, gaps=0.1, rows=24)
    trace = dtviz.fit(frame, algorithm="id3", max_depth=3, prune="pessimistic", bound=bound, **FIT)

    def expected(leaves):
        return sum(estimated_errors(n.weight, n.errors, trace.settings) for n in leaves)

    assert expected(trace.root.leaves()) == pytest.approx(
        min(map(expected, prunings(trace.node(0))))
    )


def test_a_raised_subtree_holds_all_the_rows_of_its_new_place():
    raised = 0
    for seed in range(40):
        trace = dtviz.fit(random_table(seed, gaps=0.1, rows=60), algorithm="j48", **FIT)
        raised += any(visit.outcome == "raise" for visit in trace.pruning.visits)
        for node in trace.root.walk():
            assert list(node.counts.values()) == pytest.approx(list(map(float, node.tally.counts)))
    assert raised >= 5
