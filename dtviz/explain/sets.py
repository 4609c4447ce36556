"""Sets of rows in words, in table cells and in formulas. Every part describes them the same way."""

from fractions import Fraction

from dtviz.explain.blocks import Formula, Reference, Strong, Text
from dtviz.explain.context import Context
from dtviz.explain.measures import MEAN, ROW, TARGET
from dtviz.explain.writer import joined
from dtviz.formula.equation import Equation, equate
from dtviz.formula.expression import Bars, Expr, Over, Symbol, literal
from dtviz.trace.exact import RowSet, Tally, exact
from dtviz.trace.node import Node

MOST_NAMED_ROWS = 20
_RATIO = "\u00a0:\u00a0"
"""Between counts. A comma would read as a decimal mark."""
_MOST_TERMS = 12
_CLASS_COLUMNS = 5
_CLASS_HEADS = 45
"""Characters."""


def row_names(c: Context, rows: RowSet) -> Text:
    """ "D1, D2, D8", with the share of a row that is there only in part."""
    table, parts = c.trace.sample.table, rows.fractions
    names: list[Text] = [
        (table.label(row), " (", c.amount(parts[row]), ")") if row in parts else table.label(row)
        for row in rows.rows.tolist()
    ]
    return joined(names, "; " if parts else ", ") or "–"


def size_text(c: Context, tally: Tally) -> Text:
    """ "5 examples", and their weight where that is another thing."""
    text = c.text("sets.examples", count=c.amount(tally.size))
    return (
        c.text("sets.weighing", rows=text, weight=c.amount(tally.weight))
        if c.weighted_rows
        else text
    )


def class_counts(c: Context, tally: Tally) -> Text:
    """ "9 Yes and 5 No". Of many classes, the most frequent."""
    present = [pair for pair in zip(tally.counts, c.trace.schema.classes, strict=True) if pair[0]]
    if len(present) > _CLASS_COLUMNS:
        present.sort(key=lambda pair: -pair[0])
    items = [
        c.text(
            "sets.of_class" if name[:1].isdigit() else "sets.count",
            n=c.amount(n),
            name=c.class_name(name),
        )
        for n, name in present[:_CLASS_COLUMNS]
    ]
    if len(present) > _CLASS_COLUMNS:
        rest = sum((n for n, _ in present[_CLASS_COLUMNS:]), Fraction(0))
        items.append(c.text("sets.other_classes", n=c.amount(rest)))
    return c.series(items)


def mean_of(c: Context, tally: Tally) -> Equation:
    return c.equation(MEAN, c.amount(tally.total) / c.amount(tally.weight))


def answer_of(c: Context, node: Node) -> Text:
    """Its class, or its mean."""
    if isinstance(node.prediction, str):
        return Strong(c.class_name(node.prediction))
    if c.trace.imported and not node.tree.answers_means:
        return Strong(c.number(exact(node.prediction)))
    source = next(above for above in reversed(node.lineage) if above.weight)
    return Strong(c.number(source.tally.mean))


def errors_of(node: Node) -> Fraction:
    """The weight outside its class, which in a given tree need not be the most frequent one."""
    return node.tally.weight - node.tally.counts[node.tree.predicted[node.index]]


def counts_cell(c: Context, tally: Tally) -> Text:
    """A whole set in one cell: its class counts, or its size and mean."""
    if not tally.weight:
        return "–"
    if c.settings.regression:
        return (c.amount(tally.weight), "; ", c.number(tally.mean))
    if not _has_class_columns(c):
        return c.amount(tally.weight)
    return joined([c.amount(count) for count in tally.counts], _RATIO)


def counts_legend(c: Context) -> Text:
    """What `counts_cell` holds."""
    if c.settings.regression:
        return (Bars(c.rows), "; ", MEAN)
    if not _has_class_columns(c):
        return Bars(c.rows)
    return joined([c.class_name(name) for name in c.trace.schema.classes], "\u00a0: ")


def totals_head(c: Context, name: Symbol) -> list[Text]:
    """Rows, then class counts or sums, then the weight."""
    sizes: list[Text] = [c.text("sets.size")] * c.weighted_rows
    if c.settings.regression:
        return [*sizes, Bars(name), Over(TARGET, ROW), Over(TARGET**2, ROW)]
    if _has_class_columns(c):
        return [*sizes, *map(c.class_name, c.trace.schema.classes), Bars(name)]
    return [*sizes, c.text("sets.classes"), Bars(name)]


def totals_cells(c: Context, tally: Tally) -> list[Text]:
    sizes: list[Text] = [c.amount(tally.size)] * c.weighted_rows
    if c.settings.regression:
        return [*sizes, *map(c.amount, (tally.weight, tally.total, tally.squares))]
    if _has_class_columns(c):
        return [*sizes, *map(c.amount, (*tally.counts, tally.weight))]
    return [*sizes, class_counts(c, tally), c.amount(tally.weight)]


def totals_align(c: Context) -> str:
    listed = not c.settings.regression and not _has_class_columns(c)
    return "r" * c.weighted_rows + (
        "lr" if listed else "r" * (len(totals_head(c, c.rows)) - c.weighted_rows)
    )


def _has_class_columns(c: Context) -> bool:
    classes = c.trace.schema.classes
    return len(classes) <= _CLASS_COLUMNS and sum(map(len, classes)) <= _CLASS_HEADS


def is_pure(tally: Tally) -> bool:
    if tally.counts:
        return sum(map(bool, tally.counts)) <= 1
    return not tally.weight or not tally.variance


def pattern_label(c: Context, tally: Tally) -> str:
    """Sets with the same counts, in any order, have the same impurity and share a formula."""
    numbers = sorted(filter(None, tally.counts)) or [tally.weight, tally.total, tally.squares]
    return f"{c.measure.key} " + " ".join(f"{n.numerator:x}/{n.denominator:x}" for n in numbers)


def pattern_name(c: Context, tally: Tally) -> Expr | None:
    """H(2, 3), where the counts are few."""
    counts = [c.amount(count) for count in tally.counts if count]
    return c.impurity(*counts) if 1 < len(counts) <= _CLASS_COLUMNS else None


def impurity_formula(c: Context, tally: Tally, *names: Expr | None) -> Formula:
    """From the fractions to the result, under a label that later sets with these counts cite."""
    first, *others = (name for name in names if name is not None)
    if is_pure(tally):
        return Formula((equate(first, *others, literal(0)),))
    label = pattern_label(c, tally)
    if label in c.shown:
        equation = c.equation(first, *others, c.number(c.impurity_of(tally)))
        return Formula((equation,), remark=c.text("sets.see", formula=Reference(label)))
    c.shown.add(label)
    steps = c.measure.steps(c, tally)
    if sum(map(bool, tally.counts)) > _MOST_TERMS:
        steps = [c.measure.definition(c.rows), c.number(steps[-1])]
    return Formula((c.equation(first, *others, *steps),), label)
