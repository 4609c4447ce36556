"""How well the tree answers rows that it has not seen."""

import math
from collections.abc import Iterator

import numpy as np

from dtviz.analysis.performance import LEAST_GROUP, Group, Performance
from dtviz.explain.blocks import Block, Grid, Paragraph, Picture, Row, Section, Strong, Text
from dtviz.explain.model.author import Author
from dtviz.explain.writer import joined
from dtviz.figures.performance import CurvesChart, ResidualsChart
from dtviz.table.model import Attribute
from dtviz.trace.condition import Condition
from dtviz.wording.conditions import branch_text

_MATRIX_CLASSES, _CONFUSIONS = 7, 8
_BY_GROUP = ("accuracy", "recall", "precision", "rmse", "mae", "bias")


def performance_section(a: Author) -> Section:
    unseen, training = a.review.unseen, a.review.training
    if unseen is None:
        blocks: list[Block] = [a.lead("needs.performance")]
        if training:
            rows = [
                Row((a.words(f"metric.{k}"), a.figure(k, v.value))) for k, v in training.items()
            ]
            blocks += [a.grid(["metric", "training"], rows), a.note("performance.optimistic")]
        return a.section("performance", *blocks)
    details = _residuals(a, unseen) if a.trace.schema.regression else _classes(a, unseen)
    return a.section(
        "performance",
        Paragraph(joined(list(_method(a, unseen))), "lead"),
        *_scores(a, unseen),
        *details,
        *_groups(a, unseen),
    )


def source_of_figures(a: Author, unseen: Performance) -> Text:
    answers, review = unseen.answers, a.review
    if answers.folding is None:
        name = answers.rows.source
        return a.words(
            f"performance.source.{'file' if name else 'test'}", name=name, count=answers.units.rows
        )
    column = review.date or review.together
    return a.words(
        f"performance.source.{answers.folding.kind}",
        folds=len(answers.rounds),
        column=column.attribute.name if column else "",
    )


def cutoff_sentence(a: Author) -> Iterator[Text]:
    decision = a.review.decision
    if decision.cutoff is not None and decision.positive is not None:
        cutoff = a.language.number(decision.cutoff)
        yield a.words("performance.cutoff", name=a.class_at(decision.positive), cutoff=cutoff)


def _method(a: Author, unseen: Performance) -> Iterator[Text]:
    answers = unseen.answers
    yield a.words("performance.measured", source=source_of_figures(a, unseen))
    if answers.folding:
        yield a.words("performance.refit." + ("imported" if a.trace.imported else "own"))
        if answers.shared:
            yield a.words("performance.shared", count=len(answers.rounds) - 1)
        kind = "dated" if answers.folding.kind == "dated" else "all"
        yield a.words(f"performance.pooled.{kind}", count=answers.units.rows)
    if a.review.together:
        yield a.words("performance.clusters", column=a.review.together.attribute.name)
    if answers.rows.weights is not None:
        yield a.words("performance.weighted")
    yield from cutoff_sentence(a)


def _scores(a: Author, unseen: Performance) -> Iterator[Block]:
    training, rows = a.review.training, []
    for name, own in unseen.scores.items():
        fitted = [a.figure(name, training[name].value)] if training else []
        trivial = a.figure(name, unseen.trivial[name].value)
        cells = Strong(a.figure(name, own.value)), a.interval(name, own), trivial, *fitted
        rows.append(Row((a.words(f"metric.{name}"), *cells)))
    yield a.grid(["metric", "unseen", "interval", "baseline", *["training"] * bool(training)], rows)
    notes = [a.words(f"performance.baseline.{a.kind}")]
    notes += [a.words("performance.optimistic")] if training else []
    if (positive := unseen.decision.positive) is not None:
        notes.append(a.words("performance.terms.positive", name=a.class_at(positive)))
    elif a.kind == "class":
        notes.append(a.words("performance.terms.macro"))
    yield Paragraph(joined([*notes, a.words(f"performance.terms.{a.kind}")]), "note")


