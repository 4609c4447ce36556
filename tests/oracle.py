"""A brute-force grower in exact fractions. It shares no code with dtviz.

A row is `(values, target, size, weight)`: a dict in which None is a missing value, the class or
number, how many rows it stands for, and its weight in scores.
"""

from collections import Counter
from decimal import Decimal, getcontext
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple

getcontext().prec = 50
EQUAL = Decimal("1e-30")


class Row(NamedTuple):
    values: dict
    target: object
    size: Fraction
    weight: Fraction


class Scored(NamedTuple):
    attribute: str
    test: object
    """A threshold, the first branch's set of categories, "multiway" or "presence"."""
    gain: Decimal
    score: Decimal
    admissible: bool
    children: list


def decimal(fraction):
    return Decimal(fraction.numerator) / fraction.denominator


def weight(rows):
    return sum((row.weight for row in rows), Fraction(0))


def weights_by(rows, key):
    counts = Counter()
    for row in rows:
        counts[key(row)] += row.weight
    return counts


def entropy(amounts):
    shares = [decimal(amount / sum(amounts)) for amount in amounts if amount]
    return -sum(p * p.ln() for p in shares) / Decimal(2).ln()


def impurity(rows, criterion):
    total, counts = weight(rows), weights_by(rows, lambda row: row.target)
    if criterion in ("entropy", "gain-ratio"):
        return entropy(counts.values())
    if criterion == "gini":
        return decimal(1 - sum((count / total) ** 2 for count in counts.values()))
    if criterion == "error":
        return decimal(1 - max(counts.values()) / total)
    mean = sum(y * count for y, count in counts.items()) / total
    variance = decimal(sum((y - mean) ** 2 * count for y, count in counts.items()) / total)
    return variance if criterion == "mse" else variance.sqrt()


def filled(rows, name, order, by_class):
    def common(among):
        counts = weights_by(
            [r for r in among if r.values[name] is not None], lambda r: r.values[name]
        )
        return max(sorted(counts, key=order), key=counts.get, default=None)

    def fill(row):
        own = common([other for other in rows if other.target == row.target]) if by_class else None
        return common(rows) if own is None else own

    return [fill(row) if row.values[name] is None else row.values[name] for row in rows]


def possible_tests(values, targets, categories, ordinal, settings):
    """Each test with the branch that it gives every value present, in the order of ties."""
    order = categories.index if categories else None
    present = sorted({value for value in values if value is not None}, key=order)
    many = bool(categories) and settings.splits != "binary"
    if not many or (settings.splits == "both" and len(categories) > 2):
        if categories and not ordinal:
            for size in range(1, len(present) // 2 + 1):
                for first in combinations(present, size):
                    if 2 * size < len(present) or first[0] == present[0]:
                        yield frozenset(first), {v: int(v not in first) for v in present}, 2
        else:
            for k, (low, high) in enumerate(pairwise(present)):
                near = {t for v, t in zip(values, targets, strict=True) if v in (low, high)}
                if settings.cuts == "all" or len(near) > 1:
                    test = frozenset(categories[: order(low) + 1]) if ordinal else (low + high) / 2
                    yield test, {v: int(j > k) for j, v in enumerate(present)}, 2
        if settings.missing_rule == "best-side" and present and None in values:
            yield "presence", dict.fromkeys(present, 0), 2
    if many and len(present) > 1:
        yield "multiway", {v: order(v) for v in present}, len(categories)


def candidates(rows, attributes, settings):
    """`attributes` maps a name to its categories (none if numeric) and whether they are ordered."""
    found = []
    for name, (categories, ordinal) in attributes.items():
        values = [row.values[name] for row in rows]
        if settings.missing_rule.startswith("common"):
            order = categories.index if categories else None
            values = filled(rows, name, order, settings.missing_rule == "common-in-class")
        pairs = list(zip(rows, values, strict=True))
        missing = [row for row, value in pairs if value is None]
        targets = [row.target for row in rows]
        for test, branch_of, arity in possible_tests(
            values, targets, categories, ordinal, settings
        ):
            branches = [[r for r, v in pairs if branch_of.get(v) == b] for b in range(arity)]
            if settings.missing_rule != "best-side" or not missing:
                found.append(score(name, test, branches, missing, settings))
                continue
            hosts = [1] if test == "presence" else [1, 0]
            if test == "multiway":
                hosts = [b for b in range(arity) if branches[b]]
            options = [
                score(
                    name,
                    test,
                    [p + missing * (b == host) for b, p in enumerate(branches)],
                    [],
                    settings,
                )
                for host in hosts
            ]
            if test != "multiway":
                options = [option for option in options if option.admissible] or options[:1]
            found.append(first_best(options, lambda option: option.gain))
    return found


def score(name, test, branches, unknown, settings):
    known = [row for branch in branches for row in branch]
    total, criterion = weight(known + unknown), settings.criterion
    gain = decimal(weight(known) / total) * impurity(known, criterion)
    gain -= sum(decimal(weight(b) / total) * impurity(b, criterion) for b in branches if b)
    merit = (
        gain / entropy([*map(weight, branches), weight(unknown)])
        if criterion == "gain-ratio"
        else gain
    )
    sizes = [sum(row.size for row in branch) for branch in branches if branch]
    admissible = (
        sum(s >= settings.min_branch for s in sizes) > 1 and min(sizes) >= settings.min_leaf
    )
    shares = [weight(branch) / weight(known) for branch in branches]
    children = [
        branch
        + [r._replace(size=r.size * share, weight=r.weight * share) for r in unknown if share]
        for branch, share in zip(branches, shares, strict=True)
    ]
    return Scored(name, test, gain, merit, admissible, children)


def first_best(options, key):
    return next(o for o in options if key(o) >= max(map(key, options)) - EQUAL)


def choose(found, settings):
    """The winning candidate, or None."""
    filtered = settings.criterion == "gain-ratio" and settings.gain_filter == "average"
    slots = {}
    for candidate in found:
        if candidate.admissible:
            slots.setdefault((candidate.attribute, candidate.test == "multiway"), []).append(
                candidate
            )
    bests = [first_best(own, lambda c: c.gain if filtered else c.score) for own in slots.values()]
    if filtered:
        bests = [c for c in bests if c.gain >= sum(b.gain for b in bests) / len(bests) - EQUAL]
    winner = first_best(bests, lambda c: c.score) if bests else None
    return None if winner and settings.zero_gain == "stop" and winner.gain < EQUAL else winner
