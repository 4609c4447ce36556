"""A tree as text: indented for the terminal, or as Graphviz source. Both have every node."""

from dtviz.figures import facts
from dtviz.figures.cards import leaf_fill
from dtviz.figures.fonts import STACK, wrap
from dtviz.figures.palette import GREY, PAPER
from dtviz.figures.quoting import dot_label, printable
from dtviz.figures.tree import Role, TreeFigure
from dtviz.trace.node import Node
from dtviz.wording.conditions import branch_text, condition_text


def indented(figure: TreeFigure) -> list[str]:
    lines, stack = [], [(figure.root, "", "")]
    while stack:
        node, lead, indent = stack.pop()
        branch = f"{condition_text(figure.language, node.condition)} → " if node.condition else ""
        headline, *details = _description(figure, node)
        answer = headline if figure.role(node) is Role.LEAF else f"{headline}?"
        lines.append(printable(f"{lead}{branch}[{node.id}] {answer}   {'; '.join(details)}"))
        for place, child in enumerate(reversed(figure.children(node))):
            corner, rail = ("├─ ", "│  ") if place else ("└─ ", "   ")
            stack.append((child, indent + corner, indent + rail))
    return lines


def dot_source(figure: TreeFigure, footer: str) -> str:
    from graphviz import Digraph

    font = {"fontname": ",".join(STACK), "fontsize": "10"}
    graph = Digraph(
        "tree",
        graph_attr=font | {"ordering": "out", "label": dot_label(footer), "fontcolor": GREY},
        node_attr=font | {"shape": "box"},
        edge_attr=font,
    )
    for node in figure.nodes():
        leaf = figure.role(node) is Role.LEAF
        fill = leaf_fill(node) if leaf else PAPER
        name = figure.language.text("figures.tree.node", id=node.id)
        label = _wrapped(name, *_description(figure, node))
        graph.node(
            str(node.id), label, style="filled,rounded" if leaf else "filled", fillcolor=fill
        )
        if node.parent and node.condition:
            label = _wrapped(branch_text(figure.language, node.condition))
            graph.edge(str(node.parent.id), str(node.id), label)
    return graph.source


def _description(figure: TreeFigure, node: Node) -> list[str]:
    """The headline, then the facts."""
    headline, leaf = figure.headline(node), figure.role(node) is Role.LEAF
    if not node.weight:
        return [headline, figure.language.text("figures.tree.empty")]
    if leaf and figure.shows_errors:
        headline += f" {facts.errors_text(figure, node)}"
    statistics = [
        " ".join(fact)
        for fact in facts.statistics(figure, node, leaf=leaf, errors=figure.shows_errors)
    ]
    counts = [f"{name}: {count}" for _, name, count in facts.class_counts(figure, node)]
    return [headline, *statistics, *counts]


def _wrapped(*texts: str) -> str:
    return dot_label(*(line for text in texts for line in wrap(text, 200, most=100)))
