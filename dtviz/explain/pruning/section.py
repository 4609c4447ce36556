"""The pruning of the grown tree: what goes, and then the method's own steps."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from dtviz.explain.blocks import Block, Grid, Row, Section
from dtviz.explain.context import Context
from dtviz.explain.extent import PAGE, extent, fitting
from dtviz.explain.pruning import pessimistic, reduced_error, weakest_link
from dtviz.explain.pruning.choice import is_decided
from dtviz.explain.pruning.numbers import amount
from dtviz.trace.pruning import CostComplexity, Pessimistic, ReducedError

_Theory = Callable[[Context, Any], Iterator[Block]]
_Steps = Callable[[Context, Any, int], Iterator[Block]]

_METHODS: dict[type, tuple[_Theory, _Steps]] = {
    CostComplexity: (weakest_link.theory, weakest_link.steps),
    ReducedError: (reduced_error.theory, reduced_error.steps),
    Pessimistic: (pessimistic.theory, pessimistic.steps),
}
_STEPS = (60, 24, 16, 12, 9, 7, 5, 4, 3, 2, 1, 0)
"""How many steps to try working, until they fit."""
_MOST_DRAWN = 400


def pruning_section(c: Context) -> Section:
    """For a trace that was pruned or collapsed."""
    trace, small = c.trace, c.small
    blocks = [*_before_and_after(c), *_collapse(c)]
    if trace.pruning:
        theory, steps = _METHODS[type(trace.pruning)]
        room = inf if c.options.detail == "full" else c.room(6.5 if small else 3)
        for most in _STEPS if small or room == inf else _STEPS[_STEPS.index(7) :]:
            if extent(worked := list(steps(c, trace.pruning, most))) <= room:
                break
        blocks = [*theory(c, trace.pruning), *blocks, *worked]
    return Section(c.text(f"pruning.title.{c.settings.prune}"), tuple(blocks), "pruning")


def _before_and_after(c: Context) -> Iterator[Block]:
    trace = c.trace
    before, after = int((trace.grown.arity == 0).sum()), trace.summary.leaves
    leaves = c.text("pruning.leaves", count=before)
    record = trace.pruning
    if isinstance(record, CostComplexity) and not is_decided(record):
        yield c.say("pruning.start", leaves=leaves)
    elif before == after:
        yield c.say("pruning.unchanged", leaves=leaves)
        return  # The final tree, which follows, is the same.
    else:
        yield c.say("pruning.changed", leaves=leaves, count=after)
    if 1 < len(trace.grown) <= _MOST_DRAWN:
        cut = {node.id for node in trace.root.leaves() if not node.grown.is_leaf}
        kept = {node.id for node in trace.root.walk()}
        dropped = set(range(len(trace.grown))) - kept
        figure = c.drawn(trace.node(0), cutting=cut, dropped=dropped)
        caption = c.text("pruning.marked" if dropped else "pruning.before")
        yield from c.tree(figure, caption, 2 if c.small else 1)


def _collapse(c: Context) -> Iterator[Block]:
    if not c.settings.collapse:
        return
    trials = c.trace.collapsed
    yield c.say("pruning.collapse.lead", "lead" if trials else "plain", count=len(trials))
    lines = (
        Row((str(t.node), *(amount(c, n) for n in (t.weight, t.subtree_errors, t.leaf_errors))))
        for t in trials
    )
    if rows := tuple(fitting(lines, PAGE / 4)):
        head = ("node", "rows", "subtree_errors", "leaf_errors")
        yield Grid(tuple(c.text(f"pruning.head.{key}") for key in head), rows, "crrr")
    if len(rows) < len(trials):
        yield c.say("pruning.first_lines", "note", count=len(rows), total=len(trials))
