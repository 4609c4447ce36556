"""All the data of one page. The scripts in `templates/html/` read it under these names."""

from typing import Any

from dtviz.explain.blocks import Document, Section, walk
from dtviz.explain.context import Context
from dtviz.figures.palette import class_colours
from dtviz.interactive.nodes import node_records, shown_nodes
from dtviz.interactive.practice import exercises
from dtviz.interactive.routes import routing
from dtviz.interactive.steps import steps

MOST_EXPLORED, MOST_STEPPED = 2000, 300
"""Nodes, counted level by level, of the final tree and of the tree as grown."""


def tree_data(c: Context) -> dict[str, Any]:
    """The final tree, and how it routes an instance. This needs no training rows."""
    trace, language, classes = c.trace, c.language, c.trace.schema.classes
    nodes = shown_nodes(trace.root, MOST_EXPLORED)
    colours = class_colours(classes)
    return {
        "words": language.entry("interactive.page")
        | {"tree": language.entry("figures.tree"), "gains": language.entry("figures.gains")},
        "mark": language.entry("common.decimal_mark"),
        "target": trace.schema.target.name,
        "classes": [{"name": name, "colour": colours[name]} for name in classes],
        "score": c.symbols.ratio if c.by_ratio else c.symbols.gain,
        "tree": {"nodes": node_records(c, nodes), "total": len(trace.final)},
        "routing": routing(c, nodes),
    }


def sheet_data(c: Context, sheet: Document) -> dict[str, Any]:
    trace, data = c.trace, tree_data(c)
    anchors = {block.anchor for block in walk(sheet.blocks) if isinstance(block, Section)}
    nodes = shown_nodes(trace.node(0), MOST_STEPPED)
    if trace.final is not trace.grown or len(nodes) < len(trace.grown):
        data["grown"] = {"nodes": node_records(c, nodes), "total": len(trace.grown)}
    data |= {"steps": steps(c, nodes, anchors), "calculator": c.calculator}
    if c.options.practice:
        worked = [step["current"][0] for step in data["steps"] if step["kind"] == "grow"]
        data["practice"] = exercises(c, [n for n in worked if f"node-{n}" in anchors] or worked[:1])
    return data
