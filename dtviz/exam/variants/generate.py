"""The series of an exercise's variants under a seed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count, islice

from dtviz.exam.exercise import Exercise
from dtviz.exam.variants import held_out, measures
from dtviz.exam.variants.attempts import Attempt
from dtviz.exam.variants.calibration import calibrated
from dtviz.exam.variants.dice import Dice
from dtviz.exam.variants.recipe import Recipe, recipe_of
from dtviz.exam.variants.search import NotFound, search
from dtviz.exam.variants.sheets import csv_text
from dtviz.table.model import Table

_TRIES = 6000
_TRIES_FOR_A_NEW_TREE = 300
"""A few attributes allow only so many trees. Past that, new figures make a variant."""
_LETTERS = "ACDEFHJKLMNPRTUVWXY"
"""None that handwriting confuses with a digit."""


@dataclass(frozen=True)
class Variant:
    number: int
    """From 1."""
    table: Table
    validation: Table | None
    test: Table | None

    @property
    def tables(self) -> dict[str, Table]:
        named = {"table": self.table, "validation": self.validation, "test": self.test}
        return {name: table for name, table in named.items() if table}

    @property
    def code(self) -> str:
        """Such as "07-KXM". The letters stand for the rows, and tell nothing of the answers."""
        digest = sha256("".join(map(csv_text, self.tables.values())).encode()).digest()
        return f"{self.number:02}-" + "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:3])


@dataclass
class _Seen:
    """The answers of the earlier variants."""

    scores: set[object] = field(default_factory=set)
    trees: set[object] = field(default_factory=set)

    def gaps(self, attempt: Attempt, number: int) -> Iterator[tuple[str, float]]:
        stale = number < _TRIES_FOR_A_NEW_TREE and measures.rules(attempt.trace) in self.trees
        yield "different", stale + (measures.root_scores(attempt.trace) in self.scores)

    def add(self, attempt: Attempt) -> None:
        self.scores.add(measures.root_scores(attempt.trace))
        self.trees.add(measures.rules(attempt.trace))


def settled_recipe(exercise: Exercise) -> Recipe:
    return calibrated(recipe_of(exercise))


def series(recipe: Recipe, seed: int) -> Iterator[Variant]:
    """Each depends on those before it, from which it must differ, and never on later ones."""
    seen = _Seen()
    for number, root in enumerate(_roots(recipe, seed), 1):
        try:
            found = search(recipe, root, Dice("table", seed, number), _TRIES, seen.gaps)
        except NotFound as failure:
            raise failure.error(f"For variant {number}: ") from None
        seen.add(found)
        test = None
        if recipe.constraints.test_rows:
            trace = found.fit(recipe.views.evaluated)
            test = held_out.test_rows(recipe, trace, Dice("test", seed, number))
        yield Variant(number, found.table, found.validation, test)


def variant(exercise: Exercise, seed: int, number: int) -> Variant:
    return next(islice(series(settled_recipe(exercise), seed), number - 1, None))


def _roots(recipe: Recipe, seed: int) -> Iterator[int]:
    """Each once in every round, in an order that a variant's number does not give away."""
    columns = sorted(map(recipe.columns.names.index, recipe.constraints.roots))
    for round_ in count():
        yield from Dice("roots", seed, round_).shuffled(columns)
