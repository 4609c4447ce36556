"""The three documents of an exercise: the students' text, the solution and the marking key."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from dtviz.exam.exercise import Exercise, PaperOptions
from dtviz.exam.material import Material
from dtviz.exam.tasks.task import Task
from dtviz.explain.blocks import (
    AnswerSpace,
    Beside,
    Block,
    Document,
    ExamHeading,
    Paragraph,
    Section,
    Text,
)
from dtviz.explain.context import Context
from dtviz.explain.conventions import notation, rounding
from dtviz.explain.exam import tables
from dtviz.explain.exam.answers import Answer
from dtviz.explain.exam.key import key_extent, key_grid
from dtviz.explain.extent import PAGE, extent
from dtviz.explain.options import SheetOptions, WorkingOptions
from dtviz.explain.writer import joined
from dtviz.wording.options import Style

_CENTIMETRE = 28.35
_KEY_ROOM, _TITLE_LINE, _SHORT_TITLE = PAGE - 95, 20, 35
"""What the heading leaves of the key's page. A logo, or a longer title, takes another line."""


@dataclass(frozen=True, eq=False)
class Papers:
    material: Material
    tasks: Sequence[Task[Any]]
    code: str

    @property
    def exercise(self) -> Exercise:
        return self.material.exercise

    @cached_property
    def c(self) -> Context:
        """For what stands outside the questions."""
        options = SheetOptions(**self.exercise.chosen(WorkingOptions))
        return Context(Style(**self.exercise.chosen(Style)), self.material.unpruned, options)

    @property
    def options(self) -> PaperOptions:
        return PaperOptions(**self.exercise.chosen(PaperOptions))

    def text(self) -> Document:
        """Nothing here may depend on an answer: no fingerprint, and no tree but a given one."""
        c, shown = self.c, set[str]()
        blocks = [*self._opening(), c.say("exam.decimals", count=c.in_target_units().decimals)]
        if self.options.logarithms and c.small:
            blocks += tables.logarithm_blocks(c, set().union(*(t.logarithms() for t in self.tasks)))
        for task in self.tasks:
            own, space = task.context(shown=shown), task.keys.space
            if space is None:
                space = task.SPACE * self.options.answer_space
            room = [AnswerSpace(space * _CENTIMETRE)] * (space > 0)
            blocks.append(_section(task, [*self._request(task, own), *task.handout(own), *room]))
        return self._document("text", blocks)

    def solution(self) -> Document:
        shown, growing = set[str](), [task.context() for task in self.tasks if task.GROWS]
        rules = [*notation(growing), *rounding(self.c.in_target_units())]
        blocks = [*self._opening(), Paragraph(joined(rules), "note")]
        for task in self.tasks:
            own = task.context(shown=shown)
            with task.question.place.blamed():
                worked = [*self._request(task, own), *map(_unanchored, task.work(own))]
            blocks.append(_section(task, worked))
        return self._document("solution", blocks)

    def key(self, answers: Sequence[Sequence[Answer]]) -> Document:
        """One page. It has the trees that the results leave room for."""
        entries = [
            (t.question.number, t.keys.points, own)
            for t, own in zip(self.tasks, answers, strict=True)
        ]
        c, notes = self.c, list[Block]()
        if tied := [str(task.question.number) for task in self.tasks if task.rivals]:
            notes.append(c.say("exam.key.ties", "note", count=len(tied), numbers=c.series(tied)))
        notes += [c.say("calculator.key", "note")] * c.calculator
        taller = bool(self.exercise.logo) + len(self.exercise.title) // _SHORT_TITLE
        room = _KEY_ROOM - _TITLE_LINE * taller - extent(notes)
        grid = key_grid(c, entries, room)
        pictures: list[Block] = []
        for picture in self._trees():
            if key_extent(grid) + extent([*pictures, picture]) <= room:
                pictures.append(picture)
        return self._document("key", [grid, *notes, *[Beside(tuple(pictures))] * bool(pictures)])

    def _trees(self) -> Iterator[Block]:
        for task in filter(lambda task: task.leaves_a_tree, self.tasks):
            c = task.context()
            caption = c.text("exam.key.tree", number=task.question.number)
            yield from c.tree(c.drawn(c.trace.root, compact=True), caption)

    def _opening(self) -> Iterator[Block]:
        yield from map(Paragraph, _paragraphs(self.exercise.introduction))
        if self.material.table:
            yield from tables.data_blocks(self.c)
        if given := self.material.given:
            yield from tables.given_tree_blocks(self.c, given.contents(self.c.language))

    @cached_property
    def _new_conventions(self) -> list[list[Text]]:
        """A new rule may replace an old one, so after it the old ones count as unsaid."""
        standing, news = list[Text](), []
        for task in self.tasks:
            rules = task.conventions(task.context())
            news.append(new := [rule for rule in rules if rule not in standing])
            standing = rules if new else standing
        return news

    def _request(self, task: Task[Any], c: Context) -> Iterator[Block]:
        """The wording, and the conventions that are not those of the questions before it."""
        yield from map(Paragraph, _paragraphs(task.keys.text or "") or [task.ask(c)])
        new = self._new_conventions[task.question.number - 1]
        if new and self.options.conventions:
            yield c.say("exam.conventions", "note", rules=joined(new))

    def _document(self, part: str, blocks: Iterable[Block]) -> Document:
        language, heading = self.c.language, self.exercise.heading
        title = self.exercise.title or language.text("exam.title")
        total = round(sum(task.keys.points for task in self.tasks), 6)
        facts = [language.text("exam.variant", code=self.code)] * bool(self.code)
        footer = " · ".join([*filter(None, [heading.course, heading.date]), *facts])
        facts += [language.text("exam.total", points=language.number(total))] * bool(total)
        blanks = tuple(language.text(f"exam.student.{key}") for key in ("name", "number"))
        if part != "text":
            trace, blanks = self.material.trace(), ()
            title = language.text(f"exam.part.{part}", title=title)
            facts += [language.text("sheet.source", name=trace.source)] * bool(trace.source)
            facts.append(language.text("sheet.fingerprint", code=trace.fingerprint))
        lines = blanks * heading.student_lines
        top = ExamHeading(
            heading.university, heading.course, heading.date, self.exercise.logo, lines
        )
        return Document(language, title, " · ".join(facts), footer, (top, *blocks))


def _paragraphs(text: str) -> list[Text]:
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]


def _section(task: Task[Any], blocks: Sequence[Block]) -> Section:
    question, points = task.question, task.keys.points or None
    return Section(
        task.title(task.context()), tuple(blocks), f"question-{question.number}", points=points
    )


def _unanchored(block: Block) -> Block:
    """Two questions may both have a node 0."""
    if not isinstance(block, Section):
        return block
    return replace(block, anchor="", blocks=tuple(map(_unanchored, block.blocks)))
