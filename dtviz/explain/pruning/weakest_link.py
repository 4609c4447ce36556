"""Cost-complexity pruning: R(t), R(T_t) and g(t) at each step of the nested sequence."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from dtviz.explain.blocks import Block, Formula, Grid, Row, Section, Text
from dtviz.explain.calculator import rounding_note
from dtviz.explain.context import Context
from dtviz.explain.extent import with_tree
from dtviz.explain.pruning.choice import (
    ALPHA,
    COST,
    RISK,
    TREE,
    choice_blocks,
    is_decided,
    tree_name,
)
from dtviz.explain.pruning.numbers import decimals_for
from dtviz.explain.writer import joined
from dtviz.formula.equation import equate
from dtviz.formula.expression import Bars, Expr, Over, Symbol, literal
from dtviz.trace.node import Node
from dtviz.trace.pruning import CostComplexity

NODE, STRENGTH = Symbol("t"), Symbol("g")
BRANCH = TREE.sub(NODE)

_LEAVES_PER_STEP = 2
_FEWEST_LEAVES = 6
_NAMED_LEAVES = 6
_GAP = "\N{EM SPACE}"


def steps(c: Context, record: CostComplexity, most: int) -> Iterator[Block]:
    """Work at most `most` steps: the last ones, whose trees are the smallest."""
    trees = record.steps
    small = _FEWEST_LEAVES + _LEAVES_PER_STEP * most
    worked = [k for k in range(len(trees) - 1) if trees[k].leaves <= small][::-1][:most][::-1]
    if len(worked) < len(trees) - 1:
        yield c.say("pruning.links.last_steps", count=len(worked), total=len(trees) - 1)
    if worked:
        yield from _risks(c, worked[0], list(c.trace.node(0).walk(_cut(c, record, worked[0]))))
    for k in worked:
        title = c.text("pruning.links.step", step=k + 1, old=tree_name(k), new=tree_name(k + 1))
        yield Section(title, tuple(_step(c, record, k)), f"cut-{k + 1}")
    if len(trees) > 1:
        title = c.text("pruning.choice.title" if is_decided(record) else "pruning.choice.sequence")
        yield Section(title, tuple(choice_blocks(c, record)), "alpha")


def theory(c: Context, record: CostComplexity) -> Iterator[Block]:
    rows, by_error = c.rows, c.settings.risk == "error"
    if by_error:
        own = Symbol("e")(NODE) / Bars(rows)
    else:
        own = Bars(rows.sub(NODE)) / Bars(rows) * c.impurity(rows.sub(NODE))
    cost = equate(COST(TREE), RISK(TREE) + ALPHA * Bars(TREE))
    yield c.say("pruning.links.cost", "lead", tree=TREE, leaves=Bars(TREE), alpha=ALPHA)
    whole = equate(RISK(TREE), Over(RISK(NODE), NODE))
    yield Formula((cost, whole, equate(RISK(NODE), own)))
    facts = {"node": NODE, "errors": Symbol("e")(NODE), "rows": rows.sub(NODE), "branch": BRANCH}
    risk = c.text(f"pruning.links.risk_{c.settings.risk}", **facts)
    yield c.say("pruning.links.strength", "lead", risk=risk, alpha=ALPHA, **facts)
    yield Formula((equate(STRENGTH(NODE), (RISK(NODE) - RISK(BRANCH)) / (Bars(BRANCH) - 1)),))
    ties = c.text(f"pruning.links.{c.settings.tied_links}")
    yield c.say("pruning.links.method", g=STRENGTH(NODE), ties=ties, first=tree_name(0))


def _cut(c: Context, record: CostComplexity, step: int) -> frozenset[int]:
    return record.cut(step) | {trial.node for trial in c.trace.collapsed}


def _cost(c: Context, nodes: Sequence[Node]) -> Fraction:
    """Their R(t) together, times the weight of the whole table."""
    tallies = [node.tally for node in nodes]
    if c.settings.risk == "error":
        return sum((tally.weight - max(tally.counts) for tally in tallies), Fraction(0))
    return sum((tally.weight * c.measure.value(tally) for tally in tallies), Fraction(0))


def _risk(c: Context, nodes: Sequence[Node]) -> Expr:
    """Errors stay a fraction; impurities are one number."""
    cost, whole = _cost(c, nodes), c.trace.node(0).tally.weight
    return (
        c.amount(cost) / c.amount(whole) if c.settings.risk == "error" else c.number(cost / whole)
    )


def _risks(c: Context, step: int, nodes: list[Node]) -> Iterator[Block]:
    """R(t) of every node, several nodes to a line."""
    whole, by_error = c.amount(c.trace.node(0).tally.weight), c.settings.risk == "error"
    cells: list[tuple[Text, ...]] = []
    for node in sorted(nodes, key=lambda node: node.id):
        weight = c.amount(node.tally.weight)
        own = c.amount(_cost(c, [node])) if by_error else c.number(c.measure.value(node.tally))
        risk = c.number(_cost(c, [node]) / whole.value)
        cells.append((str(node.id), weight, own, risk, _GAP))
    own_head = Symbol("e")(NODE) if by_error else c.impurity(c.rows.sub(NODE))
    head = (NODE, Bars(c.rows.sub(NODE)), own_head, RISK(NODE), _GAP)
    across = min(3 if len(str(whole.amount)) < 5 and not c.settings.regression else 2, len(cells))
    down = -(-len(cells) // across)
    cells += [("",) * len(head)] * (across * down - len(cells))
    rows = tuple(Row(sum(cells[line::down], ())[:-1]) for line in range(down))
    yield c.say(
        "pruning.links.risks", "lead", tree=tree_name(step), total=equate(Bars(c.rows), whole)
    )
    yield Grid((head * across)[:-1], rows, ("crrrl" * across)[:-1], "risks")


def _strength(c: Context, node: Node, cut: frozenset[int]) -> Expr:
    leaves = node.leaves(cut)
    removed = literal(len(leaves)) - 1
    if c.settings.risk == "error":
        # Over a common denominator, to spare a fraction of fractions.
        added = c.amount(_cost(c, [node])) - c.amount(_cost(c, leaves))
        return added / (c.amount(c.trace.node(0).tally.weight) * removed)
    return (_risk(c, [node]) - _risk(c, leaves)) / removed


def step_alpha(c: Context, record: CostComplexity, step: int) -> Expr:
    """g(t) of the weakest link, whose cut gives tree `step`."""
    return _strength(c, c.trace.node(record.steps[step].cut[0]), _cut(c, record, step - 1))


def _step(c: Context, record: CostComplexity, k: int) -> Iterator[Block]:
    cut, weakest = _cut(c, record, k), record.steps[k + 1].cut
    root = c.trace.node(0)
    inner = sorted(
        (node for node in root.walk(cut) if not node.is_leaf and node.id not in cut),
        key=lambda node: node.id,
    )

    exact = {node.id: _strength(c.exactly, node, cut).value for node in inner}
    c = c.with_decimals(decimals_for(c, exact.values()))
    rows = []
    for node in inner:
        leaves = sorted(leaf.id for leaf in node.leaves(cut))
        names = joined(
            [*map(str, leaves[:_NAMED_LEAVES]), *["…"] * (len(leaves) > _NAMED_LEAVES)], ", "
        )
        risks = _risk(c, [node]), _risk(c, node.leaves(cut))
        worked = c.equation(STRENGTH(literal(node.id)), _strength(c, node, cut))
        cells = (str(node.id), names, literal(len(leaves)), *risks, worked)
        rows.append(Row(cells, "chosen" if node.id in weakest else "plain"))
    leaves_head = c.text("pruning.links.leaves_of", branch=BRANCH)
    head = (NODE, leaves_head, Bars(BRANCH), RISK(NODE), RISK(BRANCH), STRENGTH(NODE))
    caption = c.text("pruning.links.caption", old=tree_name(k), new=tree_name(k + 1))
    [picture] = c.tree(c.drawn(root, pruned=cut, cutting=weakest, compact=True), caption)
    yield from with_tree(Grid(head, tuple(rows), "clrrrl", "links"), picture)

    tied = sum(abs(value - exact[weakest[0]]) < 1e-30 for value in exact.values()) > len(weakest)
    figures = {
        node.id: (
            STRENGTH(literal(node.id)),
            c.number(_strength(c, node, cut)).value,
            exact[node.id],
        )
        for node in inner
    }
    yield from rounding_note(c, figures[weakest[0]], list(figures.values()))
    after = root.leaves(_cut(c, record, k + 1))
    yield c.say(
        "pruning.links.cut",
        "result",
        count=len(weakest),
        nodes=c.series([str(node) for node in weakest]),
        tie=c.text("pruning.links.tie") if tied else "",
        alpha=c.equation(ALPHA.sub(literal(k + 1)), c.number(step_alpha(c, record, k + 1))),
        tree=tree_name(k + 1),
        leaves=c.text("pruning.leaves", count=len(after)),
        risk=c.equation(RISK(tree_name(k + 1)), _risk(c, after)),
    )
