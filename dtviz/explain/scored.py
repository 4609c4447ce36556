"""A candidate's figures as exact values, from the rows that it parts."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from dtviz.explain.measures import ENTROPY, MEASURES
from dtviz.formula.precise import log2, settled
from dtviz.trace.candidate import Candidate
from dtviz.trace.exact import Partition, Tally
from dtviz.trace.node import Node


@dataclass(frozen=True, eq=False)
class Scored:
    node: Node
    candidate: Candidate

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

    @cached_property
    def gain(self) -> Fraction:
        drop = self._impurity(self.known) - self.weighted
        return self.known.weight / self.node.tally.weight * drop

    @property
    def useful(self) -> bool:
        """Whether it gains anything at all."""
        return settled(self.gain) > 0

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
