"""Splits that the user imposes: "Wind", "3:Age<=30" or "1:Car=Family,Luxury"."""

import re
from dataclasses import dataclass, replace

import numpy as np

from dtviz.arrays import Ints
from dtviz.errors import DtvizError, suggest
from dtviz.scoring.batch import Batch
from dtviz.scoring.contenders import Found
from dtviz.scoring.filling import filled
from dtviz.scoring.flow import Flow
from dtviz.scoring.groups import group
from dtviz.scoring.multiway import multiway
from dtviz.scoring.sample import Sample
from dtviz.scoring.splits import Shape, Splits, Switch
from dtviz.scoring.totals import Totals
from dtviz.settings import Settings
from dtviz.table.model import Attribute, Kind, Schema
from dtviz.trace.candidate import Judged
from dtviz.trace.reasons import Verdict


@dataclass(frozen=True)
class Order:
    """A column alone stands for its best candidate."""

    text: str
    column: int
    threshold: float | None = None
    subset: tuple[int, ...] = ()

    def refuse(self, why: str) -> DtvizError:
        return DtvizError(f'--force "{self.text}": {why}')


def read_orders(settings: Settings, schema: Schema) -> dict[int, Order]:
    """By node. Numbers are those of the resulting tree, as the sheet prints them."""
    orders: dict[int, Order] = {}
    names = [attribute.name for attribute in schema.attributes]
    for text in settings.force:
        numbered = None if text in names else re.fullmatch(r"\s*(\d+)\s*[:=](.*)", text, re.DOTALL)
        node, test = (int(numbered[1]), numbered[2].strip()) if numbered else (0, text.strip())
        pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        parts = re.fullmatch(rf"({pattern})(?:\s*(<=|≤|<|=)\s*(.+))?", test, re.DOTALL)
        if not parts or not names:
            name = re.split("[<>=≤]", test)[0].strip()
            hint = f"Write {name}{settings.operator}…" if name in names else suggest(name, names)
            raise Order(text, 0).refuse(f"this is no attribute, nor a test on one. {hint}")
        order = Order(text, names.index(parts[1]))
        if node in orders:
            raise order.refuse(f"node {node} is forced twice.")
        if node and settings.max_leaves is not None:
            raise order.refuse("with --max-leaves only the root can be forced.")
        attribute = schema.attributes[order.column]
        orders[node] = _with_test(order, attribute, parts[2], parts[3], settings.operator)
    return orders


def _with_test(order: Order, attribute: Attribute, sign: str | None, rest: str, own: str) -> Order:
    if sign is None:
        return order
    if attribute.categorical and sign == "=":
        values = [rest] if rest in attribute.values else [v.strip() for v in rest.split(",")]
        for value in values:
            if value not in attribute.values:
                raise order.refuse(f'no value is "{value}". {suggest(value, attribute.values)}')
        return replace(order, subset=tuple(map(attribute.values.index, values)))
    if attribute.kind is Kind.NUMERIC and sign.replace("≤", "<=") == own:
        try:
            return replace(order, threshold=float(rest.replace(",", ".")))
        except ValueError:
            raise order.refuse(f'"{rest}" is not a number.') from None
    form = {Kind.NUMERIC: f"{own}NUMBER", Kind.DATE: ""}.get(attribute.kind, "=VALUE,VALUE")
    raise order.refuse(f"write it as {attribute.name}{form}.")


def obey(order: Order, sample: Sample, flow: Flow, totals: Totals, bests: Found) -> Judged:
    """The ordered split at a single node, whose attributes' best candidates are `bests`."""
    if order.threshold is None and not order.subset:
        own = bests[np.flatnonzero((bests.splits.column == order.column) & bests.admissible)]
        ranked = np.lexsort((own.splits.order(), -own.score(sample.settings.criterion).round(12)))
        found = own[ranked[:1]]
    else:
        found = _scored(order, Batch(sample, flow, totals))
    if not len(found):
        raise order.refuse("it gives no admissible split of that node's rows.")
    return Judged(sample, found, np.array([Verdict.LOWER]), np.array([False]), leading=False)


def _scored(order: Order, batch: Batch) -> Found:
    """Score the test as a two-valued attribute."""
    sample, columns = batch.sample, np.array([order.column])
    ranking, settings = sample.ranking, sample.settings
    codes = ranking.codes[order.column, batch.flow.rows][None]
    codes = (filled(batch, codes) if settings.fills else codes)[0]
    known = codes != ranking.missing
    splits = _splits(order, np.unique(codes[known]))
    switch = Switch(splits, sample.table.schema.attributes, settings.strict)
    codes[known] = switch.branches(0 * codes[known], ranking.value(columns, codes[known]))
    found = next(multiway(group(batch, columns, codes[None]))).best()
    placed = replace(splits, missing=found.splits.missing)
    return replace(found, splits=placed) if len(found) else found


def _splits(order: Order, present: Ints) -> Splits:
    if order.threshold is not None:
        return Splits.make(1, order.column, Shape.THRESHOLD, threshold=order.threshold)
    pool = 2 * present + ~np.isin(present, order.subset)
    return Splits.make(1, order.column, Shape.SUBSET, length=len(pool), pool=pool)
