"""Each node in words, as its card and its details show it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from dtviz.explain.context import Context
from dtviz.explain.ranking import ranked
from dtviz.figures import facts
from dtviz.figures.figure import Figure
from dtviz.formula.equation import decimals_to_tell
from dtviz.trace.candidate import Candidate
from dtviz.trace.condition import Condition, merged
from dtviz.trace.node import Node
from dtviz.trace.reasons import Verdict
from dtviz.wording.conditions import branch_text, condition_text, split_text

MOST_CANDIDATES = 6
_LONGEST_LABEL = 80


def shown_nodes(root: Node, most: int) -> list[Node]:
    """At most so many, level by level. A node has all its children there, or none."""
    nodes = [root]
    for node in nodes:  # grows as it goes
        if len(nodes) + node.tree.arity[node.index] > most:
            break
        nodes += node.children
    return nodes


def is_cut_off(node: Node, shown: Sequence[Node]) -> bool:
    return not node.is_leaf and bool(node.tree.first[node.index] >= len(shown))


def brief(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def stop_text(c: Context, node: Node) -> str:
    own = node.stop.key in c.language.entry("interactive.stop")
    topic = "interactive.stop" if own else "stopping.brief"
    return c.language.text(f"{topic}.{node.stop.key}")


def node_records(c: Context, nodes: Sequence[Node]) -> list[dict[str, Any]]:
    """Parents come first. A test without `children` is cut off."""
    figure, paths, records = Figure(**c.look), dict[int, tuple[Condition, ...]](), []
    for node in nodes:
        record = {"id": node.id, **_contents(figure, node), **_contest(c, node)}
        if node.parent and (condition := node.condition):
            path = paths[node.id] = merged((*paths.get(node.parent.id, ()), condition))
            # All that the path says of one attribute. A rule is the last of these for each.
            narrowed = next(item for item in path if item.attribute is condition.attribute)
            record["label"] = brief(branch_text(c.language, condition))
            record["condition"] = condition_text(c.language, narrowed)
        if node.split:
            record["test"] = node.split.attribute.name
            record["children"] = [] if is_cut_off(node, nodes) else [n.id for n in node.children]
        else:
            record["stop"] = stop_text(c, node)
        records.append(record)
    return records


def _contents(figure: Figure, node: Node) -> dict[str, Any]:
    """`estimate` has the classes that occur, or under index 0 the mean."""
    tree = node.tree
    estimate, totals = tree.estimate[node.index], tree.totals.value[node.index]
    present = np.flatnonzero(estimate).tolist()
    statistics = facts.statistics(figure, node, leaf=False, errors=False) if node.weight else []
    record: dict[str, Any] = {
        "answer": facts.answer_text(figure, node),
        "estimate": [[k, float(estimate[k])] for k in present],
        "facts": statistics,
    }
    if not tree.settings.regression:
        record["class"] = int(tree.predicted[node.index])
        record["counts"] = [facts.weight_text(figure, float(totals[k])) for k in present]
    return record


def _contest(c: Context, node: Node) -> dict[str, Any]:
    tests = ranked(node)
    if not tests:
        return {}
    listed = list(_candidates(c, node, tests[:MOST_CANDIDATES]))
    return {"candidates": listed, "unlisted": len(tests) - len(listed)}


def _candidates(c: Context, node: Node, tests: Sequence[Candidate]) -> Iterator[list[Any]]:
    """Each as its name, its score, the length of its bar in hundredths, and its verdict."""
    noise = facts.tolerance(node)
    scores = [test.score if abs(test.score) > noise else 0.0 for test in tests]
    rivals = [Fraction(score) for score in scores if abs(score - scores[0]) > noise]
    decimals = decimals_to_tell(Fraction(scores[0]), rivals, facts.showing(scores[0], c.decimals))
    longest = max([0.0, *(s for s, test in zip(scores, tests, strict=True) if test.admissible)])
    for test, score in zip(tests, scores, strict=True):
        verdict = "" if test.verdict is Verdict.LOWER else test.verdict.key
        if test.chosen:
            verdict = "forced" if node.forced else "chosen"
        yield [
            brief(split_text(c.language, test.split)),
            c.language.number(score, decimals) if test.admissible else "–",
            round(100 * max(score, 0) / longest) if longest and test.admissible else 0,
            verdict,
        ]
