"""What a reviewer should know first, found by fixed rules. The most serious come first."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from dtviz.analysis.audit import Contest
from dtviz.analysis.importance import Importance
from dtviz.analysis.intervals import Estimate
from dtviz.analysis.leaks import giveaways
from dtviz.analysis.performance import Group, Performance
from dtviz.analysis.profile import repeated_rows
from dtviz.analysis.review import Review

TINY_LEAF, FEW_ROWS, STABLE = 5, 100, 0.5
_NOTABLE = 0.05
"""A share of the rows, or a gap in accuracy, AUC or R², that is worth a finding."""
_LOW_RECALL = 0.5
_MOST_LEAKS = 3


@dataclass(frozen=True)
class Leak:
    column: int
    explained: float


@dataclass(frozen=True)
class Overlap:
    """Test rows that are training rows too."""

    rows: int
    share: float


@dataclass(frozen=True)
class NoBetter:
    """Unseen rows do not show that the tree beats the baseline."""


@dataclass(frozen=True)
class Overfit:
    metric: str
    training: float
    unseen: float


@dataclass(frozen=True)
class Missed:
    """Of the classes of which the tree finds less than half, that of interest or the largest."""

    code: int
    recall: float
    others: int


@dataclass(frozen=True)
class Gap:
    metric: str
    worst: Group
    best: Group


@dataclass(frozen=True)
class Unstable:
    contests: tuple[Contest, ...]


@dataclass(frozen=True)
class Tie:
    contest: Contest


@dataclass(frozen=True)
class TinyLeaves:
    leaves: int
    share: float
    """Of the training rows."""


@dataclass(frozen=True)
class Duplicates:
    rows: int
    share: float


@dataclass(frozen=True)
class FewRows:
    rows: int


@dataclass(frozen=True)
class Driver:
    importance: Importance


Serious: TypeAlias = Leak | Overlap | NoBetter | Overfit | Missed | Gap
Finding: TypeAlias = Serious | Unstable | Tie | TinyLeaves | Duplicates | FewRows | Driver


def findings(review: Review) -> list[Finding]:
    found = list(_leaks(review))
    if review.unseen:
        found += _performance(review, review.unseen)
    return [*found, *_structure(review), *_data(review)]


def _leaks(review: Review) -> Iterator[Finding]:
    if review.table is None:
        return
    suspects = sorted(giveaways(review.trace).items(), key=lambda pair: -pair[1])
    yield from (Leak(*pair) for pair in suspects[:_MOST_LEAKS])
    if review.test is not None and review.profile:
        rows = repeated_rows(review.test, review.table)
        # Where few patterns exist, rows repeat by chance, within the training table too.
        if rows / len(review.test) >= _NOTABLE + 2 * review.profile.duplicates / len(review.table):
            yield Overlap(rows, rows / len(review.test))


def _performance(review: Review, unseen: Performance) -> Iterator[Finding]:
    scores = unseen.scores
    ranks = scores.get("auc") or scores.get("macro_auc") or Estimate()
    if not (unseen.advantage.low > 0 or ranks.low > 0.5):
        yield NoBetter()
    for name in ("accuracy", "auc", "r2"):
        if review.training and name in scores:
            fitted, own = review.training[name].value, scores[name]
            if fitted - own.value >= _NOTABLE and fitted > own.high:
                yield Overfit(name, fitted, own.value)
                break
    classes = unseen.by_class
    if missed := [code for code, own in enumerate(classes) if own.recall.value < _LOW_RECALL]:
        code = max(missed, key=lambda code: (code == review.decision.positive, classes[code].rows))
        yield Missed(code, classes[code].recall.value, len(missed) - 1)
    yield from _gaps(unseen)


def _gaps(unseen: Performance) -> Iterator[Finding]:
    """Between the best and the worst group, if their intervals do not meet."""
    for name, sign in (("recall", 1), ("accuracy", 1), ("mae", -1)):
        groups = [g for g in unseen.groups if not np.isnan(g.scores.get(name, Estimate()).value)]
        groups.sort(key=lambda group: group.scores[name].value)
        apart = [
            (high.scores[name].low - low.scores[name].high, low, high)
            for place, low in enumerate(groups)
            for high in groups[place + 1 :]
        ]
        if apart and (widest := max(apart, key=lambda entry: entry[0]))[0] > 0:
            yield Gap(name, *widest[1:][::sign])
            return


def _structure(review: Review) -> Iterator[Finding]:
    tree = review.trace.final
    for first in review.importances[:1]:
        rest = [own.permutation.value for own in review.importances[1:]]
        if first.used and first.permutation.low > max([0, *rest]):
            yield Driver(first)
    # A split that was imposed, or drawn at random, never won: it has nothing to win again.
    won = [own for own in review.contests if (own.margin or 0) >= 0]
    shaky = tuple(own for own in won if own.share(own.winner) < STABLE)
    if shaky:
        yield Unstable(shaky)
    yield from [Tie(own) for own in review.contests if own.margin == 0][:1]
    sizes = tree.totals.size[tree.arity == 0]
    tiny = sizes[(sizes > 0) & (sizes < TINY_LEAF)]
    if len(tiny):
        yield TinyLeaves(len(tiny), float(tiny.sum() / sizes.sum()))


def _data(review: Review) -> Iterator[Finding]:
    profile, unseen = review.profile, review.unseen
    folding = unseen.answers.folding if unseen else None
    at_random = folding is not None and folding.kind == "shuffled"
    if profile and at_random and profile.duplicates >= _NOTABLE * profile.rows:
        yield Duplicates(profile.duplicates, profile.duplicates / profile.rows)
    if unseen and unseen.answers.units.rows < FEW_ROWS:
        yield FewRows(unseen.answers.units.rows)
