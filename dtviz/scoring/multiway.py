"""The candidate with one branch per category."""

from collections.abc import Iterator

import numpy as np

from dtviz.arrays import Floats, Ints, first_best
from dtviz.scoring.contenders import Contenders, least_share
from dtviz.scoring.groups import Groups
from dtviz.scoring.impurity import information
from dtviz.scoring.splits import UNDECIDED, Shape, Splits
from dtviz.scoring.totals import TIE


def multiway(groups: Groups) -> Iterator[Contenders]:
    """One place per segment."""
    batch, settings = groups.batch, groups.batch.settings
    segments, lengths = np.arange(len(groups.nodes)), np.diff(groups.starts)
    gaps = (groups.starts[1:] - 1)[groups.incomplete]
    branches, parent = groups.own.copy(), groups.known
    branches[:, gaps] = 0
    missing = np.full(len(segments), UNDECIDED)
    if settings.missing_rule == "best-side" and len(gaps):
        host, parent = _best_hosts(groups, branches, gaps), groups.whole
        branches[:, host[groups.incomplete]] += groups.own[:, gaps]
        missing[groups.incomplete] = groups.code(host[groups.incomplete])

    def total(per_branch: Floats) -> Floats:
        return np.add.reduceat(per_branch, groups.starts[:-1])

    def holding(rows: int) -> Floats:
        bar = np.repeat(least_share(groups, segments, rows), lengths)
        return total((branches[batch.size_row] >= bar) & (branches[0] > 0))

    exists = groups.values > 1
    enough = (holding(settings.min_branch) >= 2) & (holding(settings.min_leaf) == groups.values)
    gain = batch.cost(parent) - total(batch.cost(branches))

    def split_info(places: Ints) -> Floats:
        unknown = information(groups.whole[0] - parent[0])
        return -(total(information(branches[0])) + unknown)[places]

    def splits(places: Ints, owners: Ints) -> Splits:
        columns = groups.columns[owners]
        return Splits.make(len(places), columns, Shape.MULTIWAY, missing=missing[places])

    starts = np.arange(len(segments) + 1)
    yield Contenders(groups, segments, starts, exists, exists & enough, gain, split_info, splits)


def _best_hosts(groups: Groups, branches: Floats, gaps: Ints) -> Ints:
    """Per segment, the branch whose cost the missing rows raise least."""
    cost = groups.batch.cost
    guests = np.repeat(groups.whole - groups.known, np.diff(groups.starts), axis=1)
    merit = cost(branches) - cost(branches + guests)
    merit[gaps] = -np.inf
    return first_best(merit, groups.starts, np.full(len(groups.nodes), TIE))
