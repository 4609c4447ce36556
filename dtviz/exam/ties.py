"""What a student may rightly answer who breaks a tie between tests another way."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from dtviz.errors import DtvizError
from dtviz.explain.exam.answers import Answer, Choice, Numeric
from dtviz.explain.exam.marking import tied_tests
from dtviz.scoring.splits import Shape
from dtviz.trace.split import Split
from dtviz.trace.trace import Trace

MOST_TREES = 24


def tied_trees(trace: Trace, fit: Callable[[tuple[str, ...]], Trace]) -> list[Trace]:
    """Other trees that ties allow, those with fewer changes first. `fit` takes `force`."""
    if trace.grown.drawn or not trace.sample.table.exam_sized:
        return []
    # A changed test renumbers only later nodes, so the next change is looked for among those.
    found = [(trace, -1)]
    for tree, last in found:
        for node, order in _orders(tree, last):
            if len(found) > MOST_TREES:
                break
            with suppress(DtvizError):  # The teacher's own forced nodes may be gone.
                found.append((fit((*tree.settings.force, order)), node))
    return [tree for tree, _ in found[1:]]


def _orders(trace: Trace, last: int) -> Iterator[tuple[int, str]]:
    for node in trace.nodes[last + 1 :]:
        for test in [] if node.is_leaf else tied_tests(node):
            yield node.id, f"{node.id}:{_order(test.split, trace.settings.operator)}"


def _order(split: Split, operator: str) -> str:
    name = split.attribute.name
    if split.shape in (Shape.MULTIWAY, Shape.PRESENCE):
        return name
    values = split.conditions[0].values
    return f"{name}={','.join(values)}" if values else f"{name}{operator}{split.threshold!r}"


def widened(answer: Answer, rivals: Sequence[Answer]) -> Answer:
    """The answer, accepting also whatever the rivals with its label accept."""
    same = [rival for rival in (answer, *rivals) if rival.label == answer.label]
    if isinstance(answer, Choice):
        accepted = (name for rival in same if isinstance(rival, Choice) for name in rival.accepted)
        return replace(answer, accepted=tuple(dict.fromkeys(accepted)))
    numbers = [rival for rival in same if isinstance(rival, Numeric)]
    values = {value for rival in numbers for value in (rival.value, *rival.alternatives)}
    decimals = max(rival.decimals for rival in numbers)
    return replace(answer, decimals=decimals, alternatives=tuple(sorted(values - {answer.value})))
