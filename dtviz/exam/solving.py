"""An exercise solved on one set of tables: its answers and its three documents."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from dtviz.exam.exercise import Exercise
from dtviz.exam.material import Material, gather
from dtviz.exam.papers import Papers
from dtviz.exam.questions import Question
from dtviz.exam.tasks.choosing import tasks_of
from dtviz.exam.tasks.task import Task
from dtviz.explain.blocks import Document, Text
from dtviz.explain.exam.answers import Answer
from dtviz.table.model import Table
from dtviz.trace.trace import Trace


@dataclass(frozen=True)
class Answered:
    question: Question
    wording: Text
    """What the students are asked."""
    answers: tuple[Answer, ...]
    """They share the question's points equally."""

    @property
    def points(self) -> float:
        return self.question.keys.points

    @property
    def gaps(self) -> tuple[Answer, ...]:
        """The answers whose labels a student may read, sharing all the points. Never empty."""
        safe = [answer for answer in self.answers if not answer.revealing]
        return tuple(replace(answer, points=self.points / len(safe)) for answer in safe)


@dataclass(frozen=True, eq=False)
class Solved:
    """Nothing is worked until it is asked for. Every page of every document carries `code`."""

    material: Material
    code: str

    @property
    def trace(self) -> Trace:
        """The tree under `[settings]`, which `dtviz.fit` gives too."""
        return self.material.trace()

    @cached_property
    def _papers(self) -> Papers:
        return Papers(self.material, tasks_of(self.material), self.code)

    @cached_property
    def traces(self) -> tuple[Trace, ...]:
        """The tree that each question is about."""
        return tuple(task.trace for task in self._papers.tasks)

    @cached_property
    def answers(self) -> tuple[Answered, ...]:
        """One item per question."""
        return tuple(map(_answered, self._papers.tasks))

    def text(self) -> Document:
        """For the students. Each question is a top-level Section with the anchor "question-N"."""
        return self._papers.text()

    def solution(self) -> Document:
        """With the same anchors."""
        return self._papers.solution()

    def key(self) -> Document:
        return self._papers.key([answered.answers for answered in self.answers])


def _answered(task: Task[Any]) -> Answered:
    with task.question.place.blamed():
        answers = task.answers()
    share = task.keys.points / len(answers)
    wording = task.keys.text or task.ask(task.context())
    return Answered(task.question, wording, tuple(replace(a, points=share) for a in answers))


def solve(
    exercise: Exercise,
    table: Table | None = None,
    validation: Table | None = None,
    test: Table | None = None,
    code: str = "",
) -> Solved:
    """A table that is passed takes the place of the exercise's own."""
    return Solved(gather(exercise, table, validation, test), code)
