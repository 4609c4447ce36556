"""Where each test sends each value, as the engine answers. The page only looks it up."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dtviz.explain.context import Context
from dtviz.figures.facts import showing
from dtviz.interactive.nodes import is_cut_off
from dtviz.table.model import UNSEEN, Kind
from dtviz.trace.node import Node
from dtviz.trace.prediction import EQUALLY_LIKELY
from dtviz.trace.split import Split
from dtviz.wording.conditions import value_text


def routing(c: Context, nodes: Sequence[Node]) -> dict[str, Any]:
    """The form's fields, which are the attributes tested, and a route for each test."""
    tests = {node: node.split for node in nodes if node.split and not is_cut_off(node, nodes)}
    columns = sorted({split.column for split in tests.values()})
    spread = (
        float(c.trace.final.totals[:1].deviation(c.settings)[0]) if c.settings.regression else 0
    )
    return {
        "fields": [_field(c, k, [s for s in tests.values() if s.column == k]) for k in columns],
        "routes": {
            node.id: {"field": columns.index(split.column), **_route(c, node, split)}
            for node, split in tests.items()
        },
        "strict": c.settings.strict,
        "tie": EQUALLY_LIKELY,
        "decimals": showing(spread, c.decimals),
    }


def _field(c: Context, column: int, splits: Sequence[Split]) -> dict[str, Any]:
    attribute = c.trace.schema.attributes[column]
    if attribute.categorical:
        return {"name": attribute.name, "kind": "category", "values": attribute.values}
    if attribute.kind is Kind.NUMERIC:
        return {"name": attribute.name, "kind": "number"}
    # Whole days are cut at midnight or at noon.
    timed = any(2 * (split.threshold or 0) % 1 for split in splits)
    return {"name": attribute.name, "kind": "moment" if timed else "day"}


def _route(c: Context, node: Node, split: Split) -> dict[str, Any]:
    """By branch: the codes that it takes, and its share of an instance without the value."""
    tree, attribute, branches = node.tree, split.attribute, range(len(node.children))
    route: dict[str, Any] = {"missing": [tree.missing_shares[n.index] for n in node.children]}
    if tree.fills is not None:
        route["fill"] = value_text(c.language, attribute, tree.fills[node.index, 0])
    if attribute.categorical:
        codes = np.arange(UNSEEN, len(attribute.values))
        taken = tree.forks.switch.branches(np.full(len(codes), node.index), codes.astype(float))
        route["codes"] = [codes[taken == branch].tolist() for branch in branches]
    elif split.threshold is not None:
        route["threshold"] = split.threshold
        if split.shown != split.threshold:
            route["unrounded"] = value_text(c.language, attribute, split.threshold)
    return route
