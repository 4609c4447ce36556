"""A writer that knows one trace: its symbols, its classes and what has been worked so far."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from dtviz.explain.blocks import ClassName, Text
from dtviz.explain.extent import PAGE
from dtviz.explain.measures import MEASURES, Measure
from dtviz.explain.options import SheetOptions
from dtviz.explain.scored import Carried, Scored
from dtviz.explain.writer import Writer
from dtviz.figures.facts import showing
from dtviz.figures.palette import class_colours
from dtviz.figures.symbols import SYMBOLS, Symbols
from dtviz.figures.tree import TreeFigure
from dtviz.formula.expression import Symbol
from dtviz.settings import Settings
from dtviz.trace.candidate import Candidate
from dtviz.trace.exact import Tally
from dtviz.trace.node import Node
from dtviz.trace.split import Split
from dtviz.trace.trace import Trace
from dtviz.wording.language import Language

SPLIT_INFO = Symbol("SplitInfo")


@dataclass(frozen=True, eq=False)
class Context(Writer):
    """Each part of the sheet is a function of a context. With a fresh one, it stands on its own."""

    trace: Trace
    options: SheetOptions = field(default_factory=SheetOptions)
    shown: set[str] = field(default_factory=set)
    """The labels of the formulas written so far, which later parts cite instead of repeating."""
    tight: bool = False
    """Whether the parts must take half their usual room, there being too many long ones."""
    _scored: dict[tuple[int, Split, int | None], Scored] = field(default_factory=dict)

    def draft(self) -> Self:
        """For blocks that may be thrown away. To keep them, add its `shown` to this one's."""
        return replace(self, shown=set(self.shown))

    def about(self, trace: Trace) -> "Context":
        """For a tree grown under another criterion, which has its own symbols."""
        names = self.options.symbol_names
        own = SYMBOLS[trace.settings.criterion]
        symbols = ",".join([own.impurity, own.gain, *names[2:]])
        return replace(
            self, trace=trace, options=replace(self.options, symbols=symbols), _scored={}
        )

    def in_target_units(self) -> Self:
        """A numeric target may be in a unit that the usual decimals would hide."""
        if not self.settings.regression:
            return self
        return self.with_decimals(showing(float(self.trace.node(0).tally.variance), self.decimals))

    def room(self, pages: float) -> float:
        """In pt, for a part that may usually take so many pages."""
        return pages * PAGE / (1 + self.tight)

    def scored(self, node: Node, candidate: Candidate) -> Scored:
        if self.calculator:
            key = (node.id, candidate.split, self.decimals)
            return self._scored.setdefault(key, Carried(node, candidate, self))
        return self._scored.setdefault((node.id, candidate.split, None), Scored(node, candidate))

    def impurity_of(self, tally: Tally) -> Fraction:
        return self.measure.reckoned(self, tally)

    def drawn(self, root: Node, **state: Any) -> TreeFigure:
        """A tree whose nodes show the impurities of the worked lines."""
        carried = (lambda node: self.impurity_of(node.tally)) if self.calculator else None
        return TreeFigure(root, carried=carried, **state, **self.look)

    @property
    def calculator(self) -> bool:
        return self.options.calculator

    def reckoning(self, *, calculator: bool) -> Self:
        return replace(self, options=replace(self.options, calculator=calculator))

    @property
    def exactly(self) -> Self:
        """For the figures that decide, whichever are printed."""
        return self.reckoning(calculator=False) if self.calculator else self

    @property
    def small(self) -> bool:
        """Whether there are few rows, or only the counts of a given tree."""
        return self.trace.table is None or self.trace.table.exam_sized

    @property
    def language(self) -> Language:
        return Language(self.style.lang, "imported" if self.trace.imported else "")

    @property
    def settings(self) -> Settings:
        return self.trace.settings

    @property
    def measure(self) -> Measure:
        return MEASURES[self.settings.criterion]

    @property
    def by_ratio(self) -> bool:
        return self.settings.criterion == "gain-ratio"

    @property
    def by_gain_first(self) -> bool:
        """Whether an attribute's own tests compete by gain, and only the best gets a ratio."""
        return self.by_ratio and not self.settings.plain_ratio

    @property
    def weighted_rows(self) -> bool:
        """Whether weight is something else than the number of rows."""
        rows = self.trace.rows
        return rows is not None and rows.weights is not rows.sizes

    def term(self, name: str) -> Text:
        """A word that depends on the impurity, such as "entropy" for `name`."""
        return self.text(f"measures.{self.measure.key}.{name}")

    def class_name(self, name: str) -> ClassName:
        return ClassName(name, self._colours[name])

    @cached_property
    def _colours(self) -> dict[str, str]:
        return class_colours(self.trace.schema.classes)

    # Symbols

    @cached_property
    def symbols(self) -> Symbols:
        names = self.options.symbol_names
        return Symbols(names[0], names[1]) if names else SYMBOLS[self.settings.criterion]

    @property
    def look(self) -> dict[str, Any]:
        """The keywords that every figure takes."""
        return {"style": self.style, "symbols": self.symbols}

    @property
    def rows(self) -> Symbol:
        return Symbol([*self.options.symbol_names[2:], "S"][0])

    @property
    def known_rows(self) -> Symbol:
        return self.rows.sub(self.language.text("measures.known"))

    @property
    def impurity(self) -> Symbol:
        return Symbol(self.symbols.impurity)

    @property
    def gain(self) -> Symbol:
        return Symbol(self.symbols.gain)

    @property
    def net_gain(self) -> Symbol:
        return self.gain.sub(self.language.text("measures.net"))

    @property
    def ratio(self) -> Symbol:
        return Symbol(self.symbols.ratio)
