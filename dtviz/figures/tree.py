"""A tree, or a part of one, in any state of its growth or pruning."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from dtviz.figures.facts import Reckoning, answer_text, has_fractions
from dtviz.figures.figure import Figure
from dtviz.trace.node import Node
from dtviz.wording.conditions import condition_text

if TYPE_CHECKING:
    from dtviz.analysis.distributions import Distributions

_DESCRIBED = 15
"""The nodes that a text alternative names."""


class Role(Enum):
    TEST = auto()
    LEAF = auto()
    OPEN = auto()
    FOLDED = auto()


@dataclass(frozen=True, eq=False)
class TreeFigure(Figure):
    """Nodes are named by their ids. In a document, pass it through `pages.paginate`."""

    root: Node
    """`trace.root` for the final tree, `trace.node(0)` for the grown one, or any node below."""
    _: KW_ONLY
    expanded: Collection[int] | None = None
    """The tree so far: the nodes decided, leaves included. Other reached nodes show "?"."""
    current: int | None = None
    """A node to highlight."""
    path: Collection[int] = ()
    """Nodes to mark, with the edges between them: `{node.id for node in journey.nodes}`."""
    pruned: Collection[int] = ()
    """Nodes that pruning has already made leaves."""
    cutting: Collection[int] = ()
    """Nodes about to be made leaves. What hangs from them is struck off and dashed."""
    dropped: Collection[int] = ()
    """Further nodes to dash: those that a raised subtree replaces."""
    remarks: Mapping[int, str] = field(default_factory=dict)
    """One more line of plain text in a node, such as "g = 0,05" or a row's share."""
    compact: bool = False
    """Only the id, the test or the answer, and the class mix."""

    carried: Reckoning | None = None
    """To show in place of the exact impurities."""
    distributions: "Distributions | None" = None
    """Show in each test how its rows spread over the attribute."""

    # `paginate` sets the rest.
    name: str = ""
    """What other parts of the same tree call this one: "A", "B"."""
    folded: Mapping[int, str] = field(default_factory=dict)
    """Nodes whose subtrees are not here, each with the name of the part that has it, or ""."""
    branches: tuple[int, ...] | None = None
    """The root's branches that are here, if not all. `folded[root.id]` names the next part."""
    later_branches: int = 0
    """How many of the root's branches neither this part nor an earlier one has."""

    def role(self, node: Node) -> Role:
        if self.expanded is not None and node.id not in self.expanded:
            return Role.OPEN
        if node.is_leaf or node.id in self.pruned:
            return Role.LEAF
        return Role.FOLDED if node.id in self.folded and node is not self.root else Role.TEST

    def children(self, node: Node) -> tuple[Node, ...]:
        """Those that are drawn."""
        if self.role(node) is not Role.TEST:
            return ()
        if node is self.root and self.branches is not None:
            return tuple(node.children[branch] for branch in self.branches)
        return node.children

    def nodes(self) -> Iterator[Node]:
        """Those that are drawn, each before its children."""
        stack = [self.root]
        while stack:
            yield (node := stack.pop())
            stack.extend(reversed(self.children(node)))

    def is_struck(self, node: Node) -> bool:
        """Whether it is dropped, or hangs from a node that is being cut."""
        if node.id in self.dropped:
            return True
        return bool(self.cutting) and any(n.id in self.cutting for n in node.lineage[:-1])

    @cached_property
    def shows_errors(self) -> bool:
        """Whether leaves are written (n/errors), as they are where rows come in fractions."""
        return has_fractions(self.root.tree)

    def headline(self, node: Node) -> str:
        """The attribute tested, the answer, or "?"."""
        if self.role(node) is Role.OPEN:
            return "?"
        if node.split and self.role(node) is not Role.LEAF:
            return node.split.attribute.name
        return answer_text(self, node)

    @property
    def alt(self) -> str:
        nodes = list(islice(self.nodes(), _DESCRIBED + 1))
        sentences = [self.language.text("figures.tree.alt")]
        sentences += map(self._described, nodes[:_DESCRIBED])
        if len(nodes) > _DESCRIBED:
            sentences.append(self.language.text("figures.tree.alt_more"))
        return " ".join(sentences)

    def _described(self, node: Node) -> str:
        language = self.language
        place = language.text("figures.tree.place.root", id=node.id)
        if node.parent and node.condition:
            condition = condition_text(language, node.condition)
            facts = {"id": str(node.id), "parent": str(node.parent.id), "condition": condition}
            place = language.text("figures.tree.place.child", **facts)
        role = self.role(node).name.lower()
        states = {"current": (self.current,), "path": self.path, "cutting": self.cutting}
        clauses = [language.text(f"figures.tree.role.{role}", text=self.headline(node))]
        held = [state for state, ids in states.items() if node.id in ids]
        clauses += [language.text(f"figures.tree.state.{state}") for state in held]
        return f"{place}: {', '.join(clauses)}."
