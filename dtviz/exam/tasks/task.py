"""What every kind of question has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, ClassVar, Generic, TypeVar, cast

from dtviz.exam.exercise import PaperOptions, belonging
from dtviz.exam.material import UNPRUNED, Material
from dtviz.exam.questions import Keys, Question
from dtviz.exam.ties import tied_trees, widened
from dtviz.explain.blocks import Block, Text
from dtviz.explain.context import Context
from dtviz.explain.conventions import rules_of_growth
from dtviz.explain.exam.answers import Answer
from dtviz.explain.exam.marking import Marker
from dtviz.explain.exam.tables import held_out_blocks, logarithms_for
from dtviz.explain.measures import MEASURES
from dtviz.explain.options import SheetOptions, WorkingOptions
from dtviz.explain.recap import algorithm_name
from dtviz.explain.scored import Scored
from dtviz.settings import Settings
from dtviz.table.model import Table
from dtviz.table.spelling import find_name
from dtviz.trace.trace import Trace
from dtviz.wording.options import Style

K = TypeVar("K", bound=Keys)

_OF_GROWTH = list(takewhile("prune".__ne__, (spec.name for spec in Settings.specs())))


@dataclass(frozen=True, eq=False)
class Task(ABC, Generic[K]):
    """A question bound to its tables.

    `ask`, `conventions` and `handout` go to the students: they must not depend on the answers.
    """

    material: Material
    question: Question
    before: "Task[Any] | None"
    """The last question before this one that leaves a tree for the following ones."""

    SPACE: ClassVar[float] = 5
    """Centimetres for the answer."""
    GROWS: ClassVar[bool] = False
    """Whether it is about the table, even where the exercise gives a tree."""

    @abstractmethod
    def ask(self, c: Context) -> Text: ...

    def conventions(self, c: Context) -> list[Text]:
        """By default those of a tree that the question needs, and that no one has yet grown."""
        fresh = (self.regrown or not self.before) and not self.trace.grown.drawn
        return rules_of_growth(c) if fresh else []

    def handout(self, c: Context) -> Iterable[Block]:
        """Rows and formulas that come with the question, whoever words it."""
        return ()

    @abstractmethod
    def work(self, c: Context) -> Iterable[Block]: ...

    @abstractmethod
    def mark(self, m: Marker) -> Iterable[Answer]:
        """The answers for the marker's tree, which may be one that a tie allows."""

    def scored(self) -> Iterator[Scored]:
        """Every test that a student has to score."""
        return iter(())

    def title(self, c: Context) -> Text:
        kind = self.question.kind
        return c.text(
            f"exam.kind.{'predict' if kind == 'classify' and c.settings.regression else kind}"
        )

    def logarithms(self) -> set[int]:
        return logarithms_for(self.scored())

    @property
    def leaves_a_tree(self) -> bool:
        return False

    # Its tree

    @property
    def keys(self) -> K:
        return cast(K, self.question.keys)

    @property
    def lineage(self) -> dict[str, Any]:
        """Its own settings of the tree, over those of the tree that it starts from."""
        own = belonging(self.question.settings, Settings)
        return self.before.lineage | own if self.before else own

    @property
    def pruned_later(self) -> bool:
        """Whether pruning is the matter of a question yet to come."""
        kinds = [question.kind for question in self.material.exercise.questions]
        done = self.before is not None and self.before.question.kind == "prune"
        return "prune" in kinds[self.question.number :] and not done

    def fit(self, changes: Mapping[str, Any]) -> Trace:
        own = self.lineage | (UNPRUNED if self.pruned_later else {})
        trace = self.material.trace(own | dict(changes), grow=self.GROWS)
        if trace.settings.prune == "reduced-error":
            self.held_out("validation")  # Rows set aside at random are no matter for an exam.
        return trace

    @cached_property
    def trace(self) -> Trace:
        return self.fit({})

    # Its words and figures

    def chosen(self, *groups: Any) -> dict[str, Any]:
        return belonging({**self.material.exercise.settings, **self.question.settings}, *groups)

    def context(self, trace: Trace | None = None, shown: set[str] | None = None) -> Context:
        """The exercise's symbols are those of its own impurity."""
        options = SheetOptions(**self.chosen(WorkingOptions))
        trace, shown = trace or self.trace, set() if shown is None else shown
        c = Context(Style(**self.chosen(Style)), trace, options, shown)
        usual = MEASURES[self.material.settings().criterion]
        foreign = c.measure is not usual and "symbols" not in self.question.settings
        return (c.about(trace) if foreign else c).in_target_units()

    def marker(self, trace: Trace | None = None) -> Marker:
        return Marker(self.context(trace), PaperOptions(**self.chosen(PaperOptions)).tolerance)

    @cached_property
    def rivals(self) -> list[Trace]:
        """The other trees that ties allow."""
        return tied_trees(self.trace, lambda force: self.fit({"force": force}))

    def answers(self) -> list[Answer]:
        others = [answer for tree in self.rivals for answer in self.mark(self.marker(tree))]
        return [widened(answer, others) for answer in self.mark(self.marker())]

    @property
    def regrown(self) -> bool:
        """Whether its own settings grow another tree than the one that it starts from."""
        return any(name in self.question.settings for name in _OF_GROWTH)

    def subject(self, c: Context) -> Text:
        """ "the tree obtained in question 2"."""
        if self.before:
            key = "changed" if self.regrown else "earlier"
            return c.text(f"exam.tree.{key}", number=self.before.question.number)
        if self.trace.grown.drawn:
            return c.text("exam.tree.given")
        return c.text("exam.tree.grown", algorithm=algorithm_name(c), criterion=criterion(c))

    def attribute(self, name: str, key: str) -> str:
        """The name as the table spells it."""
        with (self.question.place / key).blamed():
            return find_name(name, [a.name for a in self.trace.schema.attributes], "attribute")

    def held_out(self, key: str) -> Table:
        table: Table | None = getattr(self.material, key)
        if table is None:
            raise self.question.place.error(f'This needs the key "{key}", above the first [table].')
        return table

    def hand_out(self, c: Context, key: str) -> Iterator[Block]:
        return held_out_blocks(c, key, self.held_out(key))


def criterion(c: Context) -> Text:
    return c.text(f"measures.criterion.{c.settings.criterion}")
