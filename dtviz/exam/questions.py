"""The kinds of question, and the keys that each takes besides the settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from dtviz.exam.keys import Place
from dtviz.options import Options, option


@dataclass(frozen=True)
class Keys(Options):
    """Those of every question."""

    points: float = option(1.0, "What the question is worth.", low=0, high=1000)
    text: str | None = option(None, "The teacher's own wording.")
    space: float | None = option(None, "Centimetres left for the answer.", low=0, high=24)


@dataclass(frozen=True)
class ScoresKeys(Keys):
    attributes: tuple[str, ...] = option((), "The attributes to score; by default all.")


@dataclass(frozen=True)
class TreeKeys(Keys):
    levels: int | None = option(None, "Grow only so many levels of tests.", low=1)


@dataclass(frozen=True)
class CompareKeys(Keys):
    repeat: Literal["root", "tree"] = option("root", "What to do again with the other criterion.")


@dataclass(frozen=True)
class AttributeKeys(Keys):
    attribute: str | None = option(None, "The attribute whose tests are compared.")


@dataclass(frozen=True)
class RatioKeys(Keys):
    identifier: bool = option(False, "Let the column that names the rows compete as well.")


@dataclass(frozen=True)
class ClassifyKeys(Keys):
    instances: tuple[str, ...] = option((), 'New rows, such as "Sunny, Cool, ?, Strong".')
    draw: int = option(0, "How many new rows to draw at random.", low=0, high=20)
    unknown: int = option(0, 'How many of the drawn rows have a "?".', low=0, high=20)


@dataclass(frozen=True)
class EvaluateKeys(Keys):
    positive: str | None = option(None, "The positive class; by default each class in turn.")


KINDS: dict[str, type[Keys]] = {
    "impurity": Keys,
    "scores": ScoresKeys,
    "root": Keys,
    "tree": TreeKeys,
    "compare": CompareKeys,
    "thresholds": AttributeKeys,
    "splits": AttributeKeys,
    "gain-ratio": RatioKeys,
    "force": TreeKeys,
    "classify": ClassifyKeys,
    "rules": Keys,
    "evaluate": EvaluateKeys,
    "errors": Keys,
    "prune": Keys,
}


@dataclass(frozen=True)
class Question:
    number: int
    """From 1."""
    kind: str
    keys: Keys
    settings: Mapping[str, Any]
    """Its own, laid over those of the exercise."""
    place: Place
