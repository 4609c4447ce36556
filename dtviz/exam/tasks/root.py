"""Questions about the whole table: its impurity, the scores of its attributes, the root."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from dtviz.analysis.alternatives import NOTHING_STOPS_THE_ROOT
from dtviz.engine.fit import fit_table
from dtviz.errors import DtvizError
from dtviz.exam.exercise import belonging
from dtviz.exam.questions import Keys, RatioKeys, ScoresKeys
from dtviz.exam.tasks.task import K, Task, criterion
from dtviz.explain.blocks import Block, Text
from dtviz.explain.context import Context
from dtviz.explain.conventions import rules_of_choice, rules_of_scoring
from dtviz.explain.exam import root as working
from dtviz.explain.exam.answers import Answer
from dtviz.explain.exam.marking import Marker
from dtviz.explain.exam.tables import logarithms_at
from dtviz.explain.score import shows_gain, shows_weighted
from dtviz.explain.scored import Scored
from dtviz.settings import Settings
from dtviz.table.model import Attribute, Kind, Table
from dtviz.trace.candidate import Candidate
from dtviz.trace.node import Node
from dtviz.trace.trace import Trace
from dtviz.wording.language import Language
from dtviz.wording.options import Style


class AtRoot(Task[K]):
    GROWS = True

    @property
    def lineage(self) -> dict[str, Any]:
        return belonging(self.question.settings, Settings)

    def fit(self, changes: Mapping[str, Any]) -> Trace:
        return super().fit({**NOTHING_STOPS_THE_ROOT, **changes})

    @property
    def root(self) -> Node:
        return contested(self.trace)

    @property
    def names(self) -> list[str]:
        """The attributes that it is about."""
        return [attribute.name for attribute in self.trace.schema.attributes]

    def conventions(self, c: Context) -> list[Text]:
        return rules_of_scoring(c)

    def scored(self) -> Iterator[Scored]:
        return (Scored(self.root, t) for name in self.names for t in self.root.candidates(name))

    @cached_property
    def rivals(self) -> list[Trace]:
        """A tie at the root is among the answers themselves."""
        return []


def contested(trace: Trace) -> Node:
    if not trace.node(0).best:
        raise DtvizError(
            "No test can split this table: it is pure, or no attribute parts its rows."
        )
    return trace.node(0)


def best_of(root: Node, name: str) -> Candidate | None:
    tests = [test for test in root.bests() if test.attribute == name and test.admissible]
    return max(tests, key=lambda test: test.score, default=None)


def scores(m: Marker, root: Node, names: Sequence[str]) -> Iterator[Answer]:
    """Under Gini, courses ask for the weighted index or for its reduction: the key has both."""
    both = m.c.measure.key == "gini" and shows_gain(m.c) and shows_weighted(m.c)
    for name in names:
        if test := best_of(root, name):
            yield from [m.score(root, test, name, "weighted")] * both
            yield m.score(root, test, name)


def figure_name(c: Context) -> Text:
    return criterion(c) if c.measure.key != "gini" else c.text(f"exam.gini.{c.options.gini_as}")


class Impurity(AtRoot[Keys]):
    SPACE = 3

    def ask(self, c: Context) -> Text:
        return c.text(
            "exam.ask.impurity", impurity=c.term("the_name"), target=c.trace.schema.target.name
        )

    def conventions(self, c: Context) -> list[Text]:
        return []

    def work(self, c: Context) -> Iterator[Block]:
        return working.impurity_working(c, c.trace.node(0))

    def mark(self, m: Marker) -> Iterator[Answer]:
        yield m.impurity(self.trace.node(0))

    def scored(self) -> Iterator[Scored]:
        return iter(())

    def logarithms(self) -> set[int]:
        return logarithms_at(self.trace.node(0))


class Scores(AtRoot[ScoresKeys]):
    SPACE = 9

    @property
    def names(self) -> list[str]:
        named = {self.attribute(name, "attributes") for name in self.keys.attributes}
        if idle := [name for name in sorted(named) if not best_of(self.root, name)]:
            raise (self.question.place / "attributes").error(f'"{idle[0]}" offers no test.')
        return [name for name in super().names if name in named or not named]

    def ask(self, c: Context) -> Text:
        count, names = len(set(self.keys.attributes)), c.series(self.names)
        return c.text("exam.ask.scores", count=count, figure=figure_name(c), names=names)

    def work(self, c: Context) -> Iterator[Block]:
        return working.scores_working(c, self.root, self.names)

    def mark(self, m: Marker) -> Iterator[Answer]:
        return scores(m, self.root, self.names)


class Root(AtRoot[Keys]):
    SPACE = 10

    def ask(self, c: Context) -> Text:
        return c.text("exam.ask.root", criterion=criterion(c))

    def conventions(self, c: Context) -> list[Text]:
        return rules_of_choice(c)

    def work(self, c: Context) -> Iterator[Block]:
        return working.root_working(c, self.root)

    def mark(self, m: Marker) -> Iterator[Answer]:
        yield from scores(m, self.root, self.names)
        yield from m.tests([self.root])


class GainRatio(AtRoot[RatioKeys]):
    SPACE = 11

    def fit(self, changes: Mapping[str, Any]) -> Trace:
        if self.material.schema.regression:
            raise DtvizError("Gain ratio needs a target of classes.")
        trace = super().fit({"criterion": "gain-ratio", **changes})
        if not self.keys.identifier:
            return trace
        language = Language(Style(**self.chosen(Style)).lang)
        table = _with_identifier(trace.sample.table, language.text("sets.row"))
        return fit_table(table, replace(trace.settings, splits="multiway"))

    @property
    def by_gain(self) -> Node:
        return contested(self.fit({"criterion": "entropy"}))

    def ask(self, c: Context) -> Text:
        opening = c.text("exam.ask.identifier", name=self.names[0]), " "
        return (*opening * self.keys.identifier, c.text("exam.ask.gain_ratio"))

    def conventions(self, c: Context) -> list[Text]:
        return rules_of_choice(c)

    def work(self, c: Context) -> Iterator[Block]:
        yield from working.root_working(c, self.root)
        yield working.ratio_verdict(c, self.by_gain, self.root, identifier=self.keys.identifier)

    def mark(self, m: Marker) -> Iterator[Answer]:
        for test in filter(None, (best_of(self.root, name) for name in self.names)):
            yield m.score(self.root, test, test.attribute, "gain")
            yield m.score(self.root, test, test.attribute)
        yield m.attribute(m.label("root_by_gain"), self.by_gain)
        yield m.attribute(m.label("root_by_ratio"), self.root)


def _with_identifier(table: Table, fallback: str) -> Table:
    """With the rows' names as the first attribute."""
    schema, names = table.schema, [table.label(row) for row in range(len(table))]
    if not table.exam_sized or table.counts is not None or len(set(names)) < len(names):
        raise DtvizError("--identifier needs a table of up to 100 rows, each with its own name.")
    column = Attribute(schema.identifier or fallback, Kind.NOMINAL, tuple(names))
    return replace(
        table,
        schema=replace(schema, attributes=(column, *schema.attributes)),
        x=np.vstack([np.arange(len(table)), table.x]),
        unlabelled=None,
    )
