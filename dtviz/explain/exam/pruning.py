"""A pruning question: its request, its working and its answers."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from dtviz.explain.blocks import Block, Grid, Row, Section, Text
from dtviz.explain.context import Context
from dtviz.explain.exam.answers import Answer
from dtviz.explain.exam.marking import Marker
from dtviz.explain.outcome import final_tree
from dtviz.explain.pruning import bounds
from dtviz.explain.pruning.choice import ALPHA, is_decided
from dtviz.explain.pruning.numbers import amount, decimals_for
from dtviz.explain.pruning.pessimistic import expected_errors
from dtviz.explain.pruning.section import pruning_section
from dtviz.explain.pruning.weakest_link import step_alpha
from dtviz.explain.writer import joined
from dtviz.formula.equation import equate
from dtviz.formula.expression import Symbol, literal, rounded
from dtviz.progress import notify
from dtviz.scoring.bounds import estimated_errors
from dtviz.trace.pruning import CostComplexity, Estimate, Pessimistic, ReducedError

_MOST_STEPS = 8
_MOST_TABULATED = 20


def pruning_request(c: Context, tree: Text) -> Text:
    """It states every setting that the result depends on, and follows from the settings alone."""
    settings, record = c.settings, c.trace.pruning
    sentences = [c.text(f"exam.prune.{settings.prune}", tree=tree)]
    sentences += [c.text("exam.prune.collapse")] * settings.collapse
    if isinstance(record, CostComplexity):
        return joined([*sentences, *_cost_complexity_terms(c)])
    if isinstance(record, Pessimistic):
        if settings.bound == "penalty":
            sentences.append(c.text("exam.prune.penalty", penalty=literal(settings.penalty)))
        sentences += [c.text("exam.prune.raising")] * settings.raising
        if record.slack:
            return joined([*sentences, c.text("pruning.visit.slack", slack=literal(record.slack))])
    return joined([*sentences, c.text(f"pruning.tie.{settings.prune_tie}")])


def _cost_complexity_terms(c: Context) -> Iterator[Text]:
    settings = c.settings
    yield c.text(f"exam.prune.risk_{settings.risk}", impurity=c.term("the_name"))
    yield c.text(f"pruning.links.{settings.tied_links}")
    loss = c.text(f"exam.prune.loss_{'mse' if settings.regression else settings.loss}")
    rule = c.text(f"exam.prune.select_{settings.select}", loss=loss)
    if settings.alpha is not None:
        yield c.text("exam.prune.alpha", alpha=equate(ALPHA, literal(settings.alpha)))
    elif settings.cp is not None:
        yield c.text("exam.prune.cp", cp=equate(Symbol("cp"), literal(settings.cp)), alpha=ALPHA)
    elif c.trace.validation is not None:
        yield c.text("exam.prune.validation", rule=rule)
    elif isinstance(c.trace.pruning, CostComplexity) and c.trace.pruning.folds:
        yield c.text("exam.prune.folds", count=c.trace.pruning.folds, rule=rule)


def bound_handout(c: Context) -> Iterator[Block]:
    """The estimate's formula. The binomial one has none, so its values are given instead."""
    record = c.trace.pruning
    if not isinstance(record, Pessimistic) or c.settings.bound == "penalty":
        return
    yield from bounds.definition(c)
    if c.settings.bound == "binomial":
        yield from _every_rate(c) if c.trace.table else _rates_of_nodes(c, record)


def _rates_of_nodes(c: Context, record: Pessimistic) -> Iterator[Block]:
    """For a tree whose counts the students have."""
    leaves = [leaf for visit in record.visits for leaf in (visit.leaf, *visit.subtree)]
    rates = {(e.weight, e.errors): bounds.rate(c, e).result for e in leaves if e.errors}
    if lines := [Row((amount(c, n), amount(c, e), rates[n, e])) for n, e in sorted(rates)]:
        head = (bounds.ROWS, bounds.ERRORS, bounds.RATE(bounds.ERRORS, bounds.ROWS))
        yield Grid(head, tuple(lines), "rrr")


