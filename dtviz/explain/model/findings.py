"""Findings in words: a headline for the first page, and what to do about it for the list."""

from collections.abc import Sequence
from functools import singledispatch

from dtviz.analysis import findings as found
from dtviz.analysis.leaks import GIVEAWAY
from dtviz.explain.blocks import Paragraph, Section, Strong, Text
from dtviz.explain.model.author import Author
from dtviz.explain.model.performance import group_name
from dtviz.explain.writer import joined

Facts = dict[str, Text | int]


def headline(a: Author, finding: found.Finding, *more: Text) -> Paragraph:
    key = _key(finding)
    text = Strong(a.words(f"{key}.name")), a.words(f"{key}.fact", **_facts(finding, a)), *more
    return Paragraph(joined(text), "warning" if isinstance(finding, found.Serious) else "finding")


def findings_section(a: Author, findings: Sequence[found.Finding]) -> Section:
    listed = [headline(a, own, a.words(f"{_key(own)}.advice")) for own in findings]
    checks = [a.words("findings.check.tree", rows=found.TINY_LEAF)]
    if a.review.profile:
        checks.append(
            a.words("findings.check.rows", share=a.language.number(round(100 * GIVEAWAY)))
        )
    if a.review.unseen:
        checks.append(a.words("findings.check.unseen"))
    note = a.note("findings.checked", checks=joined(checks, "; "))
    return a.section("findings", *(listed or [a.plain("findings.none")]), note)


def _key(finding: found.Finding) -> str:
    return f"findings.{type(finding).__name__}"


@singledispatch
def _facts(finding: object, a: Author) -> Facts:
    return {}


@_facts.register
def _(finding: found.Leak, a: Author) -> Facts:
    target = a.trace.schema.target.name
    return {
        "name": a.name_at(finding.column),
        "target": target,
        "share": a.percent(finding.explained),
    }


@_facts.register
def _(finding: found.Overlap | found.Duplicates, a: Author) -> Facts:
    return {"count": finding.rows, "share": a.percent(finding.share)}


@_facts.register
def _(finding: found.Overfit, a: Author) -> Facts:
    training, unseen = (a.figure(finding.metric, v) for v in (finding.training, finding.unseen))
    return {
        "metric": a.words(f"the_metric.{finding.metric}"),
        "training": training,
        "unseen": unseen,
    }


@_facts.register
def _(finding: found.Missed, a: Author) -> Facts:
    share = a.percent(finding.recall)
    return {"name": a.class_at(finding.code), "share": share, "count": finding.others}


@_facts.register
def _(finding: found.Gap, a: Author) -> Facts:
    assert a.review.group
    attribute, metric = a.review.group.attribute, finding.metric
    return {
        "metric": a.words(f"the_metric.{metric}"),
        "column": attribute.name,
        "worst": group_name(a, attribute, finding.worst),
        "best": group_name(a, attribute, finding.best),
        "worse": a.figure(metric, finding.worst.scores[metric].value),
        "better": a.figure(metric, finding.best.scores[metric].value),
    }


@_facts.register
def _(finding: found.Unstable, a: Author) -> Facts:
    nodes = [
        a.words(
            "findings.node",
            id=own.node.id,
            name=own.winner.attribute,
            share=a.percent(own.share(own.winner)),
        )
        for own in finding.contests
    ]
    return {"count": len(nodes), "nodes": a.series(nodes)}


@_facts.register
def _(finding: found.Tie, a: Author) -> Facts:
    contest = finding.contest
    return {
        "id": contest.node.id,
        "name": contest.winner.attribute,
        "rival": contest.rivals[0].attribute,
    }


@_facts.register
def _(finding: found.TinyLeaves, a: Author) -> Facts:
    leaves, share = a.trace.summary.leaves, a.percent(finding.share)
    return {"count": finding.leaves, "all": leaves, "rows": found.TINY_LEAF, "share": share}


@_facts.register
def _(finding: found.FewRows, a: Author) -> Facts:
    return {"count": finding.rows}


@_facts.register
def _(finding: found.Driver, a: Author) -> Facts:
    own = finding.importance
    return {"name": a.name_at(own.column), "share": a.percent(own.impurity)}
