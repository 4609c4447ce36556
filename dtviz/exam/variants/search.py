"""Look for a table that meets a recipe: climb from a planted one, and start anew when stuck."""

from collections.abc import Callable, Iterable
from itertools import chain

from dtviz.errors import DtvizError
from dtviz.exam.variants.attempts import Attempt, Standing, standing
from dtviz.exam.variants.dice import Dice
from dtviz.exam.variants.drafts import planted
from dtviz.exam.variants.recipe import Recipe

_PATIENCE = {"roots": 0, "depth": 4, "inner_nodes": 12}
"""By its fault, the changes without progress that a table is worth. A new one costs no more."""
_MOST_PATIENCE = 30
_MOST_REPEATS = 400
"""So many good tables with an earlier variant's answers show that no new one is left."""
_UNSTATED = ("rows", "roots", "force", "different")
_REMEDIES = {
    "rows": "Give more rows, or fewer values",
    "roots": "Leave out this root, or loosen the limits in [settings]",
    "force": "Force a test that any table can make, and that is not the best",
    "ties": "Ask for a smaller tree or more rows, or write ties = true",
    "empty_branches": "Ask for more rows, or write empty_branches = true",
    "contradictions": "Ask for fewer rows, or write contradictions = true",
    "pruning_cuts": "Ask for a larger tree, prune otherwise, or write pruning_cuts = false",
    "different": "Ask for fewer variants, or allow more rows or a wider range of sizes",
}


class NotFound(Exception):
    def __init__(self, recipe: Recipe, closest: Standing, tries: int) -> None:
        self.recipe, self.closest, self.tries = recipe, closest, tries

    def error(self, context: str = "") -> DtvizError:
        """It blames the first constraint that no table met together with those before it."""
        wanted, fault, place = self.recipe.constraints, self.closest.fault, self.recipe.place
        met = [key for key in dict.fromkeys(self.closest.met) if key not in (*_UNSTATED, fault)]
        beside = ", ".join(map(wanted.written, ["rows", *met]))
        lack = {
            "rows": "shows every value and class",
            "roots": "has the wanted test at its root",
            "force": "suits the forced test",
            "different": "has scores unlike those of the earlier variants",
        }.get(fault) or f"meets {wanted.written(fault)}"
        return (place if fault in ("force", "different") else place / fault).error(
            f"{context}None of {self.tries:,} tables {lack}, given {beside}. "
            f"{_REMEDIES.get(fault, 'Loosen it, or one of the others')}."
        )


def search(
    recipe: Recipe,
    root: int | None,
    dice: Dice,
    tries: int,
    further: Callable[[Attempt, int], Iterable[tuple[str, float]]] = lambda *_: (),
) -> Attempt:
    """`further` gives more constraints, from an attempt and its number. Raises `NotFound`.

    The limit counts tables and never seconds, so that a slow machine finds the same one.
    """
    closest = held = Standing(-1)
    draft, patience, repeats = planted(recipe, root, dice), 0, 0
    for number in range(tries):
        attempt = Attempt(recipe, draft.changed(recipe, dice) if patience else draft, root, dice)
        reached = standing(chain(attempt.gaps(), further(attempt, number)))
        if not reached.fault:
            return attempt
        closest, repeats = max(closest, reached), repeats + (reached.fault == "different")
        if repeats == _MOST_REPEATS:
            raise NotFound(recipe, closest, number + 1)
        patience = _PATIENCE.get(reached.fault, _MOST_PATIENCE) if reached > held else patience - 1
        if reached >= held:
            draft, held = attempt.draft, reached
        if not patience:
            draft, held = planted(recipe, root, dice), Standing(-1)
    raise NotFound(recipe, closest, tries)
