"""Reduced-error pruning: each inner node against its subtree, on the validation rows."""

from collections.abc import Iterator

from dtviz.analysis.reaching import rows_reaching
from dtviz.explain import sets
from dtviz.explain.blocks import Block, Grid, Row, Text
from dtviz.explain.context import Context
from dtviz.explain.data import table_blocks
from dtviz.explain.pruning.numbers import amount
from dtviz.explain.writer import joined
from dtviz.formula.equation import Equation
from dtviz.formula.expression import Symbol
from dtviz.trace.pruning import ReducedError
from dtviz.wording.conditions import split_text

SUBTREE, LEAF = Symbol("e")(Symbol("T", Symbol("t"))), Symbol("e")(Symbol("t"))

_TRIALS_PER_STEP = 2
_NAMED_ROWS = 5


def theory(c: Context, record: ReducedError) -> Iterator[Block]:
    errors = c.text(f"pruning.reduced.errors_{'number' if c.settings.regression else 'class'}")
    tie = c.text(f"pruning.tie.{c.settings.prune_tie}")
    yield c.say("pruning.reduced.method", errors=errors, tie=tie, subtree=SUBTREE, leaf=LEAF)


def steps(c: Context, record: ReducedError, most: int) -> Iterator[Block]:
    validation, weight = c.trace.validation, amount(c, record.weight)
    assert validation is not None
    if record.set_aside:
        yield c.say("pruning.reduced.set_aside", count=weight, seed=c.settings.seed)
    else:
        yield c.say("pruning.reduced.given", count=weight)
    if validation.exam_sized:
        yield from table_blocks(c, validation)

    def quality(errors: float) -> Equation:
        wrong = amount(c, errors)
        if c.settings.regression:
            return c.equation(Symbol("MSE"), wrong / weight)
        return c.equation(Symbol(c.language.text("outcome.accuracy")), (weight - wrong) / weight)

    yield c.say("pruning.reduced.before", figure=quality(record.errors))
    reaching = rows_reaching(c.trace.grown, validation) if validation.exam_sized else {}
    total, rows = record.errors, []
    first = max(0, len(record.trials) - _TRIALS_PER_STEP * max(most, 4))
    for number, trial in enumerate(record.trials):
        total += (trial.leaf_errors - trial.subtree_errors) * trial.pruned
        if number < first:
            continue
        node, named = c.trace.node(trial.node), reaching.get(trial.node, [])
        assert node.split
        who: Text = amount(c, trial.weight)
        if 0 < len(named) <= _NAMED_ROWS and len(named) == trial.weight:
            who = (who, " (", joined(list(map(validation.label, named)), ", "), ")")
        outcome = f"{'prune' if trial.pruned else 'keep'}{'_tied' * trial.tied}"
        cells = (
            str(node.id),
            split_text(c.language, node.split),
            who,
            amount(c, trial.subtree_errors),
            sets.answer_of(c, node),
            amount(c, trial.leaf_errors),
            c.text(f"pruning.outcome.{outcome}"),
            amount(c, total),
        )
        rows.append(Row(cells, "chosen" if trial.pruned else "plain"))
    if rows:
        keys = ("node", "test", "rows", "as_leaf", "outcome", "total")
        words = [c.text(f"pruning.head.{key}") for key in keys]
        head = (*words[:3], SUBTREE, words[3], LEAF, *words[4:])
        yield Grid(head, tuple(rows), "cllrlrlr", "trials")
    if first:
        yield c.say("pruning.last_lines", "note", count=len(rows), total=len(record.trials))
    pruned = sum(trial.pruned for trial in record.trials)
    yield c.say("pruning.reduced.after", "result", count=pruned, figure=quality(total))
