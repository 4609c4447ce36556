"""Every candidate of one node, scored again by the code that grew the tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dtviz.arrays import Bools, Floats, Ints
from dtviz.scoring.cut_points import with_thresholds
from dtviz.scoring.flow import Flow
from dtviz.scoring.sample import Sample
from dtviz.scoring.search import search
from dtviz.scoring.splits import Shape, Switch
from dtviz.scoring.totals import Totals
from dtviz.trace.candidate import Candidate, Judged
from dtviz.trace.reasons import Verdict
from dtviz.trace.split import Split, pack

_AT_ONCE = 4096


@dataclass(frozen=True)
class Curve:
    """An attribute's thresholds, ascending, and what they score."""

    thresholds: Floats
    gains: Floats
    scores: Floats
    admissible: Bools


class Listing:
    """The candidates of one attribute, or of all. `recorded` ones keep the verdict of growth."""

    def __init__(
        self,
        sample: Sample,
        flow: Flow,
        totals: Totals,
        recorded: Sequence[Candidate],
        column: int | None,
    ) -> None:
        settings, self._rows = sample.settings, flow.rows
        self._recorded = [c for c in recorded if column in (None, c.split.column)]
        self._found = found = search(sample, flow, totals, every=True, only=column)
        self._scores = found.score(settings.criterion)
        self._merit = self._scores if settings.plain_ratio else found.gain
        verdict = np.where(found.admissible, Verdict.LOWER, Verdict.TOO_SMALL)
        self._tolerance = tolerance = totals.tolerance(settings)[0]
        for best in self._recorded:
            if best.verdict in (Verdict.BEST, Verdict.TIED):
                rivals = found.admissible & (found.splits.column == best.split.column)
                rivals &= np.abs(self._scores - best.score) <= tolerance
                rivals &= settings.plain_ratio | (np.abs(found.gain - best.gain) <= tolerance)
                verdict[rivals] = Verdict.TIED
        self._judged = Judged(sample, found, verdict, np.zeros(len(found), bool), leading=False)

    def __len__(self) -> int:
        return len(self._found)

    def candidates(self, top: int | None = None) -> Iterator[Candidate]:
        """In the order of ties; with `top`, only so many of the best, and the recorded ones."""
        items: Ints = np.arange(len(self))
        if top is not None:
            merit = np.where(self._found.admissible, self._merit, -1)
            items = np.sort(np.argsort(-merit.round(12), kind="stable")[:top])
        items = items[np.argsort(self._found.splits.order()[items], kind="stable")]
        recorded = {self._as_listed(candidate): candidate for candidate in self._recorded}
        for start in range(0, len(items), _AT_ONCE):
            for candidate in self._judged.candidates(items[start : start + _AT_ONCE]):
                yield recorded.pop(candidate.split, candidate)
        yield from recorded.values()

    def _as_listed(self, candidate: Candidate) -> Split:
        """An imported model words a test its own way: find the one that parts the rows alike."""
        sample, found, split = self._judged.sample, self._found, candidate.split
        if not (candidate.chosen and sample.coded):
            return split
        values = sample.table.x[split.column, self._rows]

        def second(test: Split) -> Bools:
            switch = Switch(pack([test]), sample.table.schema.attributes, test.strict)
            branches = switch.branches(np.zeros(len(values), np.intp), values)
            return branches != branches[0]

        close = np.isclose(found.gain, candidate.gain, rtol=1e-9, atol=self._tolerance)
        equals = np.flatnonzero(close & (found.splits.column == split.column))
        tests, own = (rival.split for rival in self._judged.candidates(equals)), second(split)
        return next((test for test in tests if (second(test) == own).all()), split)

    def curve(self) -> Curve:
        found = self._found
        cuts = found.splits.shape == Shape.THRESHOLD
        thresholds = with_thresholds(self._judged.sample, found.splits).threshold
        arrays = (thresholds, found.gain, self._scores, found.admissible)
        return Curve(*(values[cuts] for values in arrays))
