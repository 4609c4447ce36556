"""The tree with its distributions, its size, and the audit of its main splits."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from dtviz.analysis.audit import Contest
from dtviz.explain.blocks import Beside, Block, Paragraph, Picture, Row, Section, Strong, Text
from dtviz.explain.model.author import Author
from dtviz.explain.writer import joined
from dtviz.figures.complexity import LossChart
from dtviz.figures.performance import SizeChart
from dtviz.figures.tree import TreeFigure
from dtviz.trace.candidate import Candidate
from dtviz.trace.pruning import CostComplexity
from dtviz.trace.trace import Summary
from dtviz.wording.conditions import split_text

_LISTED_VALUES, _SMALL_TREE = 3, 45
_TO_A_LINE = {3: 3, 4: 2, 5: 2}
"""By the nodes of a part."""


def tree_section(a: Author) -> Section:
    distributions = a.review.distributions
    figure = replace(a.tree_figure, distributions=distributions)
    sentences: list[Text] = []
    if not a.trace.root.is_leaf:
        sentences.append(
            a.words(f"tree.distributions.{a.kind}" if distributions else "needs.distributions")
        )
    if a.review.decision.cutoff is not None:
        sentences.append(a.words("tree.cutoff"))
    # A small tree's parts are small too, so more of them fit the same pages.
    parts = a.plan.tree_parts * (3 if a.trace.summary.nodes <= _SMALL_TREE else 1)
    drawn = _abreast(a.tree(figure, joined(sentences), parts))
    nodes = a.section("nodes", a.lead("tree.cards", impurity=a.term("the_name")), *drawn)
    return a.section("tree", a.section("size", *_size(a)), nodes)


def _abreast(pictures: list[Block]) -> Iterator[Block]:
    """Neighbouring parts of a few nodes share a line."""

    def to_a_line(block: Block) -> int:
        assert isinstance(block, Picture) and isinstance(block.figure, TreeFigure)
        return _TO_A_LINE.get(len(list(block.figure.nodes())), 1)

    yield pictures[0]
    for count, run in groupby(pictures[1:], to_a_line):
        own = tuple(run)
        lines = (own[at : at + count] for at in range(0, len(own), count))
        yield from (Beside(line) if line[1:] else line[0] for line in lines)


def _size(a: Author) -> Iterator[Block]:
    trace, settings, record = a.trace, a.settings, a.trace.pruning
    grown, final = Summary.of(trace.grown).leaves, trace.summary.leaves
    if trace.imported:
        sentences = [a.words("size.imported", count=final)]
    elif record is None:
        sentences = [a.words("size.unpruned", count=final)]
    else:
        method = a.words(f"size.method.{settings.prune}")
        sentences = [a.words("size.pruned", method=method, count=grown, leaves=final)]
    if isinstance(record, CostComplexity) and record.best is not None:
        rule = "given" if record.alpha is not None else settings.select
        yield Paragraph(joined([*sentences, a.words(f"size.rule.{rule}")]), "lead")
        yield Picture(LossChart(trace, **a.look), a.words("size.chose"))
    elif curve := a.review.sizes:
        yield Paragraph(joined(sentences), "lead")
        chart = SizeChart(curve, final, settings.regression, style=a.style)
        yield Picture(chart, a.words("size.curve"))
    else:
        yield Paragraph(joined(sentences))


def audit_section(a: Author) -> Section:
    contests = a.review.contests
    if not contests:
        return a.section(
            "audit", a.plain("audit.none" if a.trace.root.is_leaf else "needs.profile")
        )
    draws = contests[0].draws
    score = a.words(f"audit.score.{'ratio' if a.by_ratio else 'gain'}", impurity=a.term("name"))
    sentences = [a.words("audit.intro", count=len(contests), score=score)]
    sentences.append(
        a.words("audit.bootstrap", draws=draws) if draws else a.words("needs.bootstrap")
    )
    heads = ["node", "rows", "split", "ratio" if a.by_ratio else "gain", "margin"]
    heads += ["wins", "threshold"] if draws else []
    rows = [row for contest in contests for row in _rows(a, contest)]
    notes = [a.words("audit.margin"), *[a.words("audit.threshold")] * bool(draws)]
    if any((contest.margin or 0) < 0 for contest in contests):
        notes.append(a.words("audit.imposed"))
    return a.section(
        "audit",
        Paragraph(joined(sentences), "lead"),
        a.grid(heads, rows, "rrl"),
        Paragraph(joined(notes), "note"),
    )


def _rows(a: Author, contest: Contest) -> Iterator[Row]:
    node, winner, margin = contest.node, contest.winner, contest.margin
    largest = max(own.winner.score for own in a.review.contests)

    def cells(own: Candidate, lead: Text = "", spread: Text = "") -> list[Text]:
        resampled = [a.percent(contest.share(own)), spread] if contest.draws else []
        return [a.significant(own.score, largest / 10), lead, *resampled]

    lead = a.words("audit.tie") if margin == 0 else "" if margin is None else a.percent(margin)
    spread: Text = ""
    if contest.thresholds:
        digits = 10 if len({f"{end:.5g}" for end in contest.thresholds}) == 1 else 5
        low, high = (a.cell(winner.split.attribute, end, digits) for end in contest.thresholds)
        spread = low if low == high else a.words("interval", low=low, high=high)
    name = Strong(_test(a, winner))
    yield Row(
        (Strong(str(node.id)), a.count(node.size), name, *cells(winner, lead, spread)), "total"
    )
    for rival in contest.rivals:
        yield Row(("", "", _test(a, rival), *cells(rival)), "muted")


def _test(a: Author, candidate: Candidate) -> Text:
    split = candidate.split
    if len(values := split.conditions[0].values or ()) > _LISTED_VALUES:
        return a.words(
            "audit.subset", name=split.attribute.name, first=values[0], count=len(values) - 1
        )
    return split_text(a.language, split)
