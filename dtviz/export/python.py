"""A tree as a Python function that needs only the standard library.

Rules are flat, since Python limits nesting. Users' text enters only through `repr`.
"""

from collections.abc import Iterator

from dtviz.export.ends import Clause, End, Ends
from dtviz.export.terms import bounds, members, moment
from dtviz.table.model import Attribute, Kind
from dtviz.trace.prediction import EQUALLY_LIKELY
from dtviz.trace.trace import Trace

_MISSING = """
def missing(cell):
    return cell is None or str(cell).strip() in ("", "?", "nan", "NaT", "<NA>")
"""
_READERS = {
    "category": """
def category(cell):
    if missing(cell):
        return None
    return cell.strip() if isinstance(cell, str) else str(cell).removesuffix(".0")
""",
    "number": """
def number(cell):
    return None if missing(cell) else float(cell)
""",
    "date": """
def date(cell):
    return None if missing(cell) else datetime.fromisoformat(str(cell))
""",
}
_OPENING = '''
def predict(row):
    """`row` maps each column's name to its value. Categories must be spelt as they are here."""
'''


def python(trace: Trace) -> str:
    ends = Ends.of(trace.final)
    tested = {c.condition.attribute.name for end in ends.every for c in end.clauses}
    readers = {a.name: _reader(a) for a in trace.schema.attributes if a.name in tested}
    head = f'"""Decision tree {trace.fingerprint}, written by dtviz."""\n'
    if "date" in readers.values():
        head += "\nfrom datetime import datetime\n"
    helpers = [source for name, source in _READERS.items() if name in readers.values()]
    cells = [f"    {name!r}: {reader}(row[{name!r}])," for name, reader in readers.items()]
    body = [*(["x = {", *cells, "}"] if cells else []), *_rules(ends)]
    function = _OPENING + "".join(f"    {line}\n" for line in body)
    return "\n".join([head, *[_MISSING] * bool(helpers), *helpers, function])


def _reader(attribute: Attribute) -> str:
    return {Kind.NUMERIC: "number", Kind.DATE: "date"}.get(attribute.kind, "category")


def _rules(ends: Ends) -> Iterator[str]:
    whole = ends.whole
    for end in whole if ends.spreads else whole[:-1]:
        yield f"if {_rule(end)}:"
        yield f"    return {ends.answer(end)!r}"
    yield from _mixture(ends) if ends.spreads else [f"return {ends.answer(whole[-1])!r}"]


def _cell(clause: Clause) -> str:
    return f"x[{clause.condition.attribute.name!r}]"


def _rule(end: End) -> str:
    return " and ".join(map(_whole, end.clauses))


def _whole(clause: Clause) -> str:
    cell, test = _cell(clause), _known(clause)
    if not clause.takes_known:
        return f"{cell} is None"
    if clause.missing == 1:
        return f"({cell} is None or {test})"
    listed = clause.condition.attribute.categorical and not clause.condition.unseen
    return test if listed else f"{cell} is not None" + f" and {test}" * (test != "True")


def _known(clause: Clause) -> str:
    """For a value that is not missing."""
    cell, condition = _cell(clause), clause.condition
    if not clause.takes_known:
        return "False"
    if condition.attribute.categorical:
        inside, texts = members(condition)
        if len(texts) == 1:
            return f"{cell} {'==' if inside else '!='} {texts[0]!r}"
        return f"{cell} {'in' if inside else 'not in'} {tuple(texts)!r}"
    dated = condition.attribute.kind is Kind.DATE
    tests = (
        f"{cell} {sign} {f'date({moment(bound)!r})' if dated else repr(bound)}"
        for sign, bound in bounds(condition)
    )
    return " and ".join(tests) or "True"


def _mixture(ends: Ends) -> Iterator[str]:
    estimate, labels = ends.tree.estimate, ends.tree.schema.labels.tolist()
    yield "# A row without a tested value goes down every branch, in parts."
    yield "ends = ["
    for end in ends.every:
        parts = (f"({c.missing!r} if {_cell(c)} is None else {_known(c)})" for c in end.clauses)
        yield f"    ({' * '.join(parts)}, {estimate[end.node].tolist()!r}),"
    yield "]"
    if not labels:
        yield "return sum(part * mean for part, [mean] in ends)"
        return
    yield f"chances = [sum(part * own[k] for part, own in ends) for k in range({len(labels)})]"
    yield f"likeliest = [chance >= max(chances) - {EQUALLY_LIKELY} for chance in chances]"
    yield f"return {labels!r}[likeliest.index(True)]"
