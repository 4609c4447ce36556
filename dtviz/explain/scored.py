"""A candidate's figures as exact values, from the rows that it parts."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from dtviz.explain.measures import ENTROPY, MEASURES
from dtviz.explain.writer import Writer
from dtviz.formula.expression import Expr, Log2, literal, total
from dtviz.formula.precise import log2, settled
from dtviz.trace.candidate import Candidate
from dtviz.trace.exact import Partition, Tally
from dtviz.trace.node import Node


@dataclass(frozen=True, eq=False)
class Scored:
    node: Node
    candidate: Candidate

    @property
    def exact(self) -> "Scored":
        """The figures that decide."""
        return self

    @cached_property
    def partition(self) -> Partition:
        return self.node.partition(self.candidate.split)

    @property
    def branches(self) -> list[Tally]:
        return [branch.tally for branch in self.partition.branches]

    @property
    def known(self) -> Tally:
        """The rows that enter the score: all, unless missing values are spread in fractions."""
        return self.partition.known.tally if self.incomplete else self.node.tally

    @property
    def incomplete(self) -> bool:
        return bool(len(self.partition.unknown))

    @cached_property
    def impurities(self) -> list[Fraction]:
        return list(map(self._impurity, self.branches))

    @cached_property
    def weighted(self) -> Fraction:
        pairs = zip(self.partition.shares, self.impurities, strict=True)
        return sum((share * impurity for share, impurity in pairs), Fraction(0))

    def terms(self, w: Writer) -> list[Expr]:
        """Those of the weighted impurity."""
        return [
            w.amount(tally.weight) / w.amount(self.known.weight) * w.number(impurity)
            for tally, impurity in zip(self.branches, self.impurities, strict=True)
            if tally.weight
        ]

    def scaled(self, w: Writer, drop: Expr) -> Expr:
        """A drop in impurity, times the share of the rows that it was measured on."""
        share = w.amount(self.known.weight) / w.amount(self.node.tally.weight)
        return share * drop if self.incomplete else drop

    def penalty(self, w: Writer) -> Expr:
        return Log2(literal(self.thresholds_tried)) / w.amount(self.node.tally.weight)

    @cached_property
    def gain(self) -> Fraction:
        drop = self._impurity(self.known) - self.weighted
        return self.known.weight / self.node.tally.weight * drop

    @property
    def useful(self) -> bool:
        """Whether it gains anything at all."""
        return settled(self.exact.gain) > 0

    @property
    def thresholds_tried(self) -> int:
        """The whole number behind J48's penalty, log₂(thresholds) / weight; 1 without one."""
        return round(2 ** (self.candidate.penalty * self.node.weight))

    @property
    def net_gain(self) -> Fraction:
        return self.gain - log2(Fraction(self.thresholds_tried)) / self.node.tally.weight

    @property
    def outcomes(self) -> Tally:
        """The branches as if they were classes, and the missing values as one more."""
        whole = self.node.tally
        weights = (*(branch.weight for branch in self.branches), whole.weight - self.known.weight)
        return Tally(whole.size, whole.weight, weights)

    @cached_property
    def split_info(self) -> Fraction:
        return ENTROPY.value(self.outcomes)

    @property
    def score(self) -> Fraction:
        if self.node.tree.settings.criterion != "gain-ratio":
            return self.net_gain
        return self.net_gain / self.split_info if self.split_info else Fraction(0)

    def _impurity(self, tally: Tally) -> Fraction:
        return MEASURES[self.node.tree.settings.criterion].value(tally)


@dataclass(frozen=True, eq=False)
class Carried(Scored):
    """The figures of calculator mode: each is found from the rounded ones before it."""

    writer: Writer

    @cached_property
    def exact(self) -> Scored:
        return Scored(self.node, self.candidate)

    @cached_property
    def partition(self) -> Partition:
        return self.exact.partition

    @cached_property
    def weighted(self) -> Fraction:
        return self.writer.number(total(self.terms(self.writer))).value

    @cached_property
    def gain(self) -> Fraction:
        w = self.writer
        drop = w.number(self._impurity(self.known)) - w.number(self.weighted)
        return w.number(self.scaled(w, drop)).value

    @property
    def net_gain(self) -> Fraction:
        w = self.writer
        return w.number(w.number(self.gain) - w.number(self.penalty(w))).value

    @cached_property
    def split_info(self) -> Fraction:
        return ENTROPY.reckoned(self.writer, self.outcomes)

    @property
    def score(self) -> Fraction:
        w = self.writer
        if self.node.tree.settings.criterion != "gain-ratio":
            return self.net_gain
        if not self.split_info:
            return self.exact.score
        return w.number(w.number(self.net_gain) / w.number(self.split_info)).value

    def _impurity(self, tally: Tally) -> Fraction:
        return MEASURES[self.node.tree.settings.criterion].reckoned(self.writer, tally)
