"""Check every figure of a sheet against the rows of the CSV. Nothing here comes from the engine."""

import csv
import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from tests.explain import reading
from tests.explain.reading import equations, grids, log2, parse, prints, same, spelled, text

OTHER = {"entropy": "gini", "gini": "entropy", "error": "entropy", "mse": "sdr", "sdr": "mse"}


def entropy(weights):
    return -sum(w / sum(weights) * log2(w / sum(weights)) for w in weights if w)


@dataclass(frozen=True)
class Rows:
    """Pairs of a row and its weight."""

    pairs: list
    target: str
    classes: list
    measure: str
    spread: bool
    """Whether missing values go down every branch, or to the side that the sheet names."""

    @classmethod
    def read(cls, path, target, measure, spread=True, weight=None):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        numeric = measure in ("mse", "sdr")
        classes = [] if numeric else list(dict.fromkeys(row[target] for row in rows))
        pairs = [(row, Fraction(row[weight] if weight else 1)) for row in rows]
        return cls(pairs, target, classes, measure, spread)

    @cached_property
    def weight(self):
        return sum((w for _, w in self.pairs), Fraction(0))

    @cached_property
    def totals(self):
        if self.classes:
            return [sum(w for row, w in self.pairs if row[self.target] == c) for c in self.classes]
        return [sum(w * Fraction(row[self.target]) ** k for row, w in self.pairs) for k in (1, 2)]

    @property
    def mean(self):
        return self.totals[0] / self.weight

    @property
    def variance(self):
        gaps = (w * (Fraction(row[self.target]) - self.mean) ** 2 for row, w in self.pairs)
        return sum(gaps) / self.weight

    @cached_property
    def impurity(self):
        if not self.pairs:
            return Fraction(0)
        shares = [count / self.weight for count in self.totals]
        return {
            "entropy": lambda: entropy(shares),
            "gini": lambda: sum(p * (1 - p) for p in shares),
            "error": lambda: 1 - max(shares),
            "mse": lambda: self.variance,
            "sdr": lambda: reading.sqrt(self.variance),
        }[self.measure]()

    @cached_property
    def terms(self):
        """What may stand in the steps of its impurity."""
        if not self.classes:
            squares = self.totals[1] / self.weight
            return [self.weight, *self.totals, squares, self.mean**2, self.variance]
        return [1, self.weight - max(self.totals), *_entropy_terms(self.totals)]

    def where(self, keep):
        return replace(self, pairs=[(row, w) for row, w in self.pairs if keep(row)])

    def column(self, test):
        return max((name for name in self.pairs[0][0] if test.startswith(name)), key=len)

    def meeting(self, condition):
        """The rows with a known value that meet it, and the others if it names them."""
        name = self.column(condition)
        rest, named = re.subn(" (o mancante|or missing)$", "", condition[len(name) + 1 :])
        if any(row[name] == rest for row, _ in self.pairs):  # a category such as "> 60"
            rest = f"= {rest}"
        sign, _, bound = rest.partition(" ")
        if rest in ("è mancante", "is missing"):
            return self.where(lambda row: not row[name])
        meets = {
            "=": lambda value: value == bound,
            "∈": lambda value: value in bound[1:-1].split(", "),
            "≤": lambda value: Fraction(value) <= parse(bound),
            ">": lambda value: Fraction(value) > parse(bound),
            "<": lambda value: Fraction(value) < parse(bound),
            "≥": lambda value: Fraction(value) >= parse(bound),
            "ha": bool,
            "is": bool,
        }[sign]
        return self.where(lambda row: meets(row[name]) if row[name] else named)

    def child(self, condition):
        own, name = self.meeting(condition), self.column(condition)
        gaps = self.where(lambda row: not row[name])
        if not (self.spread and own.pairs):
            return own
        share = own.weight / (self.weight - gaps.weight)
        return replace(own, pairs=own.pairs + [(row, w * share) for row, w in gaps.pairs])


def _entropy_terms(weights):
    shares = [w / sum(weights) for w in weights if w]
    return [
        sum(weights),
        *weights,
        *(x for p in shares for x in (p, p * p, -log2(p), -p * log2(p))),
    ]


class Contest:
    """A test, by its printed name, on some rows."""

    def __init__(self, rows, test):
        name = rows.column(test)
        self.rows, self.known = rows, rows.where(lambda row: row[name] or not rows.spread)
        if test == name:
            values = dict.fromkeys(row[name] for row, _ in self.known.pairs)
            self.branches = [rows.meeting(f"{name} = {value}") for value in values]
        else:
            first = rows.meeting(test)
            taken = {id(row) for row, _ in first.pairs}
            self.branches = [first, self.known.where(lambda row: id(row) not in taken)]
        self.weighted = sum(b.weight * b.impurity for b in self.branches) / self.known.weight
        self.gain = self.known.weight / rows.weight * (self.known.impurity - self.weighted)
        self.outcomes = [*(b.weight for b in self.branches), rows.weight - self.known.weight]
        self.split_info = entropy(self.outcomes)

    def figure(self, symbol):
        if "|" in symbol:
            return self.weighted
        if symbol.startswith("SplitInfo"):
            return self.split_info
        return self.gain / self.split_info if symbol.startswith("GR") else self.gain

    def terms(self, symbol):
        if "|" in symbol:
            return [self.known.weight, *(x for b in self.branches for x in (b.weight, b.impurity))]
        if symbol.startswith("SplitInfo"):
            return _entropy_terms(self.outcomes)
        if symbol.startswith("GR"):
            return [self.gain, self.split_info]
        return [self.known.weight, self.rows.weight, self.known.impurity, self.weighted]


