"""The question that prunes a tree."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from dtviz.engine.fit import pruned
from dtviz.exam.material import UNPRUNED
from dtviz.exam.questions import Keys
from dtviz.exam.tasks.task import Task
from dtviz.explain.blocks import Block, Text
from dtviz.explain.context import Context
from dtviz.explain.exam.answers import Answer
from dtviz.explain.exam.marking import Marker
from dtviz.explain.exam.pruning import (
    bound_handout,
    pruning_answers,
    pruning_request,
    pruning_working,
)
from dtviz.trace.trace import Trace


class Prune(Task[Keys]):
    SPACE = 12

    @property
    def sequence_only(self) -> bool:
        """Cross-validation is no work for an exam, unless the teacher asks for folds."""
        s, table = self.material.settings(self.lineage), self.material.table
        chooses = s.folds or self.material.validation or (table and table.folds is not None)
        return s.prune == "cost-complexity" and s.alpha is None and s.cp is None and not chooses

    @property
    def leaves_a_tree(self) -> bool:
        return not self.sequence_only

    def fit(self, changes: Mapping[str, Any]) -> Trace:
        own = self.lineage | dict(changes)
        settings = self.material.settings(own)
        if settings.prune == "none":
            raise (self.question.place / "prune").error(
                'Name the method: "pessimistic", "reduced-error" or "cost-complexity".'
            )
        if settings.prune == "reduced-error":
            self.held_out("validation")
        if self.material.given or not self.sequence_only:
            return self.material.trace(own)
        whole = self.material.trace(own | UNPRUNED)
        return pruned(replace(whole, grown=replace(whole.grown, settings=settings)))

    def title(self, c: Context) -> Text:
        return c.text(f"pruning.title.{c.settings.prune}")

    def ask(self, c: Context) -> Text:
        return pruning_request(c, self.subject(c))

    def handout(self, c: Context) -> Iterator[Block]:
        return pruning_handout(self, c)

    def work(self, c: Context) -> Iterator[Block]:
        return pruning_working(c)

    def mark(self, m: Marker) -> Iterator[Answer]:
        return pruning_answers(m)


def pruning_handout(task: Task[Any], c: Context) -> Iterator[Block]:
    if c.trace.validation is not None:
        yield from task.hand_out(c, "validation")
    yield from bound_handout(c)
