"""The cart preset, set like rpart, against rpart's saved trees and cross-validation tables."""

import re

import numpy as np
import pandas as pd
import pytest

import dtviz

LIKE_RPART = {
    "algorithm": "cart",
    "operator": "<",
    "zero_gain": "stop",
    "class_tie": "first",
    "min_split": 20,
    "min_leaf": 7,
    "max_depth": 30,
    "cp": 0.01,
    "fold_column": "fold",
}
TARGETS = {"heart": "output", "Hitters": "Salary", "penguins": "species"}


@pytest.fixture(scope="module", params=TARGETS)
def fitted(request, shared):
    name, target = request.param, TARGETS[request.param]
    frame = pd.read_csv(shared / f"data/{name}.csv", index_col=0 if name == "Hitters" else None)
    frame = frame.dropna().reset_index(drop=True)
    if name != "Hitters":
        frame[target] = pd.Categorical(frame[target])
    trace = dtviz.fit(frame.assign(fold=np.arange(len(frame)) % 10), target, **LIKE_RPART)
    return trace, (shared / f"reference/rpart/{name}.txt").read_text()


def described(node):
    condition = node.condition
    if condition is None:
        return "root"
    if condition.values:
        return f"{condition.attribute.name}={','.join(sorted(condition.values))}"
    sign = "< " if condition.low is None else ">="
    return f"{condition.attribute.name}{sign}{node.parent.split.threshold:g}"


def test_tree(fitted):
    trace, text = fitted
    lines = re.findall(r"^( *)(\d+)\) (\S+< \S+|\S+) +(\d+) +(\S+) +(\S+)", text, re.M)
    tests = {int(number): test for _, number, test, *_ in lines}
    theirs = {
        tuple(tests[int(number) >> up] for up in range(int(number).bit_length())): (rows, loss, y)
        for _, number, _, rows, loss, y in lines
    }
    ours = {tuple(map(described, node.lineage[::-1])): node for node in trace.root.walk()}
    assert ours.keys() == theirs.keys()
    for path, (rows, loss, y) in theirs.items():
        node = ours[path]
        assert node.size == int(rows)
        if trace.schema.regression:
            found = (node.impurity * node.weight, node.prediction)
            assert found == pytest.approx((float(loss), float(y)), rel=1e-6)
        else:
            assert (node.errors, node.prediction) == (int(loss), y)


def test_cp_table(fitted):
    trace, text = fitted
    theirs = np.loadtxt(text.split("xstd\n")[1].splitlines())[:, 1:]
    steps = trace.pruning.steps[trace.pruning.chosen :][::-1]
    root = steps[0].risk
    ours = np.array(
        [
            [
                max(s.alpha / root, 0.01),
                s.leaves - 1,
                s.risk / root,
                s.loss / root,
                s.standard_error / root,
            ]
            for s in steps
        ]
    )
    assert ours == pytest.approx(theirs, abs=1e-9)
