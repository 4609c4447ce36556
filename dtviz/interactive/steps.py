"""The construction and the pruning as a list of steps.

A step has a `kind`, a `title`, a `text` and its `current` nodes. It may have the `anchor` of the
sheet's section that works it, the `rows` to light in a `table`, nodes to `cut`, and a node that
is `raised` into the place of the current one.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from dtviz.analysis.reaching import rows_reaching
from dtviz.explain.context import Context
from dtviz.explain.node import contested
from dtviz.figures import facts
from dtviz.figures.figure import Figure
from dtviz.interactive.nodes import brief, is_cut_off, stop_text
from dtviz.trace.node import Node
from dtviz.trace.pruning import CostComplexity, Pessimistic, ReducedError, Trial
from dtviz.wording.conditions import condition_text, split_text

Step = dict[str, Any]


def steps(c: Context, nodes: Sequence[Node], anchors: Collection[str]) -> list[Step]:
    """Those that concern `nodes`, the first of the tree as grown."""
    trace, shown = c.trace, range(len(nodes))
    listed = [_step(c, "start", [0]), *_growth(c, nodes)]
    if trace.pruning or trace.collapsed:
        leaves = int((trace.grown.arity == 0).sum())
        listed.append(_step(c, "grown", [], count=leaves) | {"anchor": "pruning"})
        listed += (_trial(c, "collapse", trial) for trial in trace.collapsed if trial.node in shown)
    if trace.pruning:
        listed += _PRUNING[type(trace.pruning)](c, trace.pruning, shown)
    last = "alpha" if isinstance(trace.pruning, CostComplexity) else "rules"
    listed.append(_step(c, "end", [], count=trace.summary.leaves) | {"anchor": last})
    return [{k: v for k, v in step.items() if k != "anchor" or v in anchors} for step in listed]


def _step(c: Context, key: str, current: Sequence[int], **told: str | int) -> Step:
    """`key` is the kind, followed by the outcome if it has several."""
    kind, language = key.partition(".")[0], c.language
    step: Step = {
        "kind": kind,
        "title": language.text(f"interactive.title.{kind}", **told),
        "text": language.text(f"interactive.text.{key}", **told),
        "current": list(current),
    }
    if len(current) == 1 and c.trace.sample.table.exam_sized:
        step |= {"table": "exercise", "rows": _rows(c, c.trace.node(current[0]))}
    return step


def _rows(c: Context, node: Node) -> dict[int, str]:
    """By position, each with its share if it is there only in part."""
    figure, parts = Figure(style=c.style), node.members.fractions
    return {
        row: facts.weight_text(figure, float(parts[row])) if row in parts else ""
        for row in node.rows.tolist()
    }


def _number(c: Context, value: float) -> str:
    value = value if abs(value) > 1e-12 * c.trace.node(0).impurity else 0.0
    return c.language.number(value, facts.showing(value, c.decimals), trim=True)


def _growth(c: Context, nodes: Sequence[Node]) -> Iterator[Step]:
    language = c.language
    for number in contested(c.trace.grown):
        if number >= len(nodes) or is_cut_off(node := nodes[number], nodes):
            return
        place = language.text("node.root")
        if node.condition:
            place = brief(condition_text(language, node.condition))
        if node.split:
            key = "grow.forced" if node.forced else "grow.split"
            told = {"test": brief(split_text(language, node.split))}
        else:
            key, told = "grow.leaf", {"reason": stop_text(c, node)}
        yield _step(c, key, [number], id=number, place=place, **told) | {"anchor": f"node-{number}"}


def _trial(c: Context, key: str, trial: Trial) -> Step:
    errors = {"leaf": _number(c, trial.leaf_errors), "subtree": _number(c, trial.subtree_errors)}
    outcome = _outcome(c, "prune" if trial.pruned else "keep", tied=trial.tied)
    step = _step(c, key, [trial.node], id=trial.node, outcome=outcome, **errors)
    return step | {"cut": [trial.node] * trial.pruned}


def _outcome(c: Context, outcome: str, *, tied: bool = False) -> str:
    return c.language.text(f"pruning.outcome.{outcome}{'_tied' * tied}")


def _reduced_error(c: Context, record: ReducedError, shown: range) -> Iterator[Step]:
    validation, key = c.trace.validation, "trial.number" if c.settings.regression else "trial.class"
    assert validation is not None
    reaching = rows_reaching(c.trace.grown, validation) if validation.exam_sized else None
    for trial in (trial for trial in record.trials if trial.node in shown):
        rows = None if reaching is None else dict.fromkeys(reaching.get(trial.node, ()), "")
        yield _trial(c, key, trial) | {"anchor": "pruning", "table": "pruning", "rows": rows}


def _pessimistic(c: Context, record: Pessimistic, shown: range) -> Iterator[Step]:
    for number, visit in enumerate(record.visits, 1):
        if (node := visit.leaf.node) not in shown:
            continue
        options = {"leaf": (visit.leaf,), "subtree": visit.subtree, "raised": visit.raised}
        sums = {name: _number(c, sum(e.expected for e in own)) for name, own in options.items()}
        key, outcome = "visit.three" if visit.raised else "visit.two", _outcome(c, visit.outcome)
        step = _step(c, key, [node], id=node, largest=visit.largest or 0, outcome=outcome, **sums)
        step |= {"anchor": f"visit-{number}", "cut": [node] * (visit.outcome == "prune")}
        yield step | {"raised": visit.largest} if visit.outcome == "raise" else step


def _cost_complexity(c: Context, record: CostComplexity, shown: range) -> Iterator[Step]:
    for number, tree in enumerate(record.steps):
        if cut := [node for node in tree.cut if node in shown]:
            told: dict[str, str | int] = {
                "number": number,
                "count": len(cut),
                "nodes": brief(c.language.series(list(map(str, cut)))),
                "alpha": facts.equals(
                    Figure(style=c.style), tree.alpha, facts.showing(tree.alpha, c.decimals)
                ),
                "leaves": c.language.text("pruning.leaves", count=tree.leaves),
            }
            yield _step(c, "link", cut, **told) | {"anchor": f"cut-{number}", "cut": cut}


_PRUNING: dict[type, Callable[[Context, Any, range], Iterator[Step]]] = {
    CostComplexity: _cost_complexity,
    ReducedError: _reduced_error,
    Pessimistic: _pessimistic,
}
