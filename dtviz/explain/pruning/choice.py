"""Cost-complexity pruning: which tree of the sequence is kept, and why."""

from collections.abc import Iterator
from fractions import Fraction

from dtviz.explain.blocks import Block, Formula, Grid, Picture, Row, Text
from dtviz.explain.calculator import rounding_note
from dtviz.explain.context import Context
from dtviz.explain.data import table_blocks
from dtviz.explain.pruning.numbers import amount, decimals_for
from dtviz.explain.writer import joined
from dtviz.figures.complexity import CostChart, LossChart
from dtviz.formula.equation import equate
from dtviz.formula.expression import Bars, Expr, Number, Sqrt, Symbol, literal, rounded
from dtviz.trace.pruning import CostComplexity, Step

ALPHA, RISK, TREE = Symbol("α"), Symbol("R"), Symbol("T")
COST, LOSS, ERROR, INDEX = RISK.sub(ALPHA), Symbol("L"), Symbol("SE"), Symbol("k")

_MOST_LISTED = 16


def tree_name(step: int) -> Symbol:
    return TREE.sub(literal(step))


def is_decided(record: CostComplexity) -> bool:
    """A given tree may come with neither an alpha nor rows to choose by: it has just a sequence."""
    return record.alpha is not None or record.best is not None


def choice_blocks(c: Context, record: CostComplexity) -> Iterator[Block]:
    listed = _listed(record)
    c = c.with_decimals(decimals_for(c, _compared(record, listed)))
    yield c.say("pruning.choice.ranges", tree=TREE.sub(INDEX), alpha=ALPHA.sub(INDEX))
    if record.best is not None:
        yield from _held_out(c, record)
    given = _given_alpha(c, record)
    if given is not None and c.settings.cp is not None:
        product = literal(c.settings.cp) * _figure(c, record.steps[-1].risk)
        name = Symbol("cp") * RISK(tree_name(len(record.steps) - 1))
        yield c.say("pruning.choice.cp", "lead", alpha=c.equation(ALPHA, name, product))
    elif given is not None:
        yield c.say("pruning.choice.given", "lead", alpha=equate(ALPHA, given))
    yield _sequence(c, record, listed, given)
    if len(listed) < len(record.steps):
        yield c.say("pruning.choice.some_trees", "note", count=len(listed), total=len(record.steps))
    if is_decided(record):
        yield from _conclusion(c, record)
        yield Picture(CostChart(c.trace, **c.look), c.text("pruning.choice.cost_chart"))
    if record.best is not None:
        yield Picture(LossChart(c.trace, **c.look), c.text("pruning.choice.loss_chart"))


def _listed(record: CostComplexity) -> list[int]:
    """Every step, or the ends of the sequence and those around the choice."""
    last, near = len(record.steps) - 1, (record.chosen, record.best)
    if last < _MOST_LISTED:
        return list(range(last + 1))
    wanted = {0, *range(last - 4, last + 1)}
    wanted |= {k + shift for k in near if k is not None for shift in range(-2, 3)}
    return sorted(k for k in wanted if 0 <= k <= last)


def _compared(record: CostComplexity, listed: list[int]) -> list[float]:
    """The figures that decide, which must not print alike."""
    if record.alpha is not None:
        near = record.steps[max(record.chosen - 1, 0) : record.chosen + 2]
        return [step.risk + record.alpha * step.leaves for step in near]
    losses = sorted(record.steps[k].loss or 0 for k in listed)
    return losses[:2]


def _given_alpha(c: Context, record: CostComplexity) -> Number | None:
    if record.alpha is None:
        return None
    return literal(record.alpha) if c.settings.cp is None else c.number(record.alpha)


def _figure(c: Context, value: float | None) -> Number:
    """A float of the record. It is exact if it has few digits, as 0.25 and 0 have."""
    number = rounded(Fraction(f"{value or 0:.12g}"), c.decimals)
    return number if number.exact and c.small else c.number(value or 0)


