"""One test worked from its branches to its score."""

from collections.abc import Iterator

from dtviz.explain import sets
from dtviz.explain.blocks import Block, Formula, Grid, Reference, Row, Text
from dtviz.explain.context import SPLIT_INFO, Context
from dtviz.explain.detail import Detail
from dtviz.explain.measures import ENTROPY
from dtviz.explain.missing import missing_in_score
from dtviz.explain.scored import Scored
from dtviz.formula.expression import Bars, Expr, Over, Symbol, literal, total
from dtviz.scoring.splits import Shape
from dtviz.trace.exact import RowSet
from dtviz.wording.conditions import branch_text, split_text

BRANCH, TEST = Symbol("v"), Symbol("A")

_MOST_BRANCHES = 25
_MOST_TERMS = 12
_LONGEST_NAME = 24


def score_blocks(c: Context, scored: Scored, detail: Detail) -> list[Block]:
    # The table cites these formulas, so they are made first.
    impurities = list(_new_impurities(c, scored, detail.formulas))
    totals = [*missing_in_score(c, scored), _branch_grid(c, scored)]
    return [*totals, *impurities, *_gain(c, scored), *_ratio(c, scored)]


def shows_weighted(c: Context) -> bool:
    return c.measure.key != "gini" or c.options.gini_as != "reduction"


def shows_gain(c: Context) -> bool:
    """The least weighted Gini is the greatest gain only without fractional rows or penalties."""
    spread = c.settings.missing_rule == "fractional" and any(c.trace.sample.incomplete)
    return c.measure.key != "gini" or c.options.gini_as != "weighted" or spread or c.settings.weka


def weighted_definition(c: Context, rows: Symbol) -> Expr:
    branch = c.rows.sub(BRANCH)
    return Over(Bars(branch) / Bars(rows) * c.impurity(branch), BRANCH)


def _name(c: Context, scored: Scored) -> Expr | str:
    name = split_text(c.language, scored.candidate.split)
    return name if len(name) <= _LONGEST_NAME else TEST


def _is_numbered(c: Context, scored: Scored) -> bool:
    """Whether branches need names of their own, their counts being no name."""
    return any(not sets.is_pure(t) and not sets.pattern_name(c, t) for t in scored.branches)


def _new_impurities(c: Context, scored: Scored, most: int) -> Iterator[Block]:
    if scored.incomplete:
        known = scored.known
        yield sets.impurity_formula(c, known, c.impurity(c.known_rows), sets.pattern_name(c, known))
    for number, tally in enumerate(scored.branches[:_MOST_BRANCHES], 1):
        if sets.is_pure(tally) or sets.pattern_label(c, tally) in c.shown:
            continue
        if not most:
            yield c.say("score.likewise", "note")
            return
        name = sets.pattern_name(c, tally) or c.impurity(c.rows.sub(literal(number)))
        yield sets.impurity_formula(c, tally, name)
        most -= 1


def _branch_grid(c: Context, scored: Scored) -> Grid:
    split, partition = scored.candidate.split, scored.partition
    named, numbered = len(scored.node.members) <= sets.MOST_NAMED_ROWS, _is_numbered(c, scored)
    branch = c.rows.sub(BRANCH)

    def cells(number: Text, label: Text, rows: RowSet) -> list[Text]:
        names = [sets.row_names(c, rows)] if named else []
        return [*[number] * numbered, label, *names, *sets.totals_cells(c, rows.tally)]

    head = [*[BRANCH] * numbered, split.attribute.name, *[c.text("sets.rows")] * named]
    head += [*sets.totals_head(c, branch), c.impurity(branch), c.text("score.source")]
    parts = zip(
        split.conditions[:_MOST_BRANCHES], partition.branches, scored.impurities, strict=False
    )
    lines = [
        Row(
            (
                *cells(str(number), branch_text(c.language, condition), rows),
                c.number(impurity) if len(rows) else "–",
                _source(c, rows),
            ),
            "plain" if len(rows) else "muted",
        )
        for number, (condition, rows, impurity) in enumerate(parts, 1)
    ]
    if rest := partition.branches[_MOST_BRANCHES:]:
        label = c.text("score.other_branches", count=len(rest))
        lines.append(Row((*cells("", label, sum(rest[1:], rest[0])), "", ""), "muted"))
    if scored.incomplete:
        lines.append(Row((*cells("", "?", partition.unknown), "–", ""), "muted"))
    align = "r" * numbered + "l" + "l" * named + sets.totals_align(c) + "rc"
    return Grid(tuple(head), tuple(lines), align, "branches")


def _source(c: Context, rows: RowSet) -> Text:
    if sets.is_pure(rows.tally):
        return c.text("score.pure" if len(rows) else "score.empty")
    label = sets.pattern_label(c, rows.tally)
    return Reference(label) if label in c.shown else ""


def _gain(c: Context, scored: Scored) -> Iterator[Block]:
    name, known = _name(c, scored), scored.known
    rows = c.known_rows if scored.incomplete else c.rows
    terms = scored.terms(c)
    mean, before = c.number(scored.weighted), c.number(c.impurity_of(known))
    spelled = total(terms) if len(terms) <= _MOST_TERMS else weighted_definition(c, rows)
    after = c.impurity.given(rows, name)
    equations = [c.equation(after, spelled, mean)] * shows_weighted(c)
    steps = [before - mean] if equations else [before - spelled, before - mean]
    if shows_gain(c):
        equations.append(c.equation(c.gain(c.rows, name), *(scored.scaled(c, s) for s in steps)))
    yield Formula(tuple(equations))


def _ratio(c: Context, scored: Scored) -> Iterator[Block]:
    name, gain = _name(c, scored), c.number(scored.gain)
    cut = scored.candidate.split.shape is Shape.THRESHOLD
    if scored.candidate.penalty or (c.settings.weka and cut):
        penalty = scored.penalty(c)
        yield c.say("score.penalty", "lead", count=scored.thresholds_tried)
        yield c.formula(c.net_gain(c.rows, name), gain - penalty, gain - c.number(penalty))
        gain = c.number(scored.net_gain)
    if c.by_ratio and scored.split_info:
        steps = ENTROPY.steps(c, scored.outcomes)
        few = len(scored.branches) <= _MOST_TERMS
        info = c.number(scored.split_info)
        spread = c.equation(SPLIT_INFO(c.rows, name), *[steps[0], steps[-1]] * few, info)
        yield Formula((spread, c.equation(c.ratio(c.rows, name), gain / info)))
