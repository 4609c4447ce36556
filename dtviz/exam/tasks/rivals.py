"""Questions that do it again another way, and compare."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from dtviz.analysis.training import squared_error, training_hits
from dtviz.engine.forcing import read_orders
from dtviz.exam.material import UNPRUNED
from dtviz.exam.questions import CompareKeys, Keys, TreeKeys
from dtviz.exam.tasks.growth import Growing, depth_of, inner_tests
from dtviz.exam.tasks.root import Root, contested
from dtviz.exam.tasks.task import K, Task, criterion
from dtviz.exam.ties import tied_trees, widened
from dtviz.explain.blocks import Block, Section, Text
from dtviz.explain.comparison import OTHER_CRITERION, other_root_section, side_by_side
from dtviz.explain.context import Context
from dtviz.explain.exam import trees as working
from dtviz.explain.exam.answers import Answer
from dtviz.explain.exam.marking import Marker
from dtviz.trace.trace import Trace
from dtviz.wording.conditions import split_text


def _training_error(trace: Trace) -> Fraction | float:
    if trace.schema.regression:
        return squared_error(trace)
    hits, rows = training_hits(trace)
    return Fraction(rows - hits, rows)


def _size_and_fit(m: Marker, trace: Trace, name: str) -> Iterator[Answer]:
    figure = m.label("training_mse" if trace.schema.regression else "training_error")
    yield m.count(
        m.label("figure_of", figure=m.label("leaves"), subject=name), trace.summary.leaves
    )
    yield m.figure(m.label("figure_of", figure=figure, subject=name), _training_error(trace))


class Rival(Growing[K]):
    """A second tree, set against the one that the earlier settings give. Neither is pruned."""

    NAMES: tuple[str, str]
    """Of the two trees, in the catalogue."""

    def fit(self, changes: Mapping[str, Any]) -> Trace:
        return super().fit({**UNPRUNED, **changes})

    @property
    @abstractmethod
    def reverted(self) -> dict[str, Any]:
        """The changes that give the usual tree."""

    @abstractmethod
    def request(self, c: Context) -> Text: ...

    def ask(self, c: Context) -> Text:
        return (self.request(c), " ", c.text("exam.ask.depth", count=c.settings.max_depth or 0))

    @property
    def usual(self) -> Trace:
        return self.fit(self.reverted)

    @property
    def known(self) -> bool:
        """Whether the students have built the usual tree already."""
        earlier = self.before
        while earlier and earlier.question.kind != "tree":
            earlier = earlier.before
        settings = earlier and replace(earlier.trace.settings, **UNPRUNED)
        return settings == self.usual.settings

    @property
    def grown(self) -> list[Trace]:
        return [*[self.usual] * (not self.known), self.trace]

    def names(self, c: Context) -> list[str]:
        return [c.language.text(f"exam.rival.{name}") for name in self.NAMES]

    def work(self, c: Context) -> Iterator[Block]:
        trees = list(zip(self.names(c), (self.usual, self.trace), strict=True))
        for name, trace in trees[self.known :]:
            yield c.say("exam.building", "lead", tree=name)
            yield from working.nodes_working(self.context(trace, c.shown))
        titled = [(name[0].upper() + name[1:], trace) for name, trace in trees]
        verdict = working.rival_verdict(c, trees, [_training_error(tree) for _, tree in trees])
        yield Section(c.text("exam.comparison"), (*side_by_side(c, titled), verdict))

    def mark(self, m: Marker) -> Iterator[Answer]:
        yield from inner_tests(m)
        yield from _size_and_fit(m, m.c.trace, self.names(m.c)[1])

    def answers(self) -> list[Answer]:
        def facts(trace: Trace) -> list[Answer]:
            return list(_size_and_fit(self.marker(trace), trace, self.names(self.context())[0]))

        trees = tied_trees(self.usual, lambda force: self.fit(self.reverted | {"force": force}))
        others = [answer for tree in trees for answer in facts(tree)]
        return [*super().answers(), *(widened(answer, others) for answer in facts(self.usual))]


class Force(Rival[TreeKeys]):
    NAMES = ("greedy", "forced")

    @property
    def lineage(self) -> dict[str, Any]:
        if not self.question.settings.get("force"):
            raise (self.question.place / "force").error('Name the test, as in force = "Wind".')
        return super().lineage | depth_of(self.keys)

    @property
    def reverted(self) -> dict[str, Any]:
        return {"force": ()}

    def request(self, c: Context) -> Text:
        orders = []
        for node, order in read_orders(c.settings, c.trace.schema).items():
            split = c.trace.node(node).split
            assert split
            # Of an attribute named alone, the best test is for the student to find.
            whole = order.threshold is not None or order.subset
            test = split_text(c.language, split) if whole else split.attribute.name
            orders.append(c.text("exam.ask.order", count=node, test=test))
        return c.text("exam.ask.force", orders=c.series(orders), criterion=criterion(c))

    def mark(self, m: Marker) -> Iterator[Answer]:
        yield from m.tests([n for n in m.c.trace.nodes if not n.is_leaf and not n.forced])
        yield from _size_and_fit(m, m.c.trace, self.names(m.c)[1])


class Shapes(Rival[Keys]):
    NAMES = ("multiway", "binary")

    @property
    def lineage(self) -> dict[str, Any]:
        return super().lineage | {"splits": "binary", "force": ()}

    @property
    def reverted(self) -> dict[str, Any]:
        return {"splits": "multiway"}

    def request(self, c: Context) -> Text:
        return c.text("exam.ask.shapes", criterion=criterion(c))


def _criteria(task: Task[Any]) -> tuple[str, str]:
    """The one used so far, and the one to compare with it."""
    usual = task.material.settings(task.before.lineage if task.before else {}).criterion
    other = task.question.settings.get("criterion", OTHER_CRITERION[usual])
    if other == usual:
        raise (task.question.place / "criterion").error(f'Name another one than "{usual}".')
    return usual, other


class OtherTree(Rival[CompareKeys]):
    @property
    def lineage(self) -> dict[str, Any]:
        return super().lineage | {"criterion": _criteria(self)[1]}

    @property
    def reverted(self) -> dict[str, Any]:
        return {"criterion": _criteria(self)[0]}

    def names(self, c: Context) -> list[str]:
        names = (c.language.text(f"measures.criterion.{name}") for name in _criteria(self))
        return [c.language.text("exam.rival.criterion", criterion=name) for name in names]

    def request(self, c: Context) -> Text:
        usual = criterion(self.context(self.usual))
        return c.text("exam.ask.other_tree", criterion=criterion(c), usual=usual)


class OtherRoot(Root):
    @property
    def lineage(self) -> dict[str, Any]:
        earlier = self.before.lineage if self.before else {}
        return earlier | super().lineage | {"criterion": _criteria(self)[1]}

    @property
    def usual(self) -> Context:
        return self.context(contested(self.fit({"criterion": _criteria(self)[0]})).trace)

    def ask(self, c: Context) -> Text:
        return c.text("exam.ask.other_root", criterion=criterion(c), usual=criterion(self.usual))

    def work(self, c: Context) -> Iterator[Block]:
        yield from other_root_section(replace(self.usual, shown=c.shown), c).blocks
