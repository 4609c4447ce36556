"""A tree tried on rows with known answers: its confusion matrix, its metrics, its errors."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from dtviz.arrays import Ints
from dtviz.explain import sets
from dtviz.explain.blocks import Block, Formula, Grid, Row, Strong, Text
from dtviz.explain.context import Context
from dtviz.explain.data import Column, table_blocks
from dtviz.explain.exam.answers import Answer
from dtviz.explain.exam.marking import Marker
from dtviz.formula.equation import equate
from dtviz.formula.expression import Bars, Expr, Number, Symbol, literal, total
from dtviz.table.model import Table

_CELLS = ("TP", "FP", "FN", "TN")
_MOST_TERMS = 12


def _sizes(table: Table) -> Ints:
    return np.ones(len(table), np.intp) if table.counts is None else table.counts


def _confusion(c: Context, table: Table) -> Ints:
    """By true and predicted class. The last line has the classes that training lacked."""
    width = len(c.trace.schema.classes)
    cells = np.zeros((width + 1, width), np.intp)
    np.add.at(cells, (table.y.astype(np.intp), c.trace.answer(table).classes), _sizes(table))
    return cells


def _accuracy(matrix: Ints) -> Expr:
    return total(map(literal, matrix.diagonal().tolist())) / int(matrix.sum())


def _cells(matrix: Ints, k: int) -> list[int]:
    hits, said, truly = (int(part.sum()) for part in (matrix[k, k], matrix[:, k], matrix[k]))
    return [hits, said - hits, truly - hits, int(matrix.sum()) - said - truly + hits]


def _metrics(tp: Expr, fp: Expr, fn: Expr) -> dict[str, Expr]:
    return {
        "precision": tp / (tp + fp),
        "recall": tp / (tp + fn),
        "f1": 2 * tp / (2 * tp + fp + fn),
    }


def _defined(fraction: Expr) -> bool:
    return bool(fraction.operands[1].value)


def _predictions(c: Context, table: Table) -> list[Number]:
    """Exact where a row ends in one leaf."""

    def one(row: int) -> Number:
        journey = c.trace.follow(table, row)
        end = journey.ends[0][0]
        whole = len(journey.ends) == 1 and end.weight
        return c.number(end.tally.mean if whole else float(journey.prediction))

    return list(map(one, range(len(table))))


def _losses(c: Context, table: Table) -> dict[str, Expr]:
    pairs = zip(table.y.tolist(), _predictions(c, table), strict=True)
    residuals = [c.number(literal(y) - said) for y, said in pairs]
    sizes = _sizes(table).tolist()

    def mean(terms: Sequence[Expr]) -> Expr:
        added = total(t if n == 1 else n * t for t, n in zip(terms, sizes, strict=True))
        return (added if len(terms) <= _MOST_TERMS else c.number(added)) / sum(sizes)

    return {"MSE": mean([r**2 for r in residuals]), "MAE": mean(list(map(Bars, residuals)))}


def _answered(c: Context, table: Table) -> Iterator[Block]:
    """The rows, each with the tree's answer."""
    shown = table if table.exam_sized else table.take(np.arange(100))
    columns: dict[str, list[Text]]
    if c.settings.regression:
        said = _predictions(c, shown)
        residuals = [c.number(literal(y) - p) for y, p in zip(shown.y.tolist(), said, strict=True)]
        columns = {"predicted": [*said], "residual": [*residuals]}
    else:
        classes, names = c.trace.answer(shown).classes, c.trace.schema.classes
        columns = {
            "predicted": [c.class_name(names[k]) for k in classes],
            "outcome": [Strong(c.text("exam.test.wrong")) if w else "" for w in classes != shown.y],
        }
    align = "r" if c.settings.regression else "l"
    added = (Column(c.text(f"exam.test.{key}"), cells, align) for key, cells in columns.items())
    yield from table_blocks(c, table, *added)


def trial_working(c: Context, table: Table, positive: Sequence[str]) -> Iterator[Block]:
    yield c.say("exam.test.lead", "lead")
    yield from _answered(c, table)
    if c.settings.regression:
        losses = {Symbol(name): loss for name, loss in _losses(c, table).items()}
        yield from (c.formula(name, loss) for name, loss in losses.items())
        yield _result(c, losses)
        return
    matrix, classes = _confusion(c, table), c.trace.schema.classes
    yield c.say("exam.test.matrix", "lead")
    names = [*map(c.class_name, classes), *[c.text("sets.new_class")] * bool(matrix[-1].any())]
    lines = (Row((name, *map(str, line))) for name, line in zip(names, matrix, strict=False))
    head = (c.text("exam.test.corner"), *names[: len(classes)])
    yield Grid(head, tuple(lines), "l" + "c" * len(classes), "confusion")
    accuracy = Symbol(c.language.text("outcome.accuracy"))
    yield c.formula(accuracy, _accuracy(matrix))
    for name in positive:
        yield from _class_working(c, name, _cells(matrix, classes.index(name)))


