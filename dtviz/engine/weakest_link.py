"""Breiman's nested sequence of subtrees."""

import heapq
from dataclasses import dataclass

import numpy as np

from dtviz.arrays import Floats, Ints
from dtviz.trace.pruning import Step
from dtviz.trace.tree import Tree


@dataclass(frozen=True)
class Cut:
    node: int
    alpha: float
    leaves_lost: int
    risk_added: float


def tolerance(tree: Tree, alpha: Floats | float) -> Floats | float:
    """Alphas this close are equal."""
    return 1e-10 * alpha + 1e-15 * tree.risk[0]


def cuts(tree: Tree) -> list[Cut]:
    """The weakest links in the order in which they go, the deeper first among equals.

    Children first, each node learns the cuts below it that come no later than its own: starting
    from its whole subtree pruned, it takes back the strongest cut while that is stronger than
    itself. Merging the smaller heap into the larger makes this O(n log² n).
    """
    risk, first, arity = tree.risk.tolist(), tree.first.tolist(), tree.arity.tolist()
    noise = float(tolerance(tree, 0.0))
    below: dict[int, list[tuple[float, int, int, float]]] = {}
    for node in np.flatnonzero(tree.arity)[::-1].tolist():
        children = range(first[node], first[node] + arity[node])
        heaps = sorted((below.pop(child, []) for child in children), key=len)
        heap = heaps.pop()
        for other in heaps:
            for item in other:
                heapq.heappush(heap, item)
        added, lost = risk[node] - sum(risk[children.start : children.stop]), arity[node] - 1
        while heap and -heap[0][0] > added / lost * (1 + 1e-10) + noise:
            _, _, more_lost, more_added = heapq.heappop(heap)
            added, lost = added + more_added, lost + more_lost
        added = added if added > noise else 0.0
        heapq.heappush(heap, (-added / lost, node, lost, added))
        below[node] = heap

    ordered: list[Cut] = []
    for negative, node, lost, added in sorted(below.get(0, []), reverse=True):
        tied = ordered and -negative - ordered[-1].alpha <= -negative * 1e-10 + noise
        ordered.append(Cut(node, ordered[-1].alpha if tied else -negative, lost, added))
    return sorted(ordered, key=lambda cut: (cut.alpha, -tree.depth[cut.node], cut.node))


def sequence(tree: Tree) -> list[Step]:
    is_leaf = tree.arity == 0
    leaves, risk = int(is_leaf.sum()), float(tree.risk[is_leaf].sum())
    steps = [Step(0.0, (), leaves, risk)]
    links, ordered = [], cuts(tree)
    for cut, following in zip(ordered, [*ordered[1:], None], strict=False):
        leaves, risk = leaves - cut.leaves_lost, risk + cut.risk_added
        links.append(int(tree.ids[cut.node]))
        if not following or following.alpha > cut.alpha or tree.settings.tied_links == "singly":
            steps.append(Step(cut.alpha, tuple(sorted(links)), leaves, risk))
            links = []
    return steps


def leaf_from(tree: Tree, steps: list[Step]) -> Ints:
    """For each node, the first step at which it has no children."""
    when = np.where(tree.arity > 0, len(steps), 0)
    links = [node for step in steps for node in step.cut]
    when[np.searchsorted(tree.ids, links)] = [k for k, step in enumerate(steps) for _ in step.cut]
    for level in tree.levels[1:]:
        when[level] = np.minimum(when[level], when[tree.parent[level]])
    return when
