"""The question that grows a tree, and what all that do so share."""

from collections.abc import Iterator
from typing import Any

from dtviz.exam.exercise import belonging
from dtviz.exam.questions import TreeKeys
from dtviz.exam.tasks.pruning import pruning_handout
from dtviz.exam.tasks.task import K, Task, criterion
from dtviz.explain.blocks import Block, Text
from dtviz.explain.context import Context
from dtviz.explain.conventions import rules_of_growth
from dtviz.explain.exam import trees as working
from dtviz.explain.exam.answers import Answer
from dtviz.explain.exam.marking import Marker
from dtviz.explain.exam.pruning import pruning_answers, pruning_request
from dtviz.explain.node import contested as contests
from dtviz.explain.recap import algorithm_name
from dtviz.explain.scored import Scored
from dtviz.settings import Settings
from dtviz.trace.trace import Trace


class Growing(Task[K]):
    SPACE = 16
    GROWS = True

    def conventions(self, c: Context) -> list[Text]:
        return rules_of_growth(c)

    @property
    def grown(self) -> list[Trace]:
        """The trees that a student has to build."""
        return [self.trace]

    def scored(self) -> Iterator[Scored]:
        for trace in self.grown:
            for node in map(trace.node, contests(trace.grown)):
                yield from (Scored(node, test) for test in node.candidates())


def depth_of(keys: TreeKeys) -> dict[str, Any]:
    return {} if keys.levels is None else {"max_depth": keys.levels}


def inner_tests(m: Marker) -> Iterator[Answer]:
    inner = [node for node in m.c.trace.nodes if not node.is_leaf]
    return m.tests(inner)


class Tree(Growing[TreeKeys]):
    @property
    def lineage(self) -> dict[str, Any]:
        return belonging(self.question.settings, Settings) | depth_of(self.keys)

    @property
    def leaves_a_tree(self) -> bool:
        return not self.material.given

    def ask(self, c: Context) -> Text:
        facts = {"algorithm": algorithm_name(c), "criterion": criterion(c)}
        asked = c.text("exam.ask.tree", count=self.keys.levels or 0, **facts)
        if not c.trace.pruning:
            return asked
        return (asked, " ", pruning_request(c, c.text("exam.tree.result")))

    def handout(self, c: Context) -> Iterator[Block]:
        return pruning_handout(self, c)

    def work(self, c: Context) -> Iterator[Block]:
        return working.growth_working(c)

    def mark(self, m: Marker) -> Iterator[Answer]:
        trace, root = m.c.trace, m.c.trace.node(0)
        yield m.impurity(root)
        if root.chosen:
            yield m.score(root, root.chosen, m.label("root_test"))
        yield from inner_tests(m)
        if trace.pruning:
            yield from pruning_answers(m)
        else:
            yield m.count(m.label("leaves"), trace.summary.leaves)
            yield m.count(m.label("depth"), trace.summary.depth)
