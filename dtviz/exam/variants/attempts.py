"""One table put to the constraints, the cheap ones first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from dtviz.engine.fit import fit_table
from dtviz.errors import DtvizError
from dtviz.exam.variants import measures
from dtviz.exam.variants.constraints import outside
from dtviz.exam.variants.dice import Dice
from dtviz.exam.variants.drafts import Draft
from dtviz.exam.variants.held_out import validation_rows
from dtviz.exam.variants.recipe import Recipe
from dtviz.settings import Settings
from dtviz.table.model import Table
from dtviz.trace.reasons import Verdict
from dtviz.trace.trace import Trace

_Gaps = Iterator[tuple[str, float]]
"""Constraints by name, each with how far it is from being met."""


@dataclass(frozen=True, order=True)
class Standing:
    """The greater, the closer to a variant."""

    passed: int
    closeness: float = 0.0
    fault: str = field(default="", compare=False)
    """The first constraint that is not met, if any."""
    met: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True, eq=False)
class Attempt:
    recipe: Recipe
    draft: Draft
    root: int | None
    dice: Dice

    @cached_property
    def table(self) -> Table:
        return self.draft.table(self.recipe)

    @cached_property
    def trace(self) -> Trace:
        return fit_table(self.table, self.recipe.views.main)

    @cached_property
    def validation(self) -> Table | None:
        wanted = self.recipe.constraints.validation_rows
        return validation_rows(self.recipe, self.trace, self.dice) if wanted else None

    def fit(self, settings: Settings) -> Trace:
        held_out = settings.prune in ("reduced-error", "cost-complexity")
        return fit_table(self.table, settings, self.validation if held_out else None)

    def gaps(self) -> _Gaps:
        """Lazy, since most tables fail early."""
        views = self.recipe.views
        yield from self._table_gaps()
        try:
            yield from self._shape_gaps()
            yield from self._contest_gaps(self.trace)
            yield from self._work_gaps()
            for settings in views.others:
                yield from self._contest_gaps(self.fit(settings))
            for settings in views.pruned:
                yield from self._pruning_gaps(settings)
        except DtvizError:
            if not any(settings.force for settings in (views.main, *views.others)):
                raise
            yield "force", 1  # this table has no such node, or no such test there

    def _table_gaps(self) -> _Gaps:
        """Every category is shown, no class is rare, and no row repeats where there is room."""
        x, y, columns = self.draft.x, self.draft.y, self.recipe.columns
        absent = sum(
            len(set(possible).difference(cells.tolist()))
            for item, possible, cells in zip(
                columns.schema.attributes, columns.attributes, x, strict=True
            )
            if item.categorical
        )
        classes = range(len(columns.schema.classes))
        least = max(len(y) * 3 // (5 * len(classes)), 2) if classes else 0
        rare = sum(max(least - y.tolist().count(code), 0) for code in classes)
        repeated = (len(y) - len(measures.groups(x))) * (columns.combinations >= 2 * len(y))
        yield "rows", absent + rare + repeated * (not self.recipe.constraints.contradictions)
        if not self.recipe.constraints.contradictions:
            yield "contradictions", measures.contradictions(x, y)

    def _shape_gaps(self) -> _Gaps:
        wanted, trace = self.recipe.constraints, self.trace
        split = trace.node(0).split
        yield "roots", split is None or self.root not in (None, split.column)
        if wanted.depth:
            yield "depth", outside(measures.depth(trace), wanted.depth)
        elif not wanted.inner_nodes and trace.settings.max_depth != 1:
            yield "roots", measures.depth(trace) < min(2, len(self.draft.x))
        if wanted.inner_nodes:
            yield "inner_nodes", outside(measures.inner_nodes(trace), wanted.inner_nodes)
        if not wanted.empty_branches:
            yield "empty_branches", measures.empty_branches(trace)

    def _contest_gaps(self, trace: Trace) -> _Gaps:
        wanted, views, root = self.recipe.constraints, self.recipe.views, trace.node(0)
        if "force" in views.kinds and trace.forced and trace is not self.trace:
            forced = (trace.node(number).chosen for number in trace.forced)
            yield "force", all(test and test.verdict is Verdict.BEST for test in forced)
        leads = [measures.lead(node) for node in measures.inner(trace) if not node.forced]
        if not wanted.ties:
            yield "ties", leads.count(0) + measures.tied_classes(trace.root.leaves())
            if views.kinds & {"thresholds", "splits"}:
                yield "ties", measures.tied_attributes(root)
        if wanted.margin:
            shortfall = sum(max(wanted.margin - lead, 0) for lead in leads)
            yield "margin", round(shortfall, measures.DIGITS)

    def _work_gaps(self) -> _Gaps:
        if span := self.recipe.constraints.calculations:
            yield "calculations", outside(measures.calculations(self.trace), span)

    def _pruning_gaps(self, settings: Settings) -> _Gaps:
        wanted = self.recipe.constraints
        # With nothing to choose a tree by, a question asks only for the sequence.
        choosers = (settings.alpha, settings.cp, settings.folds, self.validation)
        sequence = settings.prune == "cost-complexity" and all(by is None for by in choosers)
        trace = self.fit(replace(settings, alpha=0.0) if sequence else settings)
        if wanted.pruning_cuts and not sequence:
            yield "pruning_cuts", not 1 < len(trace.final) < len(trace.grown)
        if not wanted.ties:
            yield "ties", measures.tied_prunings(trace) + measures.tied_classes(trace.nodes)


def standing(gaps: Iterable[tuple[str, float]]) -> Standing:
    met: list[str] = []
    for name, gap in gaps:
        if gap:
            return Standing(len(met), -float(gap), name, tuple(met))
        met.append(name)
    return Standing(len(met))
