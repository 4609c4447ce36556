"""The notation of a given tree: a branch to a line, indented below the branch that leads to it.

Outlook = Sunny
  Humidity <= 75 -> Yes (2 Yes)
  Humidity > 75 -> No (1 Yes, 3 No)
Outlook in {Overcast, Rain} -> Yes (9/2)
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import isfinite

from dtviz.errors import DtvizError

_MOST_LINES = 500
_INDENT = re.compile(r"[\s|│]*")
_ARROW = re.compile(r"-+>|→")
_TEST = re.compile(r"(.+?)\s*(<=|>=|[≤≥<>=∈]|\sin(?=\s*\{))\s*(.+)")
_SIGNS = {"≤": "<=", "≥": ">=", "∈": "=", "in": "="}
_CONTENTS = re.compile(r"(.*?)\s*(?:\((\s*\d.*|\s*)\)|\[(.*)\])")
_ROWS_AND_ERRORS = re.compile(r"(\d{1,9})(?:\s*/\s*(\d{1,9}))?")
_COUNT = re.compile(r"(\d{1,9})(?:\s+|(?=[+−-]))(\S.*)")


@dataclass(frozen=True)
class Leaf:
    label: str = ""
    counts: tuple[tuple[str | None, int], ...] | None = None
    """By class. None stands for the class that is not the label, among two."""
    numbers: tuple[float, ...] | None = None
    """The targets of its rows, in a regression tree."""


@dataclass(frozen=True)
class Branch:
    line: str
    attribute: str
    sign: str
    value: str
    leaf: str | None
    """What follows the arrow."""
    below: list["Branch"] = field(default_factory=list)

    def error(self, message: str) -> DtvizError:
        return _error(self.line, message)

    @property
    def values(self) -> list[str]:
        """One category, or those between braces."""
        braced = self.value.startswith("{") and self.value.endswith("}")
        return _items(self.value[1:-1]) if braced else [self.value]

    def number(self, text: str) -> float:
        try:
            if isfinite(value := float(text.replace(",", ".").replace("−", "-"))):
                return value
        except ValueError:
            pass
        raise self.error(f'"{text}" is not a number.')

    def read_leaf(self, classes: tuple[str, ...] = ()) -> Leaf:
        """A known class may have brackets in its name."""
        parts = None if self.leaf in classes else _CONTENTS.fullmatch(self.leaf or "")
        if not parts:
            return Leaf(self.leaf or "")
        label, counts, numbers = parts.groups()
        if numbers is not None:
            return Leaf(label, numbers=tuple(map(self.number, _items(numbers))))
        if short := _ROWS_AND_ERRORS.fullmatch(counts.strip()):
            rows, errors = int(short[1]), int(short[2] or 0)
            if not label or errors > rows:
                raise self.error('Write the class, its rows and its errors, as in "Yes (5/1)".')
            return Leaf(label, ((label, rows - errors), *[(None, errors)] * bool(errors)))
        return Leaf(label, tuple(map(self._count, _items(counts))))

    def _count(self, item: str) -> tuple[str, int]:
        if not (parts := _COUNT.fullmatch(item)):
            raise self.error('Write the counts as whole numbers, as in "(4 Yes, 1 No)".')
        return parts[2], int(parts[1])


def read_outline(text: str) -> list[Branch]:
    """The branches of the root."""
    lines = [line.expandtabs(4) for line in text.splitlines() if not _INDENT.fullmatch(line)]
    if not 2 <= len(lines) <= _MOST_LINES:
        raise DtvizError(f"A tree has from 2 to {_MOST_LINES} lines, one for each branch.")
    levels: list[tuple[int, list[Branch]]] = []
    for line in lines:
        body = _INDENT.sub("", line, count=1)
        indent, branch = len(line) - len(body), _branch(body.strip())
        if not levels:
            levels.append((indent, []))
        elif indent > levels[-1][0]:
            parent = levels[-1][1][-1]
            if parent.leaf is not None:
                raise branch.error("It is indented below a leaf.")
            levels.append((indent, parent.below))
        while len(levels) > 1 and indent < levels[-1][0]:
            levels.pop()
        if indent != levels[-1][0]:
            raise branch.error("Indent it as much as the other branches of its node.")
        levels[-1][1].append(branch)
    return levels[0][1]


def every_branch(branches: list[Branch]) -> Iterator[Branch]:
    """In the order of the lines."""
    stack = branches[::-1]
    while stack:
        yield (branch := stack.pop())
        stack += branch.below[::-1]


def _branch(line: str) -> Branch:
    test, *leaf = _ARROW.split(line, maxsplit=1)
    if not (parts := _TEST.fullmatch(test.strip())):
        raise _error(line, 'Start it with a test, such as "Wind = Weak" or "Age <= 30".')
    sign = parts[2].strip()
    return Branch(
        line, parts[1], _SIGNS.get(sign, sign), parts[3], leaf[0].strip() if leaf else None
    )


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(";" if ";" in text else ",") if item.strip()]


def _error(line: str, message: str) -> DtvizError:
    return DtvizError(f'In the line "{line}": {message}')
