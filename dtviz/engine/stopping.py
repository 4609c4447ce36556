"""The rules that make a node a leaf, in the order in which they are tried."""

import heapq
from dataclasses import replace

import numpy as np

from dtviz.arrays import Bools, Floats, Ints, offsets
from dtviz.scoring.bounds import chi_square
from dtviz.scoring.flow import Flow
from dtviz.scoring.sample import Sample
from dtviz.scoring.totals import Totals
from dtviz.settings import Settings
from dtviz.trace.candidate import Judged
from dtviz.trace.reasons import Stop, Verdict
from dtviz.trace.tree import Tree

_ROUNDING = 1e-9


def _first_reason(rules: dict[Stop, Bools | bool], nodes: int) -> Ints:
    stop = np.zeros(nodes, dtype=np.int8)
    for reason, applies in reversed(rules.items()):
        stop[applies] = reason
    return stop


def before_search(totals: Totals, depth: int, settings: Settings) -> Ints:
    rules: dict[Stop, Bools | bool] = {
        Stop.EMPTY: totals.weight == 0,
        Stop.PURE: totals.impurity == 0,
        Stop.MAX_DEPTH: depth == settings.max_depth,
        Stop.MIN_SPLIT: totals.size < settings.min_split - _ROUNDING,
    }
    if settings.weka:
        rules[Stop.PURE] |= totals.weight - totals.value.max(axis=1) < totals.tolerance(settings)
    if settings.min_variation is not None:
        bar = settings.min_variation * np.abs(totals.value[:, 0]) * (1 - _ROUNDING)
        rules[Stop.MIN_VARIATION] = totals.deviation(settings) < bar
    return _first_reason(rules, len(totals.size))


def after_search(judged: Judged, flow: Flow, totals: Totals, depth: int) -> Ints:
    found, sample, settings = judged.found, judged.sample, judged.sample.settings
    nodes, tolerance = len(totals.size), totals.tolerance(settings)

    def any_with(*verdicts: Verdict) -> Bools:
        return np.bincount(found.node[np.isin(judged.verdict, verdicts)], minlength=nodes) > 0

    best = np.flatnonzero(judged.verdict == Verdict.BEST)
    gain = np.full(nodes, np.nan)
    gain[found.node[best]] = found.gain[best] - found.penalty[best]
    rules: dict[Stop, Bools | bool] = {
        Stop.ZERO_GAIN: (gain <= tolerance) & (settings.zero_gain == "stop"),
        Stop.MIN_GAIN: gain < settings.min_gain - tolerance,
    }
    if (idle := np.isnan(gain)).any():
        attributes = sample.table.schema.attributes
        one_use = settings.splits == "multiway" and all(a.categorical for a in attributes)
        rules[Stop.MANY_VALUED] = idle & any_with(Verdict.LOWER)
        rules[Stop.ZERO_GAIN] |= idle & any_with(Verdict.NO_GAIN)
        rules[Stop.TOO_SMALL] = idle & any_with(Verdict.TOO_SMALL)
        rules[Stop.EXHAUSTED] = idle & (one_use and depth == len(attributes))
        rules[Stop.NO_CUT] = _varied(sample, flow[idle[flow.nodes]], nodes)
        rules[Stop.IDENTICAL] = idle
    return _first_reason(rules, nodes)


def _varied(sample: Sample, flow: Flow, nodes: int) -> Bools:
    """The nodes where two rows differ in a value that both have."""
    varied = np.zeros(nodes, dtype=bool)
    present, starts = np.unique(flow.nodes, return_index=True)
    for column in sample.table.x:
        values = column[flow.rows]
        varied[present] |= np.fmin.reduceat(values, starts) < np.fmax.reduceat(values, starts)
    return varied


def insignificant(children: Totals, arity: Ints, level: float) -> Bools:
    """For splits with these children: whether the chi-square test fails at `level`."""
    return chi_square(children.value, offsets(arity))[2] > level


def best_first(tree: Tree, benefit: Floats, most: int) -> tuple[Tree, Ints]:
    """The tree that making the most useful split first gives, and its nodes' earlier numbers.

    A node's split does not depend on when it is made, so this may be done after growth.
    """
    cut, leaves = np.ones(len(tree), dtype=bool), 1
    waiting = [(0.0, 0)]
    while waiting:
        _, node = heapq.heappop(waiting)
        first, arity = int(tree.first[node]), int(tree.arity[node])
        if arity and leaves + arity - 1 <= most:
            cut[node], leaves = False, leaves + arity - 1
            for child in range(first, first + arity):
                heapq.heappush(waiting, (-float(f"{benefit[child]:.11g}"), child))
    kept = tree.pruned(cut, Stop.MAX_LEAVES)
    return replace(kept, ids=np.arange(len(kept))), kept.ids
