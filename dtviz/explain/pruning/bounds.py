"""The pessimistic estimates of a leaf's error rate, as formulas."""

from collections.abc import Callable, Iterator

from dtviz.explain.blocks import Block, Formula, Text
from dtviz.explain.context import Context
from dtviz.explain.pruning.numbers import amount
from dtviz.formula.equation import Equation, equate
from dtviz.formula.expression import Expr, Max, Number, Sqrt, Symbol, literal, rounded
from dtviz.scoring.bounds import z_score
from dtviz.trace.pruning import Estimate

ROWS, ERRORS, RATE = Symbol("N"), Symbol("E"), Symbol("U")
CONFIDENCE, Z, OBSERVED = Symbol("CF"), Symbol("z"), Symbol("f")
HALF = literal(0.5)


def definition(c: Context) -> Iterator[Block]:
    settings, name = c.settings, RATE(ERRORS, ROWS)
    facts: dict[str, Text] = {
        "n": ROWS,
        "e": ERRORS,
        "rate": name,
        "expected": ROWS * name,
        "cf": equate(CONFIDENCE, literal(settings.confidence)),
        "z": equate(Z, _z(c)),
        "penalty": literal(settings.penalty),
        "none": equate(RATE(literal(0), ROWS), _without_errors(CONFIDENCE, ROWS)),
        "observed": equate(
            OBSERVED, (ERRORS + HALF if settings.bound == "corrected" else ERRORS) / ROWS
        ),
    }
    by_formula = settings.bound in ("normal", "corrected")
    yield c.say(f"pruning.bound.{settings.bound}", "lead" if by_formula else "plain", **facts)
    if by_formula:
        yield Formula((equate(name, _wilson(OBSERVED, ROWS, Z)),))
    if settings.bound == "corrected":
        yield c.say("pruning.bound.special_cases", **facts)


def rate(c: Context, leaf: Estimate) -> Equation:
    """U(E, N) of a leaf that has rows, worked where it has a closed form."""
    rows, errors = amount(c, leaf.weight), amount(c, leaf.errors)
    steps = _WORKED[c.settings.bound](c, rows, errors) or rounded(leaf.expected / leaf.weight, 0)
    return c.equation(RATE(errors, rows), steps)


def expected(c: Context, leaf: Estimate) -> Expr:
    rows, errors = amount(c, leaf.weight), amount(c, leaf.errors)
    if c.settings.bound == "penalty":
        return errors + literal(c.settings.penalty)
    return rows * rate(c, leaf).result if leaf.weight > 1e-9 else literal(0)


def _z(c: Context) -> Number:
    return rounded(z_score(c.settings), 4) if c.settings.z is None else literal(c.settings.z)


def _without_errors(confidence: Expr, rows: Expr) -> Expr:
    return 1 - confidence ** (1 / rows)


def _wilson(f: Expr, n: Expr, z: Expr) -> Expr:
    return (f + z**2 / (2 * n) + z * Sqrt(f * (1 - f) / n + z**2 / (4 * n**2))) / (1 + z**2 / n)


def _binomial(c: Context, rows: Number, errors: Number) -> Expr | None:
    return None if errors.amount else _without_errors(literal(c.settings.confidence), rows)


def _normal(c: Context, rows: Number, errors: Number) -> Expr:
    return _wilson(c.number(errors / rows), rows, _z(c))


def _corrected(c: Context, rows: Number, errors: Number) -> Expr:
    none = _without_errors(literal(c.settings.confidence), rows)
    if not errors.amount:
        return none
    if errors.amount < 1:
        one = c.number(_corrected(c, rows, literal(1)))
        return c.number(none) + errors * (one - c.number(none))
    if errors.amount + HALF.amount >= rows.amount:
        return Max((literal(1), errors / rows))
    return _wilson(c.number((errors + HALF) / rows), rows, _z(c))


_WORKED: dict[str, Callable[[Context, Number, Number], Expr | None]] = {
    "binomial": _binomial,
    "normal": _normal,
    "corrected": _corrected,
}
