"""The tree grown: as many nodes worked as the pages allow, and the rest summarised."""

from collections.abc import Iterator, Sequence
from math import inf

from dtviz.explain import sets
from dtviz.explain.blocks import Block, Grid, Row, Section, Text
from dtviz.explain.context import Context
from dtviz.explain.detail import ABRIDGED, BRIEF, DETAILS, FULL, Detail
from dtviz.explain.extent import PAGE, ROW, extent, fitting
from dtviz.explain.node import MOST_CHILDREN, contested, node_section
from dtviz.progress import report_progress
from dtviz.trace.node import Node
from dtviz.wording.conditions import condition_text, split_text

_NODES_OF_A_LARGE_TABLE = 3
_BRIEF_NODE = 0.55 * PAGE
_SUMMARY = 0.9 * PAGE
_LEAST_PER_ATTRIBUTE = 130
_MOST_DRAWN = 40


def growth_section(c: Context, room: float = inf) -> Section:
    """`room` is in pt. It binds only while neither `detail` nor `nodes` was chosen."""
    options, small = c.options, c.trace.sample.table.exam_sized
    pending = contested(c.trace.grown) or [0]
    most = (
        options.nodes if options.nodes is not None else None if small else _NODES_OF_A_LARGE_TABLE
    )
    planned = pending[:most]
    details = [FULL, ABRIDGED, BRIEF][0 if small else 1 :]
    if options.detail != "auto":
        details = [DETAILS[options.detail]]
    if not options.bounded:
        room = inf
    sections: list[Block] = []
    shortened = False
    for done, number in enumerate(planned):
        report_progress(f"Working node {done + 1} of {len(planned)}")
        left = len(planned) - done - 1
        usable = room - _SUMMARY * (done + 1 < len(pending))
        # Leave room to work the others briefly. If they cannot all fit, the root comes first.
        allowance = max(usable - left * _BRIEF_NODE, 0 if done else usable / 2)
        found = _richest(c, c.trace.node(number), pending[done + 1 :], details, allowance)
        section, detail, draft = found
        if done and extent([section]) > usable:
            break
        c.shown.update(draft.shown)
        sections.append(section)
        room, shortened = room - extent([section]), shortened or detail is not FULL
    worked = len(sections)
    if worked < len(pending):
        sections.append(_summary(c, set(pending[:worked]), set(pending)))
    preface = list(_preface(c, worked, len(pending), shortened))
    return Section(c.text("growth.title"), (*preface, *sections), "growth")


def _richest(
    c: Context, node: Node, later: Sequence[int], details: Sequence[Detail], allowance: float
) -> tuple[Section, Detail, Context]:
    """The node at the first detail that fits, or else at the last."""
    for detail in details:
        if detail is not details[-1] and least_extent(node, detail, allowance) > allowance:
            continue
        draft = c.draft()
        so_far = _tree_so_far(c, node, later) if detail.figures else []
        section = node_section(draft, node, detail, *so_far)
        if extent([section]) <= allowance:
            break
    return section, detail, draft


def least_extent(node: Node, detail: Detail, enough: float) -> float:
    """A bound that costs little, so that a node far too long is never written."""
    least = 0.0
    for test in node.bests()[: detail.attributes]:
        least += _LEAST_PER_ATTRIBUTE * test.admissible
        if (
            detail is FULL
            and enough < inf
            and (tests := len(node.listing(test.attribute))) <= detail.listed
        ):
            least += ROW * (tests - 1)
        if least > enough:
            break
    return least


def _tree_so_far(c: Context, node: Node, later: Sequence[int]) -> list[Block]:
    """Not after the last node: the whole tree follows."""
    if not later or node.is_leaf:
        return []
    tree = c.trace.grown
    reached = int(tree.first[node.index] + tree.arity[node.index])
    if reached > _MOST_DRAWN:
        return []
    decided = set(range(reached)).difference(later)
    figure = c.drawn(c.trace.node(0), expanded=decided, current=node.id, compact=True)
    return c.tree(figure, c.text("growth.so_far"))


def _preface(c: Context, worked: int, pending: int, shortened: bool) -> Iterator[Block]:
    if worked < pending:
        yield c.say("growth.first_nodes", count=worked, total=pending)
    if shortened:
        yield c.say("growth.shortened")


def _summary(c: Context, worked: set[int], contests: set[int]) -> Section:
    """A line for each node that is still to be decided or mentioned, while there is room."""
    tree = c.trace.grown

    def is_told(number: int) -> bool:
        parent = int(tree.parent[number])
        listed = parent in worked and number - tree.first[parent] < MOST_CHILDREN
        return number in worked or (listed and number not in contests)

    numbers = [number for number in range(len(tree)) if not is_told(number)]
    nodes = map(c.trace.node, numbers)
    room = inf if c.options.detail == "full" and c.trace.sample.table.exam_sized else _SUMMARY - 100
    lines = tuple(fitting((_line(c, node) for node in nodes), room))
    head = [c.text(f"growth.{key}") for key in ("node", "parent", "branch")]
    head += [
        sets.counts_legend(c),
        c.impurity,
        c.text("growth.decision"),
        c.ratio if c.by_ratio else c.gain,
    ]
    blocks: list[Block] = [Grid(tuple(head), lines, "rrlcrlr", "summary")]
    if len(lines) < len(numbers):
        blocks.append(c.say("growth.unlisted", "note", count=len(numbers) - len(lines)))
    return Section(c.text("growth.summary"), tuple(blocks), "summary")


def _line(c: Context, node: Node) -> Row:
    decision: tuple[Text, Text]
    if chosen := node.chosen:
        decision = split_text(c.language, chosen.split), c.number(c.scored(node, chosen).score)
    else:
        reason = c.text(f"stopping.brief.{node.stop.key}")
        decision = c.text("growth.leaf", answer=sets.answer_of(c, node), reason=reason), ""
    place = ("–", "–")
    if node.parent and node.condition:
        place = str(node.parent.id), condition_text(c.language, node.condition)
    figures = sets.counts_cell(c, node.tally), c.number(c.impurity_of(node.tally))
    return Row((str(node.id), *place, *figures, *decision))
