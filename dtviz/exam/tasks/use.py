"""Questions that put a tree to use: new rows, its rules, and its errors."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from math import isclose

from dtviz.errors import DtvizError
from dtviz.exam.instances import drawn_instances, typed_instances
from dtviz.exam.questions import ClassifyKeys, EvaluateKeys, Keys
from dtviz.exam.tasks.task import K, Task
from dtviz.explain.blocks import Block, Text
from dtviz.explain.classify import classify_section, instance_cells, mixed
from dtviz.explain.context import Context
from dtviz.explain.exam import evaluation
from dtviz.explain.exam.answers import Answer, Choice
from dtviz.explain.exam.marking import Marker
from dtviz.explain.exam.pruning import pruning_request
from dtviz.explain.exam.tables import instance_blocks
from dtviz.explain.outcome import final_tree, rule_blocks, unused_attributes
from dtviz.formula.expression import literal
from dtviz.table.model import Table
from dtviz.table.spelling import find_name

_MOST_RULES = 12


class Using(Task[K]):
    @property
    def familiar(self) -> bool:
        """Whether the tree is one that the students have been given or have built."""
        if self.before:
            return not self.regrown
        return self.trace.grown.drawn and not self.trace.pruning

    def subject(self, c: Context) -> Text:
        if self.familiar or self.before or not self.trace.pruning:
            return super().subject(c)
        return c.text("exam.tree.pruned", tree=super().subject(c))

    def conventions(self, c: Context) -> list[Text]:
        if self.familiar:
            return []
        pruning = [pruning_request(c, c.text("exam.tree.result"))] if self.trace.pruning else []
        return [*super().conventions(c), *pruning]

    def reminder(self, c: Context) -> list[Block]:
        return [] if self.familiar else final_tree(c)


class Classify(Using[ClassifyKeys]):
    SPACE = 4

    @cached_property
    def instances(self) -> Table:
        keys, place = self.keys, self.question.place
        if bool(keys.instances) == bool(keys.draw):
            raise (place / "instances").error(
                'Either list the new rows, as in instances = ["Sunny, Cool"], or write draw = 3.'
            )
        if keys.unknown > keys.draw:
            raise (place / "unknown").error("This counts drawn rows, so it cannot exceed draw.")
        with (place / ("draw" if keys.draw else "instances")).blamed():
            if keys.draw:
                return drawn_instances(
                    self.trace.table, keys.draw, keys.unknown, self.question.number
                )
            return typed_instances(keys.instances, self.trace.schema)

    def ask(self, c: Context) -> Text:
        kind = "predict" if c.settings.regression else "classify"
        return c.text(f"exam.ask.{kind}", count=len(self.instances), tree=self.subject(c))

    def conventions(self, c: Context) -> list[Text]:
        gaps = bool((self.instances.x != self.instances.x).any())
        rule = c.text(f"exam.unknown.{c.settings.missing_rule}")
        return [*super().conventions(c), *[rule] * gaps]

    def handout(self, c: Context) -> Iterator[Block]:
        return instance_blocks(c, self.instances)

    def work(self, c: Context) -> Iterator[Block]:
        yield from self.reminder(c)
        rows = [(self.instances, row) for row in range(len(self.instances))]
        every = replace(c, options=replace(c.options, detail="full"))
        yield from classify_section(every, rows).blocks

    def mark(self, m: Marker) -> Iterator[Answer]:
        rounding = m.c.reckoning(calculator=True)
        for row in range(len(self.instances)):
            journey = m.c.trace.follow(self.instances, row)
            cells = instance_cells(m.c, self.instances, row)
            label = m.label("instance", number=row + 1, values=cells)
            if len(journey.ends) == 1:
                yield m.leaf(label, journey.ends[0][0])
            elif isinstance(answer := journey.prediction, str):
                chances = journey.probabilities
                tied = [name for name in chances if isclose(chances[name], chances[answer])]
                yield Choice(label, tuple(chances), tuple(dict.fromkeys([answer, *tied])))
                name = m.label("probability", number=row + 1, name=answer)
                carried = mixed(rounding, journey, list(chances).index(answer)).value
                yield replace(m.figure(name, chances[answer], carried), revealing=True)
            else:
                yield m.figure(label, answer, mixed(rounding, journey, None).value)


class Rules(Using[Keys]):
    def ask(self, c: Context) -> Text:
        return c.text("exam.ask.rules", tree=self.subject(c))

    def work(self, c: Context) -> list[Block]:
        return [*self.reminder(c), *rule_blocks(c), *unused_attributes(c)]

    def mark(self, m: Marker) -> Iterator[Answer]:
        leaves = m.c.trace.root.leaves()
        yield m.count(m.label("rules"), len(leaves))
        for leaf in leaves if 1 < len(leaves) <= _MOST_RULES else ():
            yield replace(m.leaf(m.label("rule", path=m.path(leaf)), leaf), revealing=True)


class Evaluate(Using[EvaluateKeys]):
    SPACE = 8

    @property
    def positive(self) -> list[str]:
        classes, name = self.trace.schema.classes, self.keys.positive
        with (self.question.place / "positive").blamed():
            if name is not None and not classes:
                raise DtvizError("A numeric target has no classes.")
            return list(classes) if name is None else [find_name(name, classes, "class")]

    def ask(self, c: Context) -> Text:
        positive = self.positive
        if c.settings.regression:
            return c.text("exam.ask.evaluate_numbers", tree=self.subject(c))
        name = c.class_name(positive[0])
        return c.text("exam.ask.evaluate", count=len(positive), name=name, tree=self.subject(c))

    def handout(self, c: Context) -> Iterator[Block]:
        return self.hand_out(c, "test")

    def work(self, c: Context) -> Iterator[Block]:
        yield from self.reminder(c)
        yield from evaluation.trial_working(c, self.held_out("test"), self.positive)

    def mark(self, m: Marker) -> Iterator[Answer]:
        return evaluation.trial_answers(m, self.held_out("test"), self.positive)


class Errors(Using[Keys]):
    SPACE = 6

    def ask(self, c: Context) -> Text:
        if c.settings.regression:
            raise DtvizError('These errors need a target of classes: use kind = "evaluate".')
        key = "errors" if self.material.validation is None else "errors_with_validation"
        return c.text(f"exam.ask.{key}", tree=self.subject(c), penalty=literal(c.settings.penalty))

    def handout(self, c: Context) -> Iterator[Block]:
        if self.material.validation is not None:
            yield from self.hand_out(c, "validation")

    def work(self, c: Context) -> Iterator[Block]:
        yield from self.reminder(c)
        yield from evaluation.errors_working(c, self.material.validation)

    def mark(self, m: Marker) -> Iterator[Answer]:
        for key, rate in evaluation.error_rates(m.c, self.material.validation).items():
            yield m.figure(m.label(key), rate.value)
