"""The first page, which stands alone, and the owner's own words."""

from collections.abc import Iterator, Sequence
from math import isnan

from dtviz.analysis.findings import Finding
from dtviz.explain.blocks import Block, Fact, Facts, Paragraph, Picture, Section, Text
from dtviz.explain.model.author import Author
from dtviz.explain.model.findings import headline
from dtviz.explain.model.options import About
from dtviz.explain.model.performance import cutoff_sentence, source_of_figures
from dtviz.explain.writer import joined
from dtviz.figures.layout import PAGE, Room
from dtviz.figures.pages import paginate

_TOP_NODES, _FREE_HEIGHT, _FINDING_HEIGHT = 15, 460, 36
"""In pt: what the first page has left for the tree, and what each finding takes of it."""
_MAIN_FINDINGS = 5
_KEY_FIGURES = ("accuracy", "auc", "macro_auc", "recall", "precision", "rmse", "mae", "r2")
_OWNERS_WORDS = ("purpose", "owner", "data", "limits")


def summary_section(a: Author, found: Sequence[Finding]) -> Section:
    return a.section(
        "summary",
        Paragraph(joined(list(_what(a)))),
        *_how_well(a),
        _top(a, min(len(found), _MAIN_FINDINGS)),
        *(headline(a, finding) for finding in found[:_MAIN_FINDINGS]),
        *(
            [a.note("summary.more", count=len(found) - _MAIN_FINDINGS)]
            * (len(found) > _MAIN_FINDINGS)
        ),
    )


def about_section(a: Author, about: About) -> Section:
    given = {name: [t for t in getattr(about, name) if t.strip()] for name in _OWNERS_WORDS}
    facts = tuple(
        Fact(a.words(f"about.label.{name}") if not place else "", text)
        for name, texts in given.items()
        for place, text in enumerate(texts)
    )
    missing = [a.words(f"about.missing.{name}") for name, texts in given.items() if not texts]
    blocks: list[Block] = [Facts(facts)] if facts else []
    if missing:
        blocks.append(a.plain("about.unfilled", items=a.series(missing)))
    return a.section("about", *blocks)


def _what(a: Author) -> Iterator[Text]:
    trace, profile = a.trace, a.review.profile
    schema, summary = trace.schema, trace.summary
    target = schema.target.name
    if schema.regression:
        yield a.words("summary.predicts.number", target=target)
    elif 1 < len(schema.classes) <= 5:
        classes = a.series([a.class_name(name) for name in sorted(schema.classes)], "or")
        yield a.words("summary.predicts.named", target=target, classes=classes)
    else:
        yield a.words("summary.predicts.counted", target=target, count=len(schema.classes))
    used = sum(own.used for own in a.review.importances)
    rows = profile.rows if profile else round(trace.root.size)
    if trace.table is not None and trace.table.population is not None:
        yield a.words("summary.forest", count=len(trace.table))
    else:
        yield a.words("summary.learnt", count=rows)
    if summary.leaves == 1:
        yield a.words("summary.one_leaf")
    else:
        size = {"leaves": summary.leaves, "depth": summary.depth}
        yield a.words("summary.size", count=used, all=len(schema.attributes), **size)
    if (positive := a.review.decision.positive) is not None:
        yield a.words("summary.positive", name=a.class_at(positive))
    yield from cutoff_sentence(a)


def _how_well(a: Author) -> Iterator[Block]:
    unseen = a.review.unseen
    if unseen is None:
        yield Paragraph(a.words(f"needs.{a.review.obstacle}"), "warning")
        return
    facts = [
        Fact(
            a.words(f"metric.{name}"),
            a.figure(name, own.value),
            a.words(
                "summary.alone" if isnan(unseen.trivial[name].value) else "summary.against",
                interval=a.interval(name, own),
                trivial=a.figure(name, unseen.trivial[name].value),
            ),
        )
        for name in _KEY_FIGURES
        if (own := unseen.scores.get(name)) and not isnan(own.value)
    ]
    yield Facts(tuple(facts), prominent=True)
    baseline = a.words(f"performance.baseline.{a.kind}")
    yield a.note("summary.measured", source=source_of_figures(a, unseen), baseline=baseline)


def _top(a: Author, findings: int) -> Picture:
    room = Room(PAGE.width, _FREE_HEIGHT - _FINDING_HEIGHT * findings, _TOP_NODES)
    pages = paginate(a.tree_figure, most=1, room=room)
    caption = [a.words("summary.top" if pages.left_out else "summary.whole")]
    caption += [a.words("tree.cutoff")] * (a.review.decision.cutoff is not None)
    return Picture(pages.parts[0], joined(caption))
