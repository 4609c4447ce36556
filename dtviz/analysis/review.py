"""All that a model's documentation reports, each part worked out when it is first asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from dtviz.analysis import folding
from dtviz.analysis.audit import Contest, audit
from dtviz.analysis.changes import Case, explain_case, typical_row
from dtviz.analysis.columns import Column
from dtviz.analysis.decision import Decision
from dtviz.analysis.distributions import Distributions
from dtviz.analysis.flows import Flows
from dtviz.analysis.importance import Importance, importances
from dtviz.analysis.intervals import Units
from dtviz.analysis.metrics import Outcomes, Scores, scores
from dtviz.analysis.performance import Performance
from dtviz.analysis.profile import Profile, profile
from dtviz.analysis.rules import Rule, main_rules
from dtviz.analysis.sizes import SizeCurve, size_curve
from dtviz.analysis.unseen import Answers, all_rows, answers_for, cross_validate
from dtviz.table.model import Table
from dtviz.trace.trace import Trace


@dataclass(frozen=True, eq=False)
class Review:
    """A part is None where it needs rows, or a model to refit, that the trace lacks.

    The columns have a value for each line of `test` or, without one, of `table`.
    """

    trace: Trace
    decision: Decision = field(default_factory=Decision)
    test: Table | None = None
    group: Column | None = None
    together: Column | None = None
    date: Column | None = None
    chosen: Sequence[Table] = ()
    """Single rows to explain."""

    @cached_property
    def table(self) -> Table | None:
        return None if self.trace.table is None else all_rows(self.trace)

    @cached_property
    def profile(self) -> Profile | None:
        return None if self.table is None else profile(self.table)

    @cached_property
    def unseen(self) -> Performance | None:
        trace, table = self.trace, self.table
        clusters = self.together.clusters if self.together else None
        if self.test is not None:
            answers = answers_for(trace, self.test, clusters)
        elif table is None or self.obstacle:
            return None
        else:
            answers = cross_validate(trace, table, self._folding(table), clusters)
        return Performance(answers, self.decision, self.group)

    @property
    def obstacle(self) -> str | None:
        """What keeps the procedure from being cross-validated."""
        if self.table is None:
            return "rows"
        if self.trace.grown.drawn:
            return "drawn"
        if self.trace.imported and not self.trace.refit:
            return "model"
        return "few" if Units.of(self.table).rows < folding.LEAST_ROWS else None

    @cached_property
    def training(self) -> Scores | None:
        return scores(Outcomes.of(self._training, self.decision)) if self._training else None

    @cached_property
    def distributions(self) -> Distributions | None:
        return None if self.table is None else Distributions(Flows(self.trace))

    @cached_property
    def sizes(self) -> SizeCurve | None:
        if not (self._training and self.unseen and len(self.trace.grown) > 1):
            return None
        return size_curve(self.trace, self._training, self.unseen.answers)

    @cached_property
    def contests(self) -> list[Contest]:
        return audit(self.trace)

    @cached_property
    def importances(self) -> list[Importance]:
        return importances(self.trace.final, self.unseen.answers if self.unseen else None)

    @cached_property
    def rules(self) -> list[Rule]:
        return main_rules(self.trace, self.decision, self.test)

    @cached_property
    def cases(self) -> list[Case]:
        """The chosen rows, or else a typical one."""
        rows = self.chosen or ([] if self.table is None else [typical_row(self.table)])
        return [explain_case(self.trace, row, self.decision) for row in rows]

    @cached_property
    def _training(self) -> Answers | None:
        return None if self.trace.table is None else answers_for(self.trace, self.trace.table)

    def _folding(self, table: Table) -> folding.Folding:
        seed = self.trace.settings.seed
        if self.date:
            return folding.dated(table, self.date)
        if self.together:
            return folding.together(table, self.together, seed)
        return folding.shuffled(table, seed)
