"""Choose among the best candidates of the attributes, at all the nodes of a level."""

import numpy as np

from dtviz.arrays import Bools, Floats, Ints
from dtviz.errors import DtvizError, suggest
from dtviz.scoring.contenders import Found
from dtviz.scoring.sample import Sample
from dtviz.scoring.splits import Shape
from dtviz.trace.candidate import Judged
from dtviz.trace.reasons import Verdict

_WEKA_AVERAGE_SLACK = 1e-3
_WEKA_MANY_VALUES = 0.3


def judge(sample: Sample, found: Found, tolerance: Floats) -> Judged:
    """Give each candidate its verdict. At most one per node is the best."""
    settings, node = sample.settings, found.node
    gain, score = found.gain - found.penalty, found.score(settings.criterion)
    verdict = np.full(len(found), Verdict.LOWER, dtype=np.int8)
    verdict[~found.admissible] = Verdict.TOO_SMALL
    if settings.weka:
        spent = (found.splits.shape == Shape.THRESHOLD) & (gain < tolerance[node])
        verdict[found.admissible & spent] = Verdict.NO_GAIN
    running = verdict == Verdict.LOWER

    averaged = np.zeros(len(found), dtype=bool)
    if settings.criterion == "gain-ratio" and settings.gain_filter == "average":
        averaged = running & ~_many_valued(sample)[found.splits.column]
        tests = np.bincount(node, averaged, len(tolerance))
        average = np.bincount(node, gain * averaged, len(tolerance)) / np.maximum(tests, 1)
        slack = _WEKA_AVERAGE_SLACK if settings.weka else tolerance
        verdict[running & (gain < (average - slack)[node])] = Verdict.BELOW_AVERAGE
        running = (verdict == Verdict.LOWER) & (tests > 0)[node]

    top = np.full(len(tolerance), -np.inf)
    np.maximum.at(top, node, np.where(running, score, -np.inf))
    tied = np.flatnonzero(running & (score >= (top - tolerance)[node]))
    verdict[tied] = Verdict.TIED
    order = found.splits.order(_places(sample) if settings.prefer else None)[tied]
    earliest = np.full(len(tolerance), np.iinfo(order.dtype).max, dtype=order.dtype)
    np.minimum.at(earliest, node[tied], order)
    verdict[tied[order == earliest[node[tied]]]] = Verdict.BEST
    return Judged(sample, found, verdict, averaged)


def _places(sample: Sample) -> Ints:
    """Each column's place in the order of ties: the preferred ones, then as in the table."""
    names = [attribute.name for attribute in sample.table.schema.attributes]
    for name in sample.settings.prefer:
        if name not in names:
            raise DtvizError(f'--prefer: there is no attribute "{name}". {suggest(name, names)}')
    place = {name: k for k, name in enumerate(dict.fromkeys([*sample.settings.prefer, *names]))}
    return np.array([place[name] for name in names], dtype=np.intp)


def _many_valued(sample: Sample) -> Bools:
    """The columns that J48 leaves out of the average, unless that would be all of them."""
    rows = len(sample.table) if sample.sizes is None else sample.sizes.sum()
    values = np.array([len(attribute.values) for attribute in sample.table.schema.attributes])
    many = (values > _WEKA_MANY_VALUES * rows - 1e-6) & sample.settings.weka
    return many & ~many.all()
