"""From class probabilities to a class: the tree's own, or by a cutoff on the class of interest."""

from dataclasses import dataclass

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.errors import DtvizError, suggest
from dtviz.table.spelling import match_name
from dtviz.trace.trace import Trace

_AFFIRMATIVE = {"1", "true", "vero", "yes", "y", "sì", "si", "positive", "positivo"}


@dataclass(frozen=True)
class Decision:
    positive: int | None = None
    cutoff: float | None = None

    @classmethod
    def of(cls, trace: Trace, positive: str | None, cutoff: float | None) -> "Decision":
        """Of two classes, that of interest is by default the one that says yes, or the rarer."""
        classes = trace.schema.classes
        if not classes and (positive is not None or cutoff is not None):
            raise DtvizError("--positive and --cutoff need a target of classes, not of numbers.")
        if positive is not None:
            names = {name: name for name in classes} | dict(trace.schema.target.codes)
            found = positive if positive in names else match_name(positive, names)
            if found is None:
                hint = suggest(positive, classes)
                raise DtvizError(f'--positive: there is no class "{positive}". {hint}')
            return cls(classes.index(names[found]), cutoff)
        if len(classes) != 2:
            if cutoff is not None:
                raise DtvizError("--cutoff needs the class that it applies to: give --positive.")
            return cls()
        table, codes = trace.table, {name: code for code, name in trace.schema.target.codes}
        sizes = trace.final.totals.value[0]
        if table is not None:
            sizes = np.bincount(table.y.astype(np.intp), table.counts, 2).astype(float)
        says_no = [codes.get(name, name).casefold() not in _AFFIRMATIVE for name in classes]
        return cls(min((0, 1), key=lambda k: (says_no[k], sizes[k], classes[k])), cutoff)

    def classes(self, estimates: Floats, own: Ints) -> Ints:
        """The class of interest from the cutoff up, and below it the likeliest of the others."""
        if self.cutoff is None or self.positive is None:
            return own
        others = estimates.copy()
        others[:, self.positive] = -1
        rest = np.where(own == self.positive, others.argmax(axis=1), own)
        return np.where(estimates[:, self.positive] >= self.cutoff - 1e-12, self.positive, rest)
