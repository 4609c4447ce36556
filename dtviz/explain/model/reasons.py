"""Why the tree answers as it does: importance, rules, and single rows step by step."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dtviz.analysis.changes import Case, Change
from dtviz.analysis.rules import Evidence
from dtviz.explain.blocks import Block, Item, Items, Paragraph, Picture, Row, Section, Strong, Text
from dtviz.explain.model.author import Author
from dtviz.explain.writer import joined
from dtviz.figures.importance import ImportanceChart
from dtviz.table.model import UNSEEN, Table
from dtviz.trace.condition import Condition, merged
from dtviz.trace.node import Node
from dtviz.wording.conditions import branch_text, condition_text

_BARS, _STEPS, _LISTED_VALUES, _MOST_VALUES, _CONDITIONS = 15, 14, 6, 20, 10


def importance_section(a: Author) -> Section:
    every, unseen = a.review.importances, a.review.unseen
    if a.trace.root.is_leaf:
        return a.section("importance", a.plain("audit.none"))
    items = [own for own in every if own.used or own.permutation.low > 0][:_BARS]
    largest = max(abs(own.permutation.value) for own in items)
    texts = [
        (a.percent(own.impurity), a.significant(own.permutation.value, largest) if unseen else "")
        for own in items
    ]
    sentences = [a.words("importance.impurity")]
    sentences.append(
        a.words("importance.permutation", loss=a.loss) if unseen else a.words("needs.permutation")
    )
    caption = [a.words("importance.whiskers")] if unseen else []
    if any(not own.used for own in items):
        caption.append(a.words("importance.other_trees"))
    caption.append(a.words("importance.more", count=len(a.trace.schema.attributes) - len(items)))
    chart = ImportanceChart(a.trace.schema, items, texts, style=a.style)
    return a.section(
        "importance", Paragraph(joined(sentences), "lead"), Picture(chart, joined(caption))
    )


def rules_section(a: Author) -> Section:
    rules, tested = a.review.rules[: a.plan.rules], a.review.test is not None
    metric, rows = "amount" if a.trace.schema.regression else "share", []

    def evidence(own: Evidence, bare: bool = False) -> tuple[Text, Text]:
        write = a.interval if bare else a.estimate
        return f"{a.count(own.rows)} ({a.percent(own.support)})", write(metric, own.confidence)

    for rule in rules:
        answer = a.answer(float(rule.leaf.prediction) if rule.answer is None else rule.answer)
        figures = (
            *evidence(rule.training, rule.answer is None),
            *(evidence(rule.test)[1:] if rule.test else ()),
        )
        rows.append(Row((str(rule.leaf.id), _premise(a, rule.leaf), answer, *figures), "total"))
    trust = "mean" if a.trace.schema.regression else "confidence"
    heads = [
        "leaf",
        "if",
        "then",
        "support",
        "interval" if a.kind == "number" else trust,
        *[f"{trust}_test"] * tested,
    ]
    leaves = sum(leaf.size > 0 for leaf in a.trace.root.leaves())
    covered = a.percent(sum(rule.training.support for rule in rules))
    intro = a.words(
        "rules.all" if len(rules) == leaves else "rules.main",
        count=len(rules),
        all=leaves,
        share=covered,
    )
    notes = [a.words("rules.tested" if tested else "rules.optimistic")]
    if any(_left_out(own) for rule in rules for own in merged(rule.leaf.path)):
        notes.append(a.words("rules.complement"))
    return a.section(
        "rules",
        Paragraph(joined([intro, a.words(f"rules.terms.{a.kind}")]), "lead"),
        a.grid(heads, rows, "rll"),
        Paragraph(joined(notes), "note"),
    )


def _premise(a: Author, leaf: Node) -> Text:
    path = merged(leaf.path)
    conditions = [
        ("(", text, ")") if own.missing and own.known and len(path) > 1 else text
        for own in path
        for text in [_condition(a, own)]
    ]
    if len(conditions) > _CONDITIONS:
        conditions[_CONDITIONS - 1 :] = [
            a.words("rules.more", count=len(conditions) - _CONDITIONS + 1)
        ]
    return joined(conditions, (" ", Strong(a.text("rules.and")), " ")) or a.text("rules.always")


def _condition(a: Author, condition: Condition) -> Text:
    attribute, others = condition.attribute, _left_out(condition)
    listed = others or condition.values or ()
    if len(listed) > _MOST_VALUES:
        more = a.language.text("model.figure.others", count=len(listed) - _MOST_VALUES + 2)
        listed = (*listed[: _MOST_VALUES - 2], f"… {more}")
        condition = replace(condition, values=listed)
    if not others:
        return condition_text(a.language, condition)
    rest = branch_text(a.language, Condition(attribute, listed))
    text = f"{attribute.name} {'∉' if len(others) > 1 else '≠'} {rest}"
    return a.text("conditions.or_missing", text=text) if condition.missing else text


def _left_out(condition: Condition) -> tuple[str, ...]:
    """The values outside a long set, if it is shorter to name those."""
    values = set(condition.values or ())
    others = tuple(value for value in condition.attribute.values if value not in values)
    return others if len(values) > max(_LISTED_VALUES, len(others)) else ()


def cases_section(a: Author, names: Sequence[Text]) -> Section:
    """`names` are those of the chosen rows."""
    cases = a.review.cases
    if not cases:
        return a.section("cases", a.plain("needs.cases"))
    blocks: list[Block] = [
        Paragraph(joined([a.words("cases.smallest"), *[a.words("cases.typical")] * (not names)]))
    ]
    for place, case in enumerate(cases[: a.plan.cases]):
        own = tuple(_case(a, case))
        blocks += [Section(names[place], own)] if names else own
    if len(cases) > a.plan.cases:
        blocks.append(a.note("cases.more", count=len(cases) - a.plan.cases))
    return a.section("cases", *blocks)


def _case(a: Author, case: Case) -> Iterator[Block]:
    journey = case.journey
    reached = {node.id for node in journey.nodes}
    steps = [_step(a, case.row, node, reached) for node in journey.nodes if node.split]
    if len(steps) > _STEPS:
        steps[_STEPS - 2 : -1] = [a.words("cases.skipped", count=len(steps) - _STEPS + 1)]
    if steps:
        yield Items(tuple(map(Item, steps)))
    answer = a.words(
        "cases.answer",
        target=a.trace.schema.target.name,
        answer=a.answer(case.answer),
        level=_level(a, journey.probabilities, case.answer),
    )
    changes = [_change(a, case, change) for change in case.changes] or [a.words("cases.fixed")]
    yield Paragraph(joined([answer, *changes]), "result")


def _step(a: Author, row: Table, node: Node, reached: set[int]) -> Text:
    assert node.split
    facts = {
        "node": str(node.id),
        "name": node.split.attribute.name,
        "value": _value(a, row, node.split.column),
    }
    following = [child for child in node.children if child.id in reached]
    if len(following) != 1 or not (condition := following[0].condition):
        return a.words("cases.spread" if following else "cases.stuck", **facts)
    child = following[0]
    place = a.words("cases.leaf" if child.is_leaf else "cases.node", id=child.id)
    standing = _standing(a, child)
    by = (
        "cases.step"
        if condition.values is None and not math.isnan(row.x[node.split.column, 0])
        else "cases.turn"
    )
    return a.words(
        by, branch=branch_text(a.language, condition), place=place, standing=standing, **facts
    )


def _standing(a: Author, node: Node) -> Text:
    """What the tree would answer if the way ended here."""
    estimate, positive = node.tree.estimate[node.index], a.review.decision.positive
    if a.trace.schema.regression:
        key = "cases.mean" if node.tree.answers_means else "cases.value"
        return a.words(key, value=a.figure("amount", float(estimate[0])))
    code = int(node.tree.predicted[node.index]) if positive is None else positive
    return a.words("cases.share", name=a.class_at(code), share=a.percent(float(estimate[code])))


def _level(a: Author, probabilities: dict[str, float], answer: float) -> Text:
    if not probabilities:
        return ""
    return a.words("cases.level", share=a.percent(list(probabilities.values())[int(answer)]))


def _change(a: Author, case: Case, change: Change) -> Text:
    attributes = a.trace.schema.attributes
    moves = [
        a.words(
            "cases.move",
            name=attributes[column].name,
            old=_value(a, case.row, column),
            new=a.cell(attributes[column], value),
        )
        for column, value in change.values.items()
    ]
    way = "class" if a.kind == "class" else "up" if change.answer > case.answer else "down"
    return a.words(f"cases.change.{way}", moves=a.series(moves), answer=a.answer(change.answer))


def _value(a: Author, row: Table, column: int) -> Text:
    attribute, value = row.schema.attributes[column], float(row.x[column, 0])
    if attribute.categorical and value == UNSEEN:
        return row.unseen.get((column, 0), "?")
    return a.words("cases.missing") if math.isnan(value) else a.cell(attribute, value)
