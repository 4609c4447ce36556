"""An exercise solved on one set of tables: its answers and its three documents."""

from dataclasses import dataclass, replace
from functools import cached_property

from dtviz.exam.exercise import Exercise
from dtviz.exam.material import Material, gather
from dtviz.exam.questions import Question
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
    def traces(self) -> tuple[Trace, ...]:
        """The tree that each question is about."""
        raise NotImplementedError

    @cached_property
    def answers(self) -> tuple[Answered, ...]:
        """One item per question."""
        raise NotImplementedError

    def text(self) -> Document:
        """For the students. Each question is a top-level Section with the anchor "question-N"."""
        raise NotImplementedError

    def solution(self) -> Document:
        """With the same anchors."""
        raise NotImplementedError

    def key(self) -> Document:
        raise NotImplementedError


def solve(
    exercise: Exercise,
    table: Table | None = None,
    validation: Table | None = None,
    test: Table | None = None,
    code: str = "",
) -> Solved:
    """A table that is passed takes the place of the exercise's own."""
    return Solved(gather(exercise, table, validation, test), code)
