"""The cart preset against scikit-learn, which breaks ties at random."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz
from dtviz.trace.reasons import Verdict

BUNDLED = ["iris", "wine", "breast_cancer", "digits", "diabetes"]


def problem(case):
    if case in BUNDLED:
        x, y = getattr(datasets, f"load_{case}")(return_X_y=True)
        return x, y, "mse" if case == "diabetes" else "entropy" if case == "wine" else "gini", {}
    draw = np.random.default_rng(case)
    x = draw.normal(size=(draw.integers(20, 120), draw.integers(1, 4))).round(draw.integers(1, 4))
    criterion = ["gini", "entropy", "mse"][case % 3]
    y = x[:, 0] + draw.normal(size=len(x))
    y = y if criterion == "mse" else np.digitize(y, [0, 1][: draw.integers(1, 3)])
    x[draw.random(x.shape) < draw.choice([0, 0, 0.1])] = np.nan
    limits = {"max_depth": int(draw.integers(2, 9)), "min_leaf": int(draw.choice([1, 1, 4]))}
    return x, y, criterion, limits


def both(case, **more):
    x, y, criterion, limits = problem(case)
    x = x.astype(np.float32).astype(float)
    frame = pd.DataFrame(x).add_prefix("x")
    names = list(frame.columns)
    trace = dtviz.fit(
        frame.assign(y=y),
        "y",
        algorithm="cart",
        criterion=criterion,
        numeric=names,
        **limits | more,
    )
    kind = DecisionTreeRegressor if criterion == "mse" else DecisionTreeClassifier
    model = kind(
        criterion=criterion.replace("mse", "squared_error"),
        max_depth=limits.get("max_depth"),
        min_samples_leaf=limits.get("min_leaf", 1),
        max_leaf_nodes=more.get("max_leaves"),
        random_state=0,
    )
    return trace, model.fit(x, y), x, y


def compare(trace, model, x):
    """Check every node that has the same rows in both trees. Tell whether all have."""
    tree, reached = model.tree_, model.decision_path(x).toarray().T
    theirs = {frozenset(np.flatnonzero(rows).tolist()): k for k, rows in enumerate(reached)}
    cost, same = tree.impurity * tree.n_node_samples, True
    pending = [trace.node(0)]
    while pending:
        node = pending.pop()
        k = theirs[frozenset(node.rows.tolist())]
        assert node.impurity == pytest.approx(tree.impurity[k], abs=1e-8)
        assert node.is_leaf == (tree.children_left[k] < 0)
        if node.is_leaf:
            continue
        assert sum(child.weight * child.impurity for child in node.children) == pytest.approx(
            cost[tree.children_left[k]] + cost[tree.children_right[k]], abs=1e-7
        )
        if all(frozenset(child.rows.tolist()) in theirs for child in node.children):
            twins = [theirs[frozenset(child.rows.tolist())] for child in node.children]
            if set(twins) == {tree.children_left[k], tree.children_right[k]}:
                pending.extend(node.children)
                continue
        same = False
        tied = any(c.verdict is Verdict.TIED for c in node.candidates())
        assert tied or node.split.missing is not None  # the side of the missing rows can tie too
    return same


@pytest.mark.parametrize("case", [*range(200), *BUNDLED])
def test_same_impurities_trees_and_pruning_path(case):
    trace, model, x, y = both(case, alpha=0, risk="impurity", tied_links="singly")
    if compare(trace, model, x):
        path, steps = model.cost_complexity_pruning_path(x, y), trace.pruning.steps
        # Of nested tied links scikit-learn may cut the upper first: compare each alpha's end.
        ours = {round(step.alpha, 9): step.risk for step in steps}
        theirs = dict(zip(path.ccp_alphas.round(9), path.impurities, strict=True))
        assert list(ours) == pytest.approx(list(theirs), abs=2e-9)
        assert list(ours.values()) == pytest.approx(list(theirs.values()), abs=1e-8)


def test_most_random_trees_are_the_same_throughout():
    assert sum(compare(*both(case)[:3]) for case in range(30)) >= 15


@pytest.mark.parametrize("leaves", [2, 3, 7, 12])
def test_best_first_growth(leaves):
    trace, model, x, _ = both("diabetes", max_leaves=leaves)
    assert trace.summary.leaves == leaves
    assert trace.predict(pd.DataFrame(x).add_prefix("x")) == pytest.approx(model.predict(x))


def test_row_and_class_weights():
    x, y = datasets.load_breast_cancer(return_X_y=True)
    weights = np.random.default_rng(0).uniform(0.1, 3, len(y))
    frame = pd.DataFrame(x).add_prefix("x").assign(y=y, w=weights)
    trace = dtviz.fit(
        frame, "y", algorithm="cart", weight="w", class_weight="balanced", max_depth=2, min_leaf=30
    )
    model = DecisionTreeClassifier(max_depth=2, min_samples_leaf=30)
    # "balanced" counts rows here, so give scikit-learn the same factors
    model.class_weight = dict(enumerate(len(y) / (2 * np.bincount(y))))
    model.fit(x, y, weights)
    order = [trace.schema.classes.index(name) for name in "01"]
    assert trace.predict_proba(frame)[:, order] == pytest.approx(model.predict_proba(x))
