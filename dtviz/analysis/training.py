"""How well the final tree answers its own training rows."""

from fractions import Fraction

import numpy as np

from dtviz.trace.trace import Trace


def training_hits(trace: Trace) -> tuple[int, int]:
    """The rows classified rightly, and all the rows. Counts enter; weights do not."""
    sample = trace.sample
    right = trace.answer(sample.table).classes == sample.classes
    sizes = np.ones(len(right)) if sample.sizes is None else sample.sizes
    return int(sizes[right].sum()), int(sizes.sum())


def squared_error(trace: Trace) -> Fraction | float:
    """The weighted mean: exact on an exam-sized table where every row ends in its own leaf."""
    sample = trace.sample
    if sample.table.exam_sized and not any(sample.incomplete) and trace.final.answers_means:
        tallies = [leaf.tally for leaf in trace.root.leaves() if leaf.weight]
        return sum((t.weight * t.variance for t in tallies), Fraction(0)) / trace.root.tally.weight
    residuals = trace.answer(sample.table).estimates[:, 0] - sample.table.y
    return float(np.average(residuals**2, weights=sample.weights))