def _held_out(c: Context, record: CostComplexity) -> Iterator[Block]:
    settings = c.settings
    kind = "mse" if settings.regression else settings.loss
    loss = c.text(f"pruning.choice.loss.{kind}", loss=LOSS)
    rows = amount(c, record.held_out or 0)
    if record.folds is None:
        yield c.say("pruning.choice.validation", count=rows, loss=loss)
        if c.trace.validation is not None and c.trace.validation.exam_sized:
            yield from table_blocks(c, c.trace.validation)
    else:
        table, folds = c.trace.sample.table, c.text("pruning.choice.given_folds")
        if table.folds is None:
            folds = c.text("pruning.choice.drawn_folds", seed=settings.seed)
        mean = Sqrt(ALPHA.sub(INDEX) * ALPHA.sub(INDEX + 1))
        facts = {"folds": folds, "mean": mean, "tree": TREE.sub(INDEX), "loss": loss}
        yield c.say("pruning.choice.cross_validation", count=record.folds, **facts)
        if record.parts:
            parts = ("{" + ", ".join(map(table.label, part)) + "}" for part in record.parts)
            yield c.say("pruning.choice.parts", "note", parts=joined(list(parts), "; "))
    size = Symbol("N")
    spread = LOSS * (1 - LOSS) if kind == "error" else Symbol("s") ** 2
    key = "rate_error" if kind == "error" else "mean_error"
    yield c.say(
        f"pruning.choice.{key}",
        error=equate(ERROR, Sqrt(spread / size)),
        size=equate(size, rows),
        variance=spread,
    )


def _sequence(c: Context, record: CostComplexity, listed: list[int], given: Number | None) -> Grid:
    alphas = c.with_decimals(decimals_for(c, (record.steps[k].alpha for k in listed)))
    tree, measured = TREE.sub(INDEX), record.best is not None
    head: list[Text] = [INDEX, ALPHA.sub(INDEX), Bars(tree), RISK(tree)]
    head += [COST(tree)] * (given is not None) + [LOSS, ERROR] * measured

    def cells(k: int, step: Step) -> Iterator[Text]:
        yield from (
            str(k),
            _figure(alphas, step.alpha),
            literal(step.leaves),
            _figure(c, step.risk),
        )
        if record.alpha is not None:
            yield _figure(c, step.risk + record.alpha * step.leaves)
        if measured:
            yield from (_figure(c, step.loss), _figure(c, step.standard_error))

    chosen = record.chosen if is_decided(record) else None
    rows = (
        Row(tuple(cells(k, record.steps[k])), "chosen" if k == chosen else "plain") for k in listed
    )
    return Grid(tuple(head), tuple(rows), "c" + "r" * (len(head) - 1), "sequence")


def _conclusion(c: Context, record: CostComplexity) -> Iterator[Block]:
    chosen = record.steps[record.chosen]
    kept = {
        "tree": tree_name(record.chosen),
        "leaves": c.text("pruning.leaves", count=chosen.leaves),
    }
    if (given := _given_alpha(c, record)) is not None:
        cost: Expr = _figure(c, chosen.risk) + given * chosen.leaves
        least = c.equation(COST(tree_name(record.chosen)), cost)
        yield c.say("pruning.choice.cheapest", "result", cost=least, **kept)
        return
    assert record.best is not None
    best = record.steps[record.best]
    loss, error = _figure(c, best.loss), _figure(c, best.standard_error)
    if c.settings.select == "min":
        yield c.say("pruning.choice.least", "result", loss=equate(LOSS, loss), **kept)
        return
    yield c.say("pruning.choice.one_se", "lead", best=tree_name(record.best))
    yield Formula((c.equation(LOSS + ERROR, loss + error),))
    bar = [
        w.number(_figure(w, best.loss) + _figure(w, best.standard_error)) for w in (c, c.exactly)
    ]
    losses = [
        (LOSS(tree_name(k)), _figure(c, step.loss).value, _figure(c.exactly, step.loss).value)
        for k, step in enumerate(record.steps[record.chosen :], record.chosen)
    ]
    yield from rounding_note(c, (LOSS + ERROR, bar[0].value, bar[1].value), losses)
    own = equate(LOSS, _figure(c, chosen.loss))
    yield c.say("pruning.choice.smallest", "result", loss=own, **kept)
