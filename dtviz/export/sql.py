"""A tree as one expression of standard SQL.

Rules are flat, since databases limit the nesting of CASE. Users' text is always quoted.
"""

from collections.abc import Iterator

from dtviz.export.ends import Clause, End, Ends
from dtviz.export.terms import bounds, members, moment
from dtviz.table.model import Kind
from dtviz.trace.condition import Condition
from dtviz.trace.prediction import EQUALLY_LIKELY
from dtviz.trace.trace import Trace

_HEAD = """\
-- Decision tree {}, written by dtviz. Use it as: SELECT <this> FROM your_table
-- It takes NULL for a missing value, categories as spelt here, and dates as 2024-12-31 23:59:59.
"""


def sql(trace: Trace) -> str:
    ends = Ends.of(trace.final)
    if len(ends.every) == 1 or len(trace.schema.classes) == 1:
        lines = [_literal(ends.answer(ends.every[0]))]
    else:
        rules = [f"  WHEN {_rule(end)} THEN {_literal(ends.answer(end))}" for end in ends.whole]
        lines = ["CASE", *rules, *(_mixture(ends) if ends.spreads else ()), "END"]
    return _HEAD.format(trace.fingerprint) + "\n".join(lines) + "\n"


def _literal(value: object) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return str(value).upper() if isinstance(value, bool) else repr(value)


def _name(clause: Clause) -> str:
    return '"' + clause.condition.attribute.name.replace('"', '""') + '"'


def _rule(end: End) -> str:
    return " AND ".join(map(_whole, end.clauses))


def _whole(clause: Clause) -> str:
    if not clause.takes_known:
        return f"{_name(clause)} IS NULL"
    known = _known(clause)
    return f"({known} OR {_name(clause)} IS NULL)" if clause.missing == 1 else known


def _known(clause: Clause) -> str:
    """Never true of NULL."""
    name, condition = _name(clause), clause.condition
    if condition.attribute.categorical:
        inside, texts = members(condition)
        listed = ", ".join(map(_literal, texts))
        one, many = ("=", "IN") if inside else ("<>", "NOT IN")
        test = f"{name} {many} ({listed})" if texts[1:] else f"{name} {one} {listed}"
        tests = [test] * bool(texts)
    else:
        tests = [f"{name} {sign} {_bound(condition, bound)}" for sign, bound in bounds(condition)]
    return " AND ".join(tests) or f"{name} IS NOT NULL"


def _bound(condition: Condition, bound: float) -> str:
    """As text, a bare day sorts before its own midnight: write the one that puts both on a side."""
    if condition.attribute.kind is not Kind.DATE:
        return _literal(bound)
    return _literal(moment(bound).removesuffix(" 00:00:00" * condition.strict))


def _mixture(ends: Ends) -> Iterator[str]:
    """A table with a line per end: the part of the row that gets there, then the end's answers."""
    estimate, labels = ends.tree.estimate, ends.tree.schema.labels.tolist()
    sums = (f"SUM(column1 * column{k + 2}) AS p{k}" for k in range(estimate.shape[1]))
    yield "  -- A row without a tested value goes down every branch, in parts."
    yield "  ELSE (SELECT " + ("CASE" if labels else "p0")
    for k, label in enumerate(labels):
        beats = [f"p{k} >= p{other} - {EQUALLY_LIKELY}" for other in range(k + 1, len(labels))]
        test = f"WHEN {' AND '.join(beats)} THEN" if beats else "ELSE"
        yield f"    {test} {_literal(label)}" + " END" * (not beats)
    yield f"    FROM (SELECT {', '.join(sums)} FROM (VALUES"
    yield ",\n".join(
        f"      ({' * '.join(map(_part, end.clauses))}, "
        f"{', '.join(map(_literal, estimate[end.node].tolist()))})"
        for end in ends.every
    )
    yield "    ) AS ends) AS mixture)"


def _part(clause: Clause) -> str:
    known = f" WHEN {_known(clause)} THEN 1" if clause.takes_known else ""
    return f"CASE WHEN {_name(clause)} IS NULL THEN {clause.missing!r}{known} ELSE 0 END"
