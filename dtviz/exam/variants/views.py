"""The trees that an exercise's questions are about. Wording and points play no part."""

from dataclasses import dataclass, replace
from typing import Any

from dtviz.exam.exercise import Exercise, belonging
from dtviz.exam.questions import CompareKeys, Question, TreeKeys
from dtviz.settings import Settings, resolve

_AT_THE_ROOT = ("impurity", "scores", "root", "thresholds", "splits", "gain-ratio")
_IMPLIED: dict[str, dict[str, Any]] = {
    "splits": {"splits": "binary"},
    "gain-ratio": {"criterion": "gain-ratio"},
}
_WHOLE = 1000
"""Levels."""


@dataclass(frozen=True)
class Views:
    main: Settings
    """That of `[settings]`, unpruned, and no deeper than any question looks."""
    others: tuple[Settings, ...]
    """Likewise, for the questions with settings of their own."""
    pruned: tuple[Settings, ...]
    evaluated: Settings
    """The tree that meets the test rows."""
    kinds: frozenset[str]


def views_of(exercise: Exercise, *, regression: bool, whole: bool) -> Views:
    """With `whole`, the main tree counts in full even if the questions stop near its root."""

    def settings(question: Question | None = None) -> Settings:
        own = _own_settings(exercise, question) if question else {}
        with (question.place if question else exercise.place / "settings").blamed():
            chosen = belonging({**exercise.settings, **own}, Settings)
            return resolve(chosen, regression=regression, exam_sized=True)

    questions, base = exercise.questions, settings()
    asked = [(settings(question), _levels(question)) for question in questions]
    # A comparison shows the exercise's own tree as well.
    asked += [(base, _levels(q)) for q in questions if q.kind in ("compare", "force")]
    reach = {_grown(base): _WHOLE if whole else 1}
    for own, levels in asked:
        reach[_grown(own)] = max(levels, reach.get(_grown(own), 0))
    main, *others = (
        replace(own, max_depth=min(levels, _WHOLE if own.max_depth is None else own.max_depth))
        for own, levels in reach.items()
    )
    pruned = {own for own, levels in asked if own.prune != "none" and levels == _WHOLE}
    return Views(
        main,
        tuple(sorted(others, key=repr)),
        tuple(sorted(pruned, key=repr)),
        min((settings(q) for q in questions if q.kind == "evaluate"), key=repr, default=base),
        frozenset(question.kind for question in questions),
    )


def _own_settings(exercise: Exercise, question: Question) -> dict[str, Any]:
    """A question starts from the tree that those before it have left."""
    own: dict[str, Any] = {}
    for earlier in exercise.questions[: question.number - 1]:
        if earlier.kind in ("tree", "prune"):
            own |= earlier.settings
    return own | _IMPLIED.get(question.kind, {}) | dict(question.settings)


def _levels(question: Question) -> int:
    keys = question.keys
    if question.kind in _AT_THE_ROOT or (isinstance(keys, CompareKeys) and keys.repeat == "root"):
        return 1
    return (isinstance(keys, TreeKeys) and keys.levels) or _WHOLE


def _grown(settings: Settings) -> Settings:
    return replace(settings, prune="none", alpha=None, cp=None, collapse=False)
