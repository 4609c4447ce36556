"""The conventions that bear on this table. Under others, the same rows give another tree."""

from collections.abc import Iterator, Sequence

from dtviz.explain.blocks import Text
from dtviz.explain.context import Context
from dtviz.explain.ranking import too_small
from dtviz.explain.score import shows_gain, shows_weighted
from dtviz.explain.stopping import variation_definition
from dtviz.explain.writer import joined
from dtviz.formula.equation import equate
from dtviz.formula.expression import Log2, Symbol, literal
from dtviz.table.model import Kind


def conventions(c: Context) -> list[Text]:
    """An item per topic."""
    topics = (
        [*_impurity(c, logarithms=c.measure.key == "entropy" or bool(c.trace.node(0).best))],
        [*_categories(c), *_empty_branches(c)],
        [*_thresholds(c)],
        [*_split_ties(c), *_leaf_ties(c)],
        [*_admissible(c), *_limits(c)],
        [*_missing(c)],
        [*_weights(c)],
        [*_leaves(c)],
        [*rounding(c)],
    )
    return [joined(sentences) for sentences in topics if sentences]


def notation(contexts: Sequence[Context]) -> list[Text]:
    """How impurities are written, once for several questions with their own criteria."""
    in_bits = any(c.measure.key == "entropy" for c in contexts)
    return [rule for c in contexts[:1] for rule in _impurity(c, logarithms=in_bits)]


def rules_of_scoring(c: Context) -> list[Text]:
    """These and the next two follow from the settings and the table, and tell nothing of a tree."""
    attributes = c.trace.schema.attributes
    several = c.settings.splits != "multiway" or not all(a.categorical for a in attributes)
    by_ratio = [c.text("exam.best_by_ratio")] * (c.settings.plain_ratio and several)
    return [
        *_categories(c),
        *_thresholds(c),
        *by_ratio,
        *_admissible(c),
        *_missing(c),
        *_weights(c),
    ]


def rules_of_choice(c: Context) -> list[Text]:
    filtered = c.by_ratio and not c.settings.plain_ratio
    return [*rules_of_scoring(c), *[c.text("exam.gain_filter")] * filtered, *_split_ties(c)]


def rules_of_growth(c: Context) -> list[Text]:
    return [*rules_of_choice(c), *_empty_branches(c), *_leaf_ties(c), *_limits(c)]


def _impurity(c: Context, *, logarithms: bool) -> Iterator[Text]:
    if not c.settings.regression:
        zero = literal(0)
        if logarithms:
            yield c.text("conventions.logarithm", zero=equate(zero * Log2(zero), zero))
        yield c.text("conventions.pattern", example=c.impurity(literal(2), literal(3)))
    if c.measure.key == "gini":
        shown = "reduction" if not shows_weighted(c) else "both" if shows_gain(c) else "weighted"
        yield c.text(f"conventions.gini.{shown}")


def _categories(c: Context) -> Iterator[Text]:
    kinds, splits = {attribute.kind for attribute in c.trace.schema.attributes}, c.settings.splits
    if kinds & {Kind.NOMINAL, Kind.ORDINAL}:
        yield c.text(f"conventions.splits.{splits}")
        if splits != "multiway" and Kind.ORDINAL in kinds:
            yield c.text("conventions.ordinal")


def _empty_branches(c: Context) -> Iterator[Text]:
    if c.settings.splits != "binary" and any(a.categorical for a in c.trace.schema.attributes):
        yield c.text("conventions.empty_branch")


def _thresholds(c: Context) -> Iterator[Text]:
    settings = c.settings
    if all(attribute.categorical for attribute in c.trace.schema.attributes):
        return
    test = equate(Symbol("x")).then("<" if settings.strict else "≤", Symbol("t"))
    place = settings.threshold + "_strict" * (settings.strict and settings.threshold != "midpoint")
    yield c.text(
        "conventions.numeric",
        test=test,
        cuts=c.text(f"conventions.cuts.{settings.cuts}"),
        place=c.text(f"conventions.threshold.{place}"),
    )
    if c.by_ratio and not settings.plain_ratio:
        yield c.text("conventions.threshold_by_gain")
    if settings.weka:
        yield c.text("conventions.penalty")


def _split_ties(c: Context) -> Iterator[Text]:
    settings = c.settings
    if settings.prefer:
        yield c.text("conventions.prefer", names=c.series(settings.prefer))
    numeric = not all(attribute.categorical for attribute in c.trace.schema.attributes)
    yield c.text("conventions.split_tie_numeric" if numeric else "conventions.split_tie")


def _leaf_ties(c: Context) -> Iterator[Text]:
    settings = c.settings
    if not settings.regression:
        yield c.text(f"conventions.class_tie.{settings.class_tie}")
    yield c.text(f"conventions.zero_gain.{settings.zero_gain}")


def _admissible(c: Context) -> Iterator[Text]:
    settings = c.settings
    if settings.min_branch > 1 or settings.min_leaf > 1:
        yield c.text("conventions.admissible", rule=too_small(c))


def _limits(c: Context) -> Iterator[Text]:
    settings = c.settings
    limits = {
        "max_depth": settings.max_depth,
        "min_split": settings.min_split or None,
        "max_leaves": settings.max_leaves,
        "min_gain": settings.min_gain or None,
        "chi_square": settings.chi_square,
        "min_variation": settings.min_variation,
    }
    rules = [
        c.text(f"conventions.limit.{name}", limit=literal(limit), definition=variation_definition())
        for name, limit in limits.items()
        if limit is not None
    ]
    if rules:
        yield c.text("conventions.pre_pruning", rules=c.series(rules, "or"))


def _missing(c: Context) -> Iterator[Text]:
    if any(c.trace.sample.incomplete):
        yield c.text(f"conventions.missing.{c.settings.missing_rule}")
        if c.by_ratio and c.settings.missing_rule == "fractional":
            yield c.text("conventions.missing.split_info")


def _weights(c: Context) -> Iterator[Text]:
    sample = c.trace.sample
    if sample.table.counts is not None:
        yield c.text("conventions.counts")
    if c.settings.class_weight:
        pairs = zip(c.trace.schema.classes, sample.class_weights, strict=True)
        weights = [
            c.text("conventions.class_weight", weight=c.amount(weight), name=c.class_name(name))
            for name, weight in pairs
        ]
        yield c.text("conventions.class_weights", weights=c.series(weights))
    if c.weighted_rows:
        yield c.text("conventions.weights")


def _leaves(c: Context) -> Iterator[Text]:
    tree = c.trace.grown
    if not c.settings.regression and tree.errors[tree.arity == 0].any():
        yield c.text("conventions.leaves")


def rounding(c: Context) -> Iterator[Text]:
    if c.calculator:
        yield c.text("calculator.convention", count=c.decimals)
        return
    yield c.text("conventions.rounding", count=c.decimals)
    yield c.text("conventions.signs")
