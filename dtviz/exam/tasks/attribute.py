"""Questions about the tests that one attribute offers: its thresholds, or its subsets."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import isclose
from typing import Any

from dtviz.errors import suggest
from dtviz.exam.questions import AttributeKeys
from dtviz.exam.tasks.root import AtRoot, best_of, figure_name
from dtviz.explain.blocks import Block, Text
from dtviz.explain.context import Context
from dtviz.explain.exam import root as working
from dtviz.explain.exam.answers import Answer, Choice
from dtviz.explain.exam.marking import Marker
from dtviz.scoring.splits import Shape
from dtviz.table.model import Kind
from dtviz.trace.candidate import Candidate
from dtviz.trace.trace import Trace
from dtviz.wording.conditions import split_text

_MOST_MARKED = 10
_MOST_VALUES = 7


class OnAttribute(AtRoot[AttributeKeys]):
    SPACE = 9

    @property
    def name(self) -> str:
        return self.names[0]

    def request(self, c: Context, key: str) -> Text:
        if not c.by_gain_first:
            return c.text(f"exam.ask.{key}", name=self.name, figure=figure_name(c))
        asked = c.text(
            f"exam.ask.{key}", name=self.name, figure=c.text("measures.criterion.entropy")
        )
        return (asked, " ", c.text(f"exam.ask.{key}_ratio"))

    @property
    def two_way(self) -> list[Candidate]:
        tests = self.root.candidates(self.name)
        return [t for t in tests if t.split.shape is not Shape.MULTIWAY and t.admissible]

    @property
    def leaders(self) -> list[Candidate]:
        """Its best test with two branches, and then those that tie with it."""
        tests = self.two_way
        best = next((test for test in tests if test.leading), None)
        if best is None:
            raise (self.question.place / "attribute").error(f'"{self.name}" offers no test.')
        figure = "score" if self.trace.settings.plain_ratio else "gain"
        top = getattr(best, figure)
        equals = (
            t for t in tests if isclose(getattr(t, figure), top, rel_tol=1e-11, abs_tol=1e-14)
        )
        return [best, *(test for test in equals if test.split != best.split)]


class Thresholds(OnAttribute):
    @property
    def names(self) -> list[str]:
        numeric = [a.name for a in self.trace.schema.attributes if a.kind is Kind.NUMERIC]
        named = (
            [self.attribute(self.keys.attribute, "attribute")] if self.keys.attribute else numeric
        )
        if len(named) != 1 or named[0] not in numeric:
            hint = suggest("", numeric) if numeric else "This table has none."
            raise (self.question.place / "attribute").error(f"Name a numeric attribute. {hint}")
        return named

    def ask(self, c: Context) -> Text:
        return self.request(c, "thresholds")

    def conventions(self, c: Context) -> list[Text]:
        on_categories = c.text(f"conventions.splits.{c.settings.splits}")
        return [rule for rule in super().conventions(c) if rule != on_categories]

    def work(self, c: Context) -> Iterator[Block]:
        yield from working.attribute_working(c, self.root, self.name)
        yield working.best_two_way(c, self.root, self.leaders)

    def mark(self, m: Marker) -> Iterator[Answer]:
        best, tests = self.leaders[0], self.two_way
        if best.threshold is not None:
            cuts = [test for test in self.leaders if test.threshold is not None]
            yield m.threshold(m.label("threshold", name=self.name), cuts)
        figure, subject = "gain" * m.c.by_gain_first, m.label("best_threshold")
        yield m.score(self.root, best, subject, figure)
        if m.c.by_gain_first:
            yield m.score(self.root, best, subject)
        for test in tests if len(tests) <= _MOST_MARKED else ():
            if test.split != best.split:
                name = split_text(m.c.language, test.split)
                yield replace(m.score(self.root, test, name, figure), revealing=True)


class Subsets(OnAttribute):
    """A branch per value against two branches."""

    def fit(self, changes: Mapping[str, Any]) -> Trace:
        return super().fit({"splits": "both", **changes})

    @property
    def names(self) -> list[str]:
        name = self.attribute(self.keys.attribute or "", "attribute")
        own = next(item for item in self.trace.schema.attributes if item.name == name)
        if not 3 <= len(own.values) <= _MOST_VALUES or not best_of(self.root, name):
            raise (self.question.place / "attribute").error(
                f"Name an attribute with 3 to {_MOST_VALUES} categories, or leave the key out."
            )
        return [name]

    @property
    def multiway(self) -> list[Candidate]:
        """Empty if the limits on size rule it out."""
        tests = (t for t in self.root.bests() if t.attribute == self.name and t.admissible)
        return [test for test in tests if test.split.shape is Shape.MULTIWAY]

    def ask(self, c: Context) -> Text:
        return self.request(c, "subsets")

    def work(self, c: Context) -> Iterator[Block]:
        yield from working.attribute_working(c, self.root, self.name)
        yield working.best_two_way(c, self.root, self.leaders, *self.multiway)

    def mark(self, m: Marker) -> Iterator[Answer]:
        for test in self.multiway:
            yield m.score(self.root, test, m.label("multiway"))
        options, accepted = (
            tuple(split_text(m.c.language, test.split) for test in tests)
            for tests in (self.two_way, self.leaders)
        )
        yield Choice(m.label("subset"), options, accepted)
        yield m.score(self.root, self.leaders[0], m.label("best_binary"))
