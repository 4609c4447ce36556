"""Every published exercise that grows a tree: its tree, and each of its exact figures."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.trace.condition import Condition

CASES = {
    "tennis": {},
    "abbigliamento": {},
    "pazienti": {},
    "islr_hitters": {"algorithm": "cart", "alpha": 0.05},
    "pisa_churn_error": {
        "criterion": "error",
        "splits": "both",
        "threshold": "lower",
        "zero_gain": "stop",
    },
    "quinlan_golf_missing": {"algorithm": "c45"},
    "rpart_kyphosis_ccp": {"algorithm": "cart", "min_split": 20, "min_leaf": 7, "cp": 0.01},
    "sayad_regression_sdr": {
        "algorithm": "id3",
        "criterion": "sdr",
        "min_variation": 0.1,
        "min_split": 4,
    },
    "tan_cartype_gini": {"criterion": "gini", "splits": "both"},
    "tan_counts_two_levels": {"criterion": "error", "max_depth": 2, "categorical": list("XYZ")},
}


@dataclass
class Case:
    folder: Path

    def __post_init__(self):
        self.expected = json.loads((self.folder / "expected.json").read_text("utf-8"))

    def fit(self, data="data.csv", **more):
        expected = self.expected
        options = {"counts": expected["weight"], **CASES.get(self.folder.name, {}), **more}
        return dtviz.fit(self.folder / data, options.pop("target", expected["target"]), **options)


def satisfies(condition: Condition, op, value):
    if op in ("=", "in"):
        return set(condition.values or ()) == set(value if op == "in" else [value])
    return (condition.high if op == "<=" else condition.low) == value


def assert_same_tree(node, expected):
    if "counts" in expected:
        assert {c: n for c, n in node.counts.items() if n} == pytest.approx(expected["counts"])
    if "leaf" in expected:
        assert node.is_leaf
        assert node.prediction == pytest.approx(expected["leaf"])
        assert node.size == expected.get("n", node.size)
        return
    assert node.split.attribute.name == expected["attribute"]
    assert len(node.children) == len(expected["branches"])
    for branch in expected["branches"]:
        (child,) = (
            c for c in node.children if satisfies(c.condition, branch["op"], branch["value"])
        )
        assert_same_tree(child, branch["child"])


@pytest.mark.parametrize(
    "name", [name for name in CASES if name not in ("pazienti", "tan_cartype_gini")]
)
def test_tree(shared, name):
    case = Case(shared / "cases" / name)
    trace = case.fit()
    assert_same_tree(trace.root, case.expected["tree"]["root"])
    for prediction in case.expected.get("predictions", ()):
        assert trace.predict(prediction["instance"])[0] == prediction["exact"]


def test_further_trees(shared):
    golf, tan = (
        Case(shared / "cases" / n) for n in ("quinlan_golf_missing", "tan_counts_two_levels")
    )
    assert_same_tree(golf.fit("data_complete.csv").root, golf.expected["tree_complete"]["root"])
    assert_same_tree(tan.fit(force="X").root, tan.expected["tree_forced_root"]["root"])
    wide = tan.fit("data_wide.csv", target=None, counts=["C1", "C2"])
    assert_same_tree(wide.root, tan.expected["tree"]["root"])
    assert Case(shared / "cases/tan_cartype_gini").fit().root.chosen.attribute == "CarType"


@pytest.mark.parametrize(
    ("tie", "tree"), [("keep", "tree_pruned"), ("prune", "tree_pruned_if_ties_prune")]
)
def test_watermelons_with_the_books_choices_among_ties(shared, tie, tree):
    case = Case(shared / "cases/zhou_watermelon_rep")
    options = {"prefer": ["navel", "color", "root"], "class_tie": "first", "prune_tie": tie}
    trace = case.fit(prune="reduced-error", validation=case.folder / "validation.csv", **options)
    assert_same_tree(trace.node(0), case.expected["tree"]["root"])
    assert_same_tree(trace.root, case.expected[tree]["root"])
    assert (trace.pruning.errors, trace.pruning.trials[-1].subtree_errors) == (4, 2)


def node_at(case, check, **options):
    """The node that a check is about, under its measure, with its path forced where it must be."""
    path, data = check.get("node", []), check.get("data", "data.csv")
    if measure := check.get("measure"):
        ratio = check["quantity"] in ("split_info", "gain_ratio")
        options["criterion"] = "gain-ratio" if ratio else measure
    force = []
    while True:
        node = case.fit(data, force=force, **options).node(0)
        for name, op, value in path:
            if node.is_leaf or node.split.attribute.name != name:
                force.append(f"{node.id}:{name}")
                break
            (node,) = (c for c in node.children if satisfies(c.condition, op, value))
        else:
            return node


def candidate_of(node, check):
    own = list(node.candidates(check["attribute"]))
    if "threshold" in check:
        return next(c for c in own if c.threshold == check["threshold"])
    if "subset" in check:
        sides = ([list(side.values) for side in c.split.conditions] for c in own)
        return next(c for c, parts in zip(own, sides, strict=True) if check["subset"] in parts)
    return max(own, key=lambda c: (len(c.split.conditions), c.gain))


def figure(case, check):
    quantity = check["quantity"]
    nominal_id = check.get("attribute") == "CustomerID"
    node = node_at(
        case, check, **({"categorical": "CustomerID", "splits": "multiway"} if nominal_id else {})
    )
    trace = node.trace
    if "attribute" in check:
        candidate = candidate_of(node, check)
        known = node.partition(candidate.split).known.tally
        shares = [float(count / known.weight) for count in known.counts if count]
        before = node.impurity if known.weight == node.tally.weight else -np.log2(shares) @ shares
        return {
            "gain": candidate.gain,
            "sdr": candidate.gain,
            "gain_ratio": candidate.score,
            "split_info": candidate.split_info,
            "threshold": candidate.threshold,
            "gain_times_n": candidate.gain * node.weight,
            "impurity_known": before,
            "children": before - candidate.gain * node.weight / float(known.weight),
        }[quantity]
    if "iteration" in check:
        steps, k = trace.pruning.steps, check["iteration"]
        skipped = sum(step.alpha == 0 for step in steps) - 1  # rpart drops links that gain nothing
        if quantity == "g":
            links = trace.pruning.links(trace.grown, skipped + k - 1)
            return next(link.g for link in links if link.node == node.id)
        return {
            "alpha": steps[skipped + k].alpha,
            "CP": steps[skipped + k].alpha / steps[-1].risk,
            "rel_error_before": steps[skipped + k - 1].risk / steps[-1].risk,
        }[quantity]
    if quantity.startswith("test_"):
        test = pd.read_csv(case.folder / "test.csv")
        said, truth = trace.predict(test) == "YES", (test.Churn == "YES").to_numpy()
        tp, fp, fn, tn = (
            sum((said == s) & (truth == t)) for s, t in [(1, 1), (1, 0), (0, 1), (0, 0)]
        )
        figures = {"TP": tp, "FP": fp, "FN": fn, "TN": tn, "accuracy": (tp + tn) / len(test)}
        figures |= {"precision": tp / (tp + fp), "recall": tp / (tp + fn)}
        return (figures | {"f1": 2 * tp / (2 * tp + fp + fn)})[quantity.removeprefix("test_")]

    def error(root):
        return sum(leaf.errors for leaf in root.leaves()) / root.weight

    return {
        "impurity": lambda: node.impurity,
        "sd": lambda: node.impurity,
        "mean": lambda: node.prediction,
        "rss": lambda: node.impurity * node.weight,
        "leaf_weight": lambda: node.weight,
        "leaf_errors": lambda: node.errors,
        "missing_row_weight": lambda: float(node.members.fractions[5]),
        "probability_Play": lambda: trace.predict_proba(check["instance"])[0, 0],
        "train_accuracy": lambda: 1 - error(trace.root),
        "train_error": lambda: error(trace.root),
        "train_error_forced_root": lambda: error(case.fit(force="X").root),
        "alpha_mse_units": lambda: next(
            step.alpha for step in trace.pruning.steps if step.leaves == check["leaves_after"]
        ),
    }[quantity]()


@pytest.mark.parametrize("name", [*CASES, "zhou_watermelon_rep"])
def test_figures(shared, name):
    case = Case(shared / "cases" / name)
    elsewhere = ("log2_term", "p_log_p", "validation_accuracy")  # on the sheet, and above
    checks = [check for check in case.expected["checks"] if check["quantity"] not in elsewhere]
    assert checks
    for check in checks:
        assert figure(case, check) == pytest.approx(check["exact"], abs=1e-9), check