def _classes(a: Author, unseen: Performance) -> Iterator[Block]:
    names = a.trace.schema.classes
    frequent = sorted(range(len(names)), key=lambda code: -unseen.by_class[code].rows)
    order = sorted(frequent[: a.plan.classes], key=names.__getitem__)
    rows = []
    for code in order:
        own = unseen.by_class[code]
        figures = (a.estimate("share", one) for one in (own.precision, own.recall, own.f1))
        rows.append(Row((a.class_at(code), str(own.rows), *figures)))
    errors = _matrix(a, unseen, order) if len(names) <= _MATRIX_CLASSES else _confusions(a, unseen)
    more = [a.note("errors.more", count=len(names) - len(order))] * (len(names) > len(order))
    table = a.grid(["class", "rows", "precision", "recall", "f1"], rows)
    yield a.section("errors", *errors, a.lead("errors.by_class"), table, *more)
    if unseen.curves:
        alone = len(unseen.curves) == 1
        caption = a.words(
            f"curves.{'one' if alone else 'several'}", name=a.class_at(min(unseen.curves))
        )
        yield a.section("curves", Picture(CurvesChart(unseen, style=a.style), caption))


def _matrix(a: Author, unseen: Performance, order: list[int]) -> Iterator[Block]:
    matrix, rows = unseen.confusion, []
    for code in [*order, *[len(order)] * bool(matrix[-1].any())]:
        name = a.class_at(code) if code < len(order) else a.words("errors.new_class")
        cells = [(Strong if said == code else str)(a.count(matrix[code, said])) for said in order]
        rows.append(Row((name, *cells, a.count(matrix[code].sum()))))
    total = a.words("head.total")
    sums = [*matrix.sum(axis=0)[order], matrix.sum()]
    rows.append(Row((total, *map(a.count, sums)), "total"))
    yield a.lead("errors.matrix")
    head = (a.words("head.matrix"), *map(a.class_at, order), total)
    yield Grid(head, tuple(rows), "l" + "r" * (len(order) + 1), "model")


def _confusions(a: Author, unseen: Performance) -> Iterator[Block]:
    matrix = unseen.confusion[:-1] * (1 - np.eye(unseen.confusion.shape[1]))
    cells = np.argsort(-matrix, axis=None, kind="stable")[:_CONFUSIONS]
    rows = [
        Row((a.class_at(true), a.class_at(said), a.count(matrix[true, said])))
        for true, said in (divmod(cell, len(matrix)) for cell in cells.tolist())
        if matrix[true, said]
    ]
    if rows:
        yield a.lead("errors.confusions")
        yield a.grid(["true", "predicted", "rows"], rows, "ll")


def _residuals(a: Author, unseen: Performance) -> Iterator[Block]:
    ends = unseen.residual_quantiles([0.05, 0.25, 0.75, 0.95])
    low, first, third, high = (a.figure("amount", end) for end in ends)
    yield a.section(
        "residuals",
        a.lead("residuals.spread", low=low, first=first, third=third, high=high),
        Picture(ResidualsChart(unseen, style=a.style), a.words("residuals.caption")),
    )


def _groups(a: Author, unseen: Performance) -> Iterator[Block]:
    if unseen.grouping is None:
        return
    attribute, flags = unseen.grouping.attribute, unseen.decision.positive is not None
    names = [name for name in _BY_GROUP if name in unseen.scores]
    rows = [
        Row(
            (
                group_name(a, attribute, group),
                str(group.rows),
                *[a.percent(group.flagged)] * flags,
                *(a.estimate(name, group.scores[name]) for name in names),
            )
        )
        for group in unseen.groups
    ]
    head = (attribute.name, a.words("head.rows"), *[a.words("head.flagged")] * flags)
    head += tuple(a.words(f"metric.{name}") for name in names)
    table = [Grid(head, tuple(rows), "l".ljust(len(head), "r"), "model")] if rows else []
    notes = [a.words("groups.flagged")] * flags + [a.words("groups.small", least=LEAST_GROUP)]
    yield Section(
        a.words("groups.title", column=attribute.name), (*table, Paragraph(joined(notes), "note"))
    )


def group_name(a: Author, attribute: Attribute, group: Group) -> Text:
    if group.low is None or group.high is None:
        return a.words("groups.rest")
    if math.isnan(group.low):
        return a.text("conditions.missing")
    if group.low == group.high:
        return a.cell(attribute, group.low)
    low, high = (end if math.isfinite(end) else None for end in (group.low, group.high))
    return branch_text(a.language, Condition(attribute, low=low, high=high))
