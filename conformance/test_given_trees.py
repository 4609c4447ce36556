"""Every published exercise that starts from a given tree: its tree, and each of its figures."""

import json

import pytest

import dtviz
from conformance.test_cases import assert_same_tree
from dtviz.exam.opening import open_exercise


def notation(node, *, counts, depth=0):
    for branch in node["branches"]:
        child, line = branch["child"], f"{'  ' * depth}{node['attribute']} = {branch['value']}"
        if "leaf" in child:
            held = ", ".join(f"{n} {name}" for name, n in child["counts"].items())
            yield f"{line} -> {child['leaf']}" + f" ({held})" * counts
        else:
            yield line
            yield from notation(child, counts=counts, depth=depth + 1)


@pytest.fixture(params=["rows", "counts"])
def case(request, shared, tmp_path):
    """Solve one question about a case's tree: with its table, and then with only its counts."""
    rows = request.param == "rows"

    def solve(name, kind, **own):
        folder = shared / "cases" / name
        expected = json.loads((folder / "expected.json").read_text("utf-8"))
        root = expected["tree"]["root"]
        top = {"format": 1, "tree": "\n".join(notation(root, counts=not rows))}
        top |= {"data": str(folder / "data.csv")} if rows else {}
        if (folder / "validation.csv").exists():
            top["validation"] = str(folder / "validation.csv")
        settings = {"target": expected["target"], "lang": "en", "decimals": 10}
        settings |= {"counts": expected["weight"]} if expected["weight"] else {}
        tables = {"": top, "[settings]": settings, "[[question]]": {"kind": kind, **own}}
        lines = [
            line
            for head, keys in tables.items()
            for line in (head, *(f"{key} = {json.dumps(value)}" for key, value in keys.items()))
        ]
        (path := tmp_path / "case.toml").write_text("\n".join(lines), "utf-8")
        assert_same_tree(dtviz.fit(path).root, root)
        solved = open_exercise(path)
        assert solved.solution().blocks
        return expected, solved.traces[0], [*solved.answers[0].answers]

    return solve


def exact(check):
    return pytest.approx(check["exact"], abs=1e-9)


def test_tan(case):
    expected, _, answers = case("tan_given_tree", "errors")
    assert [answer.value for answer in answers] == [exact(check) for check in expected["checks"]]


def test_mlwiki(case):
    name, method = "mlwiki_ccp_given_tree", "cost-complexity"
    expected, trace, _ = case(name, "prune", prune=method, tied_links="singly")
    for check in expected["checks"]:
        node, k = trace.node(0), check["iteration"]
        for _, _, value in check["node"]:
            (node,) = (child for child in node.children if child.condition.values == (value,))
        if check["quantity"] == "g":
            links = trace.pruning.links(trace.grown, k - 1)
            assert next(link.g for link in links if link.node == node.id) == exact(check)
        else:
            step = trace.pruning.steps[k]
            assert (step.alpha, step.cut) == (exact(check), (node.id,))
    together = case(name, "prune", prune=method)[1].pruning.steps
    assert [step.alpha for step in together] == pytest.approx([0, 1 / 8, 1 / 4])


@pytest.mark.parametrize(
    ("name", "bound"), [("witten_pessimistic", "normal"), ("quinlan_pessimistic", "binomial")]
)
def test_pessimistic(case, name, bound):
    expected = case(name, "rules")[0]
    for check in expected["checks"]:
        corrected = check["quantity"].endswith("continuity_correction")
        own = {"bound": "corrected" if corrected else bound} | {
            k: check[k] for k in check.keys() & "z"
        }
        [visit] = case(name, "prune", prune="pessimistic", **own)[1].pruning.visits
        subtree = sum(leaf.expected for leaf in visit.subtree)
        rates = {(e.errors, e.weight): e.expected / e.weight for e in (visit.leaf, *visit.subtree)}
        sums = {
            "subtree_error": subtree / visit.leaf.weight,
            "subtree_errors": subtree,
            "leaf_errors": visit.leaf.expected,
        }
        figure = rates[check["E"], check["N"]] if "E" in check else sums[check["quantity"]]
        assert (figure, visit.outcome) == (exact(check), expected["decision"]["exact"]), check


def test_zhou(case):
    """Its gains are those of a grown tree: see test_cases.py."""
    name, own = "zhou_watermelon_rep", {"prune": "reduced-error", "class_tie": "first"}
    expected, trace, _ = case(name, "prune", prune_tie="keep", **own)
    _, stump, _ = case(name, "prune", prune_tie="prune", **own)
    assert_same_tree(trace.root, expected["tree_pruned"]["root"])
    assert_same_tree(stump.root, expected["tree_pruned_if_ties_prune"]["root"])

    errors, if_pruned = trace.pruning.errors, {}
    for trial in trace.pruning.trials:
        node = trace.node(trial.node)
        if_pruned[node.depth, node.split.attribute.name] = (
            errors + trial.leaf_errors - trial.subtree_errors
        )
        errors += (trial.leaf_errors - trial.subtree_errors) * trial.pruned
    steps = [
        trace.pruning.errors,
        *(if_pruned[node] for node in ((3, "texture"), (2, "color"), (1, "color"))),
        stump.pruning.trials[-1].subtree_errors,
        if_pruned[0, "navel"],
    ]
    checks = [check for check in expected["checks"] if check["quantity"] == "validation_accuracy"]
    assert [1 - wrong / trace.pruning.weight for wrong in steps] == list(map(exact, checks))
