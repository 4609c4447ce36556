"""Settle what the file leaves open, on trial tables that no seed changes.

So two sittings of one exam, each with its own seed, are equally hard.
"""

from contextlib import suppress
from statistics import median_low

from dtviz.exam.variants.dice import Dice
from dtviz.exam.variants.measures import difficulty
from dtviz.exam.variants.recipe import Recipe, around
from dtviz.exam.variants.search import NotFound, search
from dtviz.progress import notify

_TRIALS = 5
_TRIES = 1200


def calibrated(recipe: Recipe) -> Recipe:
    """With every span and the roots filled in, and known to be within reach."""
    try:
        return _with_roots(_with_spans(recipe))
    except NotFound as failure:
        if not any(getattr(recipe.constraints, key) for key in recipe.guessed):
            raise failure.error() from None
    # A size that was only guessed gives way to what was asked for.
    settled = calibrated(recipe.having(**dict.fromkeys(recipe.guessed, ())))
    sizes = ", ".join(map(settled.constraints.written, recipe.guessed))
    notify(f"To meet the other constraints, the variants have {sizes}.")
    return settled


def _with_spans(recipe: Recipe) -> Recipe:
    found = [search(recipe, None, Dice("trial", 0), _TRIES)]
    open_ = [key for key in recipe.guessed if not getattr(recipe.constraints, key)]
    for trial in range(1, _TRIALS if open_ else 0):
        with suppress(NotFound):
            found.append(search(recipe, None, Dice("trial", trial), _TRIES))
    sizes = [difficulty(attempt.trace) for attempt in found]
    middle = median_low(size["calculations"] for size in sizes)
    typical = next(size for size in sizes if size["calculations"] == middle)
    return recipe.having(**{key: around(key, typical[key]) for key in open_})


def _with_roots(recipe: Recipe) -> Recipe:
    names, stated = recipe.columns.names, recipe.constraints.roots
    failures = {}
    for name in stated or names:
        try:
            search(recipe, names.index(name), Dice("root", names.index(name)), _TRIES)
        except NotFound as failure:
            if stated:
                raise failure.error(f'For the root "{name}": ') from None
            failures[name] = failure
    if len(failures) == len(names):
        raise failures[names[0]]
    if failures:
        left_out = ", ".join(f'"{name}"' for name in failures)
        notify(f"No variant has {left_out} at the root: no such table met the constraints.")
    return recipe.having(roots=stated or [name for name in names if name not in failures])
