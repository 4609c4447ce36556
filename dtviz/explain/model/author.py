"""A writer that knows one review, and how each of its figures is written."""

import math
import re
from dataclasses import dataclass, field
from functools import cached_property

from dtviz.analysis.intervals import Estimate
from dtviz.analysis.review import Review
from dtviz.analysis.scale import decimals_for, target_decimals
from dtviz.explain.blocks import Block, Grid, Paragraph, Row, Section, Text
from dtviz.explain.context import Context
from dtviz.figures.facts import showing
from dtviz.figures.tree import TreeFigure
from dtviz.table.model import Attribute, Kind
from dtviz.wording.conditions import value_text

SHARES = ("accuracy", "balanced", "recall", "precision", "share")
AMOUNTS = ("rmse", "mae", "bias", "amount")
"""In the target's unit. All other figures are plain numbers."""
_DASH = "–"
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Plan:
    """How much of each long list the document shows."""

    tree_parts: int = 4
    columns: int = 30
    classes: int = 20
    rules: int = 12
    cases: int = 10


@dataclass(frozen=True, eq=False)
class Author(Context):
    review: Review = field(kw_only=True)
    plan: Plan = field(default_factory=Plan, kw_only=True)

    def words(self, key: str, /, **facts: Text | int) -> Text:
        return self.text(f"model.{key}", **facts)

    def plain(self, key: str, /, **facts: Text | int) -> Paragraph:
        return Paragraph(self.words(key, **facts))

    def lead(self, key: str, /, **facts: Text | int) -> Paragraph:
        return Paragraph(self.words(key, **facts), "lead")

    def note(self, key: str, /, **facts: Text | int) -> Paragraph:
        return Paragraph(self.words(key, **facts), "note")

    def section(self, key: str, *blocks: Block) -> Section:
        return Section(self.words(f"{key}.title"), blocks, anchor=key.replace(".", "-"))

    def grid(self, heads: list[str], rows: list[Row], align: str = "l") -> Grid:
        """The heads are keys of `model.head`. Columns beyond `align` are set to the right."""
        head = tuple(self.words(f"head.{name}") for name in heads)
        return Grid(head, tuple(rows), align.ljust(len(heads), "r"), "model")

    @property
    def kind(self) -> str:
        return "number" if self.trace.schema.regression else "class"

    @property
    def loss(self) -> Text:
        return self.words("loss.mse" if self.trace.schema.regression else "loss.brier")

    @property
    def tree_figure(self) -> TreeFigure:
        """With means to the same decimals as in the text."""
        own = self.with_decimals(self._unit_decimals) if self.trace.schema.regression else self
        return TreeFigure(self.trace.root, **own.look)

    def class_at(self, code: float) -> Text:
        return self.class_name(self.trace.schema.classes[int(code)])

    def answer(self, value: float) -> Text:
        return (
            self.figure("amount", value) if self.trace.schema.regression else self.class_at(value)
        )

    def name_at(self, column: int) -> str:
        return self.trace.schema.attributes[column].name

    # Numbers

    def percent(self, share: float) -> str:
        """Never a false 0% or 100%."""
        least = 10.0 ** -max(self.decimals, 2)
        if 0 < share < least / 2:
            return f"<\u00a0{self.figure('share', least)}"
        if 1e-9 < 1 - share <= least / 2:
            return f">\u00a0{self.figure('share', 1 - least)}"
        return self.figure("share", share)

    def figure(self, metric: str, value: float, *, sign: bool = True) -> str:
        if math.isnan(value):
            return _DASH
        if metric in SHARES:
            return self.language.number(100 * value, max(self.decimals - 2, 0)) + "%" * sign
        decimals = self._unit_decimals if metric in AMOUNTS else self.decimals
        return _in_thousands(self.language.number(value, decimals))

    def interval(self, metric: str, estimate: Estimate) -> Text:
        if not estimate.low < estimate.high:
            return ""
        low, high = (self.figure(metric, end, sign=False) for end in (estimate.low, estimate.high))
        return self.language.text("model.interval", low=low, high=high)

    def estimate(self, metric: str, estimate: Estimate) -> Text:
        return f"{self.figure(metric, estimate.value)} {self.interval(metric, estimate)}".rstrip()

    def count(self, rows: float) -> str:
        return self.language.number(rows, showing(rows, 1, digits=1), trim=True)

    def significant(self, value: float, largest: float) -> str:
        """With the decimals that give the largest of its kind a few digits."""
        return _in_thousands(self.language.number(value, decimals_for(largest, self.decimals)))

    def cell(self, attribute: Attribute, value: float, digits: int = 10) -> str:
        """A value of a column, without the noise that arithmetic leaves in a float."""
        if attribute.kind is Kind.NUMERIC and value % 1:
            value = float(f"{value:.{digits}g}")
        text = value_text(self.language, attribute, value)
        return text if len(text) <= _LONGEST_NAME else text[:_LONGEST_NAME] + "…"

    @cached_property
    def _unit_decimals(self) -> int:
        return target_decimals(self.trace.final, self.decimals)


def _in_thousands(number: str) -> str:
    """From five digits up, parted by spaces, which neither language takes for a decimal mark."""
    return re.sub(
        r"(?<![\d.,])\d{5,}", lambda whole: f"{int(whole[0]):_}".replace("_", "\u00a0"), number
    )
