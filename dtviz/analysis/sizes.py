"""Loss against size, for a tree whose pruning left no such record."""

from dataclasses import dataclass

import numpy as np

from dtviz.analysis.metrics import squared_losses
from dtviz.analysis.unseen import Answers
from dtviz.arrays import Floats, Ints
from dtviz.engine.weakest_link import leaf_from, sequence
from dtviz.trace.prediction import Prediction
from dtviz.trace.trace import Trace

_SIZES = 14


@dataclass(frozen=True)
class SizeCurve:
    leaves: list[int]
    training: list[float]
    unseen: list[float]


def size_curve(trace: Trace, training: Answers, unseen: Answers) -> SizeCurve:
    """At each size, every grown tree loses its weakest links until it has no more leaves."""
    most = int((trace.grown.arity == 0).sum())
    sizes = np.union1d(np.geomspace(1, most, _SIZES).round().astype(int), [trace.summary.leaves])
    return SizeCurve(sizes.tolist(), _losses(training, sizes), _losses(unseen, sizes))


def _losses(answers: Answers, sizes: Ints) -> list[float]:
    sums: Floats = np.zeros(len(sizes))
    for own, span in zip(answers.rounds, answers.spans, strict=True):
        steps = sequence(own.grown)
        when = leaf_from(own.grown, steps)
        fitting = np.searchsorted([-step.leaves for step in steps], -sizes)
        for step in np.unique(fitting):
            estimates = Prediction.of(own.grown.pruned(when <= step), own.rows.x).estimates
            lost = squared_losses(own.rows.y, estimates, regression=own.rows.schema.regression)
            sums[fitting == step] += (lost * answers.units.weights[span]).sum()
    return list(map(float, sums / answers.units.weights.sum()))
