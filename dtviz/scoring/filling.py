"""Missing values replaced by the most common value at their node."""

import numpy as np

from dtviz.arrays import Floats, Ints, first_best
from dtviz.scoring.batch import Batch
from dtviz.scoring.groups import group
from dtviz.scoring.totals import TIE


def common_codes(batch: Batch, codes: Ints) -> Ints:
    """Shape (columns, nodes, 1 + classes): the most common code overall, then in each class.

    The first code wins a tie. A class without a known value, and every class unless the rule is
    `common-in-class`, takes the overall code. That is the missing code only if all are missing.
    """
    groups = group(batch, np.zeros(len(codes), dtype=np.intp), codes)
    weights = groups.own[: 1 + batch.totals.value.shape[1]].copy()
    weights[:, (groups.starts[1:] - 1)[groups.incomplete]] = 0
    if batch.settings.missing_rule == "common":
        weights[1:] = 0
    tolerance = np.full(len(groups.nodes), TIE)
    modes = np.array([first_best(row, groups.starts, tolerance) for row in weights])
    modes = np.where(np.take_along_axis(weights, modes, axis=1) > 0, modes, modes[0])
    return groups.code(modes.T).reshape(len(codes), -1, len(weights))


def filled(batch: Batch, codes: Ints) -> Ints:
    fills = common_codes(batch, codes)[:, batch.flow.nodes, 1 + batch.classes]
    return np.where(codes == batch.sample.ranking.missing, fills, codes)


def common_values(batch: Batch, columns: Ints) -> Floats:
    """`common_codes` as values, for one column at each node: shape (nodes, 1 + classes)."""
    ranking, flow = batch.sample.ranking, batch.flow
    codes = common_codes(batch, ranking.codes[columns[flow.nodes], flow.rows][None])[0]
    known = codes != ranking.missing
    return np.where(known, ranking.value(columns[:, None] * known, codes * known), np.nan)
