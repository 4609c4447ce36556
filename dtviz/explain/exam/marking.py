"""Figures and decisions of a trace, turned into answers with their accepted ranges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from dtviz.explain.context import Context
from dtviz.explain.detail import FULL
from dtviz.explain.exam.answers import Answer, Choice, Numeric
from dtviz.explain.node import enough_digits
from dtviz.explain.score import shows_gain
from dtviz.formula.expression import literal, rounded
from dtviz.table.model import Kind
from dtviz.trace.candidate import Candidate
from dtviz.trace.condition import merged
from dtviz.trace.node import Node
from dtviz.trace.reasons import Verdict
from dtviz.wording.conditions import condition_text

_LEEWAY = 2
"""In units of the last decimal."""
_MOST_NODES = 12


@dataclass(frozen=True)
class Marker:
    c: Context
    tolerance: float | None = None
    """The teacher's own, for every figure that is rounded."""

    def label(self, key: str, /, **facts: str | int) -> str:
        return self.c.language.text(f"exam.answer.{key}", **facts)

    def with_decimals(self, decimals: int) -> "Marker":
        return replace(self, c=self.c.with_decimals(decimals))

    def figure(
        self, label: str, exact: Fraction | float, carried: Fraction | None = None
    ) -> Numeric:
        """The solution's figure, in a range that takes in both ways of rounding."""
        decimals, ways = self.c.decimals, [exact] if carried is None else [exact, carried]
        value = rounded(ways[-1] if self.c.calculator else exact, decimals).face_value
        unit = Fraction(10) ** -decimals
        drift = max(abs(rounded(way, decimals).face_value - value) for way in ways)
        tolerance = float(max(_LEEWAY * unit, drift + unit))
        return Numeric(
            label, float(value), tolerance if self.tolerance is None else self.tolerance, decimals
        )

    def count(self, label: str, value: Fraction | float) -> Numeric:
        """Whole, unless rows were weighted or shared out."""
        whole = abs(float(value) - round(value)) < 1e-9
        return Numeric(label, round(value)) if whole else self.figure(label, value)

    def among(self, label: str, key: str, chosen: str) -> Choice:
        """One of the words listed in the catalogue under `key`."""
        words = self.c.language.entry(f"exam.option.{key}")
        return Choice(label, tuple(words.values()), (words[chosen],))

    def impurity(self, node: Node) -> Numeric:
        c = enough_digits(self.c, node, FULL)
        name = c.language.text(f"measures.{c.measure.key}.name")
        carried = c.reckoning(calculator=True).impurity_of(node.tally)
        label = self.label("impurity", name=name[0].upper() + name[1:])
        return replace(self, c=c).figure(label, c.measure.value(node.tally), carried)

    def score(self, node: Node, test: Candidate, subject: str, figure: str = "") -> Numeric:
        """`figure` is "weighted", "gain" or "score"; by default the one that tests compete with."""
        c = enough_digits(self.c, node, FULL)
        figure = figure or ("score" if shows_gain(c) else "weighted")
        kind = "ratio" if figure == "score" and c.by_ratio else f"gain.{c.measure.key}"
        name = self.label("weighted" if figure == "weighted" else kind)
        scored = c.reckoning(calculator=True).scored(node, test)
        label = self.label("figure_of", figure=name, subject=subject)
        return replace(self, c=c).figure(
            label, getattr(scored.exact, figure), getattr(scored, figure)
        )

    def attribute(self, label: str, node: Node) -> Choice:
        """The one tested, and those that tie with it."""
        made = node.chosen or node.best
        assert made
        tied = [t for t in node.bests() if t.verdict is Verdict.TIED and not node.forced]
        names = tuple(attribute.name for attribute in node.tree.schema.attributes)
        return Choice(label, names, tuple(dict.fromkeys(t.attribute for t in [made, *tied])))

    def threshold(self, label: str, tests: Sequence[Candidate]) -> Numeric:
        """That of the first test. The others tie with it."""
        first, *others = (test.split.shown or 0.0 for test in tests)
        decimals = max(literal(cut).decimals * bool(cut % 1) for cut in (first, *others))
        return Numeric(label, first, 0.0, decimals, tuple(others))

    def leaf(self, label: str, node: Node) -> Answer:
        if not isinstance(node.prediction, str):
            return self.figure(label, node.prediction)
        tied = () if self.c.trace.grown.drawn and node.grown.is_leaf else node.tied_classes
        accepted = tuple(dict.fromkeys([node.prediction, *tied]))
        return Choice(label, node.tree.schema.classes, accepted)

    def path(self, node: Node) -> str:
        language = self.c.language
        return language.series([condition_text(language, item) for item in merged(node.path)])

    def tests(self, nodes: Sequence[Node]) -> Iterator[Answer]:
        """What the first of these inner nodes test."""
        for node in nodes[:_MOST_NODES]:
            label = self.label("test", path=self.path(node)) if node.parent else self.label("root")
            yield replace(self.attribute(label, node), revealing=bool(node.parent))
            made = node.chosen
            if made and made.threshold is not None and made.split.attribute.kind is Kind.NUMERIC:
                tied = [t for t in tied_tests(node) if t.attribute == made.attribute]
                name = self.label("threshold_at", label=label, name=made.attribute)
                yield replace(self.threshold(name, [made, *tied]), revealing=True)


def tied_tests(node: Node) -> list[Candidate]:
    """Those as good as the node's greedy choice. A forced node has no choice to make."""
    if node.forced:
        return []
    leaders = [test for test in node.bests() if test.verdict in (Verdict.BEST, Verdict.TIED)]
    return [
        test
        for name in dict.fromkeys(leader.attribute for leader in leaders)
        for test in node.candidates(name, top=_MOST_NODES)
        if test.verdict is Verdict.TIED
    ]