class Audit:
    """`checked` counts the equations and table rows that were compared."""

    def __init__(self, page, rows, decimals=3):
        self.checked, self.decimals = 0, decimals
        at = {0: rows}
        for section in page.iter("section"):
            anchor = section.get("id", "")
            if anchor.startswith("node-"):
                own = at[int(anchor.removeprefix("node-"))]
                self.node(section, own)
                at |= dict(self.children(section, own))
            elif anchor == "other-root":
                self.node(section, replace(rows, measure=OTHER[rows.measure]))

    def children(self, section, rows):
        for item in section.iter("li"):
            child = rows.child(text(item[0]))
            if counts := re.search(r"\): [^(]*\(([^)]*)\)\.", text(item)):
                printed = re.findall(r"(?:^|, | e | and )([\d.,]*\d) ", counts[1])
                self.cells(printed, list(filter(None, child.totals)))
            yield int(re.search(r"\(nod[oe] (\d+)\)", text(item))[1]), child

    def node(self, section, rows):
        formulas = [
            steps
            for formula in section.iter("div")
            if formula.get("class", "").startswith("formula")
            for steps in equations(formula)
        ]
        named = (re.fullmatch(r"\w+\(S\w*\|(.*)\)", spelled(steps[0][1])) for steps in formulas)
        contests = [Contest(rows, match[1]) for match in named if match]
        for grid, contest in zip(grids(section, "branches"), contests, strict=True):
            self.branch_grid(grid, contest)
        for head, *lines in grids(section, "tests") + grids(section, "scores"):
            for line in lines:
                self.test_line(head, line, Contest(rows, line[0]))
        later = list(contests)
        for steps in formulas:
            self.formula(steps, rows, contests, later)

    def formula(self, steps, rows, contests, later):
        """`later` holds the tests whose weighted mean is still to come."""
        name = spelled(steps[0][1])
        if "∑" in spelled(steps[1][1]) and len(steps) == 2:
            return
        if match := re.fullmatch(r"\w+\(S\w*[|,](.*)\)", name):
            contest = Contest(rows, match[1])
            del later[: "|" in name]
            self.equation(steps, contest.figure(name), contest.terms(name))
        elif name == "μ":
            self.equation(steps, rows.mean, rows.terms)
        elif name in ("IGmedio", "IGmean"):
            gains = [contest.gain for contest in contests]
            self.equation(steps, sum(gains) / len(gains), [1, len(gains), *gains])
        else:
            sets = [rows] if name.endswith("(S)") else [later[0].known, *later[0].branches]
            (own, *_) = (s for s in sets if self.uses_only(steps, s.terms, s.impurity))
            self.equation(steps, own.impurity, own.terms)

    def uses_only(self, steps, terms, value):
        printed = (n for _, tokens in steps[:-1] for n in reading.numbers(tokens))
        return all(any(self.prints(n, term) for term in terms) for n in printed) and self.prints(
            spelled(steps[-1][1]), value
        )

    def equation(self, steps, value, terms):
        line = " ".join(sign + spelled(tokens) for sign, tokens in steps)
        assert self.uses_only(steps, terms, value), line
        assert steps[-1][0] == ("=" if same(parse(spelled(steps[-1][1])), value) else "≈"), line
        previous = None
        for sign, tokens in steps[1:]:
            face = reading.face_value(tokens)
            if face is not None:
                whole = all(
                    any(same(parse(n), t) for t in [*terms, value]) for n in reading.numbers(tokens)
                )
                assert sign == "=" or not (whole and same(face, value)), line
                assert abs(face - value) <= (1 + abs(value)) * 50 / 10**self.decimals, line
            if sign == "=":
                assert all(x is None or same(x, value) for x in (face, previous)), line
            previous = face
        self.checked += 1

    def branch_grid(self, grid, contest):
        head, *lines = grid
        label = head[0] == "v"
        known = [line for line in lines if line[label] != "?" and line[-2] != "–"]
        assert len(known) == len(contest.branches)
        for line in known:
            test = f"{head[label]} {line[label]}"
            multiway = any(row[head[label]] == line[label] for row, _ in contest.rows.pairs)
            own = contest.branches[known.index(line)]
            if multiway and len(contest.branches) == len(
                {row[head[label]] for row, _ in contest.known.pairs}
            ):
                own = contest.rows.meeting(test.replace(head[label], head[label] + " =", 1))
            totals = [*own.totals, own.weight] if own.classes else [own.weight, *own.totals]
            self.cells(line[-len(totals) - 2 : -1], [*totals, own.impurity])

    def test_line(self, head, line, contest):
        if head[1].startswith(("Vero", "True")):
            for branch, (totals, impurity) in zip(
                contest.branches, (line[1:3], line[3:5]), strict=True
            ):
                values = branch.totals if branch.classes else [branch.weight, branch.mean]
                self.cells([*re.split(" : |; ", totals), impurity], [*values, branch.impurity])
            head, line = head[4:], line[4:]
        pairs = [(s, cell) for s, cell in zip(head[1:], line[1:], strict=True) if s and cell != "–"]
        self.cells([cell for _, cell in pairs], [contest.figure(symbol) for symbol, _ in pairs])

    def cells(self, printed, values):
        pairs = zip(printed, values, strict=True)
        assert all(self.prints(*pair) for pair in pairs), (printed, list(map(float, values)))
        self.checked += 1

    def prints(self, number, value):
        return prints(number, value, self.decimals)
