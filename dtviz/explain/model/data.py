"""The profile of the training table."""

from collections.abc import Iterator

from dtviz.analysis.profile import ColumnProfile, Profile
from dtviz.explain.blocks import Block, Item, Items, Paragraph, Row, Section, Text
from dtviz.explain.model.author import Author
from dtviz.explain.writer import joined

_QUOTING_CELLS = {"merged", "decimals", "apart", "unseen"}
"""Notes that cite what a row holds. The terminal shows them; the document does not."""
_MOST_NOTES, _DIGITS = 12, 6


def data_section(a: Author) -> Section:
    profile = a.review.profile
    described = _profile(a, profile) if profile else [a.plain("needs.profile")]
    return a.section("data", *described, *_left_out(a))


def _profile(a: Author, profile: Profile) -> Iterator[Block]:
    counts = {
        "incomplete": profile.incomplete,
        "duplicates": profile.duplicates,
        "contradictory": profile.contradictory,
    }
    sentences = [a.words("data.size", rows=profile.rows, count=len(profile.attributes))]
    sentences += [
        a.words(f"data.{key}", count=count, share=a.percent(count / profile.rows))
        for key, count in counts.items()
    ]
    yield Paragraph(joined([*sentences, _target(a, profile)]), "lead")
    rank = {own.column: place for place, own in enumerate(a.review.importances)}
    columns = sorted(range(len(profile.attributes)), key=lambda column: rank.get(column, len(rank)))
    rows = [
        _column(a, profile.attributes[k], profile.rows) for k in sorted(columns[: a.plan.columns])
    ]
    if rows:
        yield a.grid(["attribute", "type", "distinct", "missing", "typical"], rows, "llrrl")
        more = len(columns) - len(rows)
        yield Paragraph(joined([a.words("data.typical"), a.words("data.more", count=more)]), "note")


def _target(a: Author, profile: Profile) -> Text:
    target = profile.target
    if target.quartiles:
        first, median, third = (
            a.cell(target.attribute, value, _DIGITS) for value in target.quartiles
        )
        return a.words(
            "data.spread", name=target.attribute.name, median=median, first=first, third=third
        )
    order = sorted(range(len(profile.classes)), key=lambda code: -profile.classes[code])
    shares = [
        a.words(
            "data.class", name=a.class_at(code), count=rows, share=a.percent(rows / profile.rows)
        )
        for code in order[: a.plan.classes]
        for rows in [profile.classes[code]]
    ]
    if len(order) > len(shares):
        shares.append(a.text("figures.tree.other_classes", count=len(order) - len(shares)))
    return a.words("data.balance", classes=a.series(shares))


def _column(a: Author, column: ColumnProfile, rows: int) -> Row:
    attribute, typical = column.attribute, ""
    if column.quartiles:
        first, median, third = (a.cell(attribute, value, _DIGITS) for value in column.quartiles)
        typical = a.language.text("model.data.quartiles", median=median, first=first, third=third)
    elif column.mode:
        typical = f"{column.mode[0]} ({a.percent(column.mode[1])})"
    missing = f"{column.missing} ({a.percent(column.missing / rows)})" if column.missing else "0"
    kind = a.words(f"data.type.{attribute.kind}")
    return Row((attribute.name, kind, str(column.distinct), missing, typical))


def _left_out(a: Author) -> Iterator[Block]:
    notes = [note for note in a.trace.notes if note.key not in _QUOTING_CELLS]
    texts = [a.text(f"notes.{note.key}", **note.facts) for note in notes]
    if ignored := a.trace.schema.ignored:
        names = a.series([a.words("quoted", text=name) for name in ignored])
        texts.insert(0, a.words("data.ignored", count=len(ignored), names=names))
    if len(texts) > _MOST_NOTES:
        texts[_MOST_NOTES - 1 :] = [a.words("data.more_notes", count=len(texts) - _MOST_NOTES + 1)]
    if texts:
        yield a.lead("data.reading")
        yield Items(tuple(map(Item, texts)))