def _every_rate(c: Context) -> Iterator[Block]:
    """For every leaf that a small table of whole rows could give, so that none is pointed at."""
    sample, classes = c.trace.sample, len(c.trace.schema.classes)
    rows = round(c.trace.node(0).size)
    if rows > _MOST_TABULATED or c.weighted_rows or any(sample.incomplete):
        notify(
            "Students cannot work the binomial bound of this table by hand, and the text does not "
            'list its values. Set bound = "normal" or "penalty", or prune = "none".'
        )
        return

    def rate(errors: int, n: int) -> Text:
        if errors > n - ceil(n / classes):
            return ""
        return rounded(estimated_errors(n, errors, c.settings) / n, c.decimals)

    errors = range(rows - ceil(rows / classes) + 1)
    lines = (Row((str(n), *(rate(e, n) for e in errors))) for n in range(1, rows + 1))
    head: list[Text] = [bounds.ROWS, equate(bounds.ERRORS, literal(0)), *map(str, errors[1:])]
    yield c.say("exam.prune.rates", "lead", rate=bounds.RATE(bounds.ERRORS, bounds.ROWS))
    yield Grid(tuple(head), tuple(lines), "r" * len(head), "data")


def pruning_working(c: Context) -> Iterator[Block]:
    yield from pruning_section(c).blocks
    if not isinstance(record := c.trace.pruning, CostComplexity) or is_decided(record):
        yield Section(c.text("outcome.title"), tuple(final_tree(c)))


def pruning_answers(m: Marker) -> Iterator[Answer]:
    trace, record = m.c.trace, m.c.trace.pruning
    match record:
        case CostComplexity():
            yield from _sequence(m, record)
            if not is_decided(record):
                return
        case ReducedError():
            yield from _trials(m, record)
        case Pessimistic():
            yield from _visits(m, record)
    yield m.count(m.label("leaves_after"), trace.summary.leaves)


def _at(m: Marker, node: int, answer: Answer) -> Answer:
    """Only in a given tree do students know a node by its number."""
    if m.c.trace.grown.drawn and not m.c.settings.raising:
        return replace(answer, label=m.label("at_node", node=node, label=answer.label))
    path = m.path(m.c.trace.node(node)) or m.label("the_root")
    return replace(answer, label=m.label("at_path", path=path, label=answer.label), revealing=True)


def _sequence(m: Marker, record: CostComplexity) -> Iterator[Answer]:
    steps = record.steps[1 : _MOST_STEPS + 1]
    m = m.with_decimals(decimals_for(m.c, (step.alpha for step in steps)))
    yield m.count(m.label("steps"), len(record.steps) - 1)
    for k, step in enumerate(steps, 1):
        carried = step_alpha(m.c.reckoning(calculator=True), record, k).value
        yield replace(m.figure(m.label("alpha", step=k), step.alpha, carried), revealing=k > 1)
        yield replace(m.count(m.label("leaves_at", step=k), step.leaves), revealing=k > 1)


def _trials(m: Marker, record: ReducedError) -> Iterator[Answer]:
    yield m.count(m.label("errors_before"), record.errors)
    for trial in record.trials[-_MOST_STEPS:]:
        outcome = "prune" if trial.pruned else "keep"
        yield _at(m, trial.node, m.among(m.label("outcome"), "pruning", outcome))
    saved = sum(t.subtree_errors - t.leaf_errors for t in record.trials if t.pruned)
    yield m.count(m.label("errors_after"), record.errors - saved)


def _visits(m: Marker, record: Pessimistic) -> Iterator[Answer]:
    def estimate(key: str, leaves: tuple[Estimate, ...]) -> Answer:
        carried = expected_errors(m.c.reckoning(calculator=True), leaves).value
        return m.figure(m.label(key), sum(leaf.expected for leaf in leaves), carried)

    for visit in record.visits[-_MOST_STEPS:]:
        options = "raising" if m.c.settings.raising else "pruning"
        for answer in (
            estimate("as_leaf", (visit.leaf,)),
            estimate("as_subtree", visit.subtree),
            m.among(m.label("outcome"), options, visit.outcome),
        ):
            yield _at(m, visit.leaf.node, answer)
