"""A few lines of plain Python that recompute the root's figures.

Users' text enters the program only through `repr`.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from dtviz.explain.blocks import Code, Section
from dtviz.explain.choice import compared
from dtviz.explain.context import Context
from dtviz.explain.detail import ABRIDGED
from dtviz.explain.scored import Scored
from dtviz.scoring.splits import Shape
from dtviz.table.model import Attribute, Kind
from dtviz.trace.exact import Tally
from dtviz.wording.conditions import split_text

_WIDTH = 100
_MOST_CELLS = 160
_MOST_NUMBERS = 120
_ENTROPY = "sum(k / n(s) * log2(n(s) / k) for k in s if k)"
_VARIANCE = "max(0, s[2] / s[0] - (s[1] / s[0]) ** 2)"
_IMPURITY = {
    "entropy": _ENTROPY,
    "gini": "1 - sum((k / n(s)) ** 2 for k in s)",
    "error": "1 - max(s) / n(s)",
    "mse": _VARIANCE,
    "sdr": f"{_VARIANCE} ** 0.5",
}


def verification_section(c: Context) -> Section:
    tests = list(_tests(c))
    from_rows = _fits(c, tests)
    parts = [
        ["from math import log2"] * (c.measure.key == "entropy" or c.settings.weka),
        *(_from_rows(c, tests) if from_rows else [_from_totals(c, tests)]),
        _functions(c),
        _figures(c, tests),
    ]
    source = "\n\n".join("\n".join(lines) for lines in parts if lines)
    lead = c.say("verification.from_rows" if from_rows else "verification.from_totals", "lead")
    return Section(c.text("verification.title"), (lead, Code(source)), "verification")


def _tests(c: Context) -> Iterator[Scored]:
    room = _MOST_NUMBERS
    for test in compared(c, c.trace.node(0), ABRIDGED):
        size = sum(len(_summary(tally)) for tally in test.branches if tally.weight)
        if test.candidate.admissible and size <= room:
            room -= size
            yield test


def _fits(c: Context, tests: Sequence[Scored]) -> bool:
    """Whether the table is small and plain enough to be written into the program."""
    sample, columns = c.trace.sample, {test.candidate.split.column for test in tests}
    dated = any(test.candidate.split.attribute.kind is Kind.DATE for test in tests)
    plain = sample.weights is None and not dated and not any(sample.incomplete[k] for k in columns)
    return plain and len(sample.table) * (1 + len(columns)) <= _MOST_CELLS


def _from_rows(c: Context, tests: Sequence[Scored]) -> list[list[str]]:
    table = c.trace.sample.table
    data = ["X = {"]
    for column in dict.fromkeys(test.candidate.split.column for test in tests):
        attribute = table.schema.attributes[column]
        data += _wrapped(f"    {attribute.name!r}: [", _cells(attribute, table.x[column]), "],")
    data += ["}", *_wrapped("y = [", _cells(table.schema.target, table.y), "]")]
    totals = (
        "[len(ys), sum(ys), sum(v * v for v in ys)]"
        if c.settings.regression
        else "[ys.count(c) for c in set(y)]"
    )
    functions = [
        f"def totals(ys):  # {_comment(c, 'totals')}",
        f"    return {totals}",
        f"def split(xs):  # {_comment(c, 'split')}",
        "    return [totals([v for x, v in zip(xs, y) if x == b]) for b in set(xs)]",
    ]
    named = [f"    {_name(c, test)}: split({_branch_keys(test)})," for test in tests]
    if all(test.candidate.split.shape is Shape.MULTIWAY for test in tests):
        return [data, functions, ["S, tests = totals(y), {a: split(xs) for a, xs in X.items()}"]]
    return [data, functions, ["S = totals(y)", "tests = {", *named, "}"]]


def _cells(attribute: Attribute, values: Iterable[float]) -> list[str]:
    if attribute.categorical:
        return [repr(attribute.values[int(code)]) for code in values]
    return list(map(_number, values))


def _branch_keys(test: Scored) -> str:
    split = test.candidate.split
    column, first = f"X[{split.attribute.name!r}]", split.conditions[0]
    if split.shape is Shape.MULTIWAY:
        return column
    if first.values is not None:
        return f"[x in {list(first.values)!r} for x in {column}]"
    return f"[x {'<' if split.strict else '<='} {first.high!r} for x in {column}]"


def _from_totals(c: Context, tests: Sequence[Scored]) -> list[str]:
    def listed(tally: Tally) -> str:
        return f"[{', '.join(map(_number, _summary(tally)))}]"

    lines = [f"S = {listed(c.trace.everyone.tally)}  # {_comment(c, 'totals')}"]
    lines.append(f"tests = {{  # {_comment(c, 'split')}")
    for test in tests:
        branches = [listed(tally) for tally in test.branches if tally.weight]
        lines += _wrapped(f"    {_name(c, test)}: [", branches, "],")
    return [*lines, "}"]


def _summary(tally: Tally) -> tuple[Fraction, ...]:
    return tally.counts or (tally.weight, tally.total, tally.squares)


def _functions(c: Context) -> list[str]:
    return [
        *(["def n(s):", "    return s[0]"] if c.settings.regression else ["n = sum"]),
        f"def impurity(s):  # {c.language.text(f'measures.{c.measure.key}.name')}",
        f"    return {_IMPURITY[c.measure.key]}",
    ]


def _figures(c: Context, tests: Sequence[Scored]) -> list[str]:
    digits, symbols = c.decimals + 3, c.symbols
    lines = [
        f"print({symbols.impurity!r}, round(impurity(S), {digits}))",
        "for name, branches in tests.items():",
    ]
    spread = any(test.incomplete for test in tests)
    if spread:
        lines.append(f"    K = [sum(k) for k in zip(*branches)]  # {_comment(c, 'known')}")
    rows = "K" if spread else "S"
    lines.append(f"    after = sum(n(b) / n({rows}) * impurity(b) for b in branches)")
    lines.append(
        f"    gain = {'n(K) / n(S) * (impurity(K) - after)' if spread else 'impurity(S) - after'}"
    )
    printed = f"name, {symbols.gain!r}, round(gain, {digits})"
    tried = [f"{_name(c, t)}: {t.thresholds_tried}" for t in tests if t.candidate.penalty]
    if tried:
        lines[1:1] = _wrapped("tried = {", tried, f"}}  # {_comment(c, 'tried')}")
        lines.append("    net = gain - log2(tried.get(name, 1)) / n(S)")
        printed += f", {c.language.text('measures.net')!r}, round(net, {digits})"
    if c.by_ratio:
        outcomes = "[n(b) for b in branches]" + " + [max(0, n(S) - n(K))]" * spread
        lines.append(f"    ratio = {'net' if tried else 'gain'} / impurity({outcomes})")
        printed += f", {symbols.ratio!r}, round(ratio, {digits})"
    return [*lines, f"    print({printed})"]


def _name(c: Context, test: Scored) -> str:
    return repr(split_text(c.language, test.candidate.split))


def _comment(c: Context, key: str) -> str:
    suffix = "_number" * (c.settings.regression and key == "totals")
    return c.language.text(f"verification.comment.{key}{suffix}")


def _number(value: float | Fraction) -> str:
    return repr(float(value)).removesuffix(".0")


def _wrapped(opening: str, items: Sequence[str], closing: str) -> list[str]:
    lines = [opening + items[0]]
    for item in items[1:]:
        if len(lines[-1]) + len(item) + 4 > _WIDTH:
            lines[-1] += ","
            lines.append(" " * 8 + item)
        else:
            lines[-1] += f", {item}"
    lines[-1] += closing
    return lines