def _class_working(c: Context, name: str, cells: Sequence[int]) -> Iterator[Block]:
    symbols, numbers = list(map(Symbol, _CELLS)), list(map(literal, cells))
    counts = [equate(symbol, number) for symbol, number in zip(symbols, numbers, strict=True)]
    yield c.say("exam.test.positive", "lead", name=c.class_name(name), counts=c.series(counts))
    definitions, figures = _metrics(*symbols[:3]), dict[Symbol, Expr]()
    for key, fraction in _metrics(*numbers[:3]).items():
        symbol = Symbol(c.language.text(f"exam.test.{key}"))
        if _defined(fraction):
            figures[symbol] = fraction
            yield c.formula(symbol, definitions[key], fraction)
        else:
            yield Formula((equate(symbol, definitions[key]),), remark=c.text("exam.test.undefined"))
    if figures:
        yield _result(c, figures)


def _result(c: Context, figures: dict[Symbol, Expr]) -> Block:
    equations = [c.equation(name, c.number(figure)) for name, figure in figures.items()]
    return c.say("exam.results", "result", figures=c.series(equations))


def trial_answers(m: Marker, table: Table, positive: Sequence[str]) -> Iterator[Answer]:
    c, classes = m.c, m.c.trace.schema.classes
    if c.settings.regression:
        carried = _losses(c.reckoning(calculator=True), table)
        for name, loss in _losses(c.exactly, table).items():
            yield m.figure(name, loss.value, carried[name].value)
        return
    matrix = _confusion(c, table)
    for true, said in np.ndindex(len(classes), len(classes)):
        yield m.count(
            m.label("cell", true=classes[true], said=classes[said]), int(matrix[true, said])
        )
    yield m.figure(m.label("accuracy"), _accuracy(matrix).value)
    for name in positive:
        counts = map(literal, _cells(matrix, classes.index(name))[:3])
        for key, fraction in _metrics(*counts).items():
            if _defined(fraction):
                yield m.figure(m.label(key, name=name), fraction.value)


def error_rates(c: Context, validation: Table | None) -> dict[str, Expr]:
    leaves, rows = c.trace.root.leaves(), c.amount(c.trace.root.tally.weight)
    errors = c.amount(sum(map(sets.errors_of, leaves), Fraction(0)))
    penalty = literal(len(leaves)) * literal(c.settings.penalty)
    rates = {"optimistic": errors / rows, "pessimistic": (errors + penalty) / rows}
    if validation is not None:
        matrix = _confusion(c, validation)
        rates["validation"] = literal(int(matrix.sum() - matrix.trace())) / int(matrix.sum())
    return rates


def errors_working(c: Context, validation: Table | None) -> Iterator[Block]:
    rates = error_rates(c, validation)
    names = {key: Symbol("e", c.language.text(f"exam.errors.symbol.{key}")) for key in rates}
    leaves = sorted(c.trace.root.leaves(), key=lambda leaf: leaf.id)
    lines = [
        Row(
            (
                str(leaf.id),
                sets.answer_of(c, leaf),
                sets.counts_cell(c, leaf.tally),
                c.amount(sets.errors_of(leaf)),
            )
        )
        for leaf in leaves
    ]
    leaf, answer, errors = (c.text(f"exam.errors.{key}") for key in ("leaf", "answer", "errors"))
    yield c.say("exam.errors.optimistic", "lead")
    yield Grid((leaf, answer, sets.counts_legend(c), errors), tuple(lines), "clcr")
    yield c.formula(names["optimistic"], rates["optimistic"])
    yield c.say(
        "exam.errors.pessimistic", "lead", penalty=literal(c.settings.penalty), count=len(leaves)
    )
    yield c.formula(names["pessimistic"], rates["pessimistic"])
    if validation is not None:
        yield c.say("exam.errors.validation", "lead")
        yield from _answered(c, validation)
        yield c.formula(names["validation"], rates["validation"])
    yield _result(c, {names[key]: rate for key, rate in rates.items()})
