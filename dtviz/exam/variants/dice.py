"""Random choices that are the same on every machine and in every version."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Python promises to keep the stream of `random()` alone, so all else is made from it here."""

    def __init__(self, *purpose: str | int) -> None:
        self._random = Random()
        self._random.seed("/".join(map(str, purpose)), version=2)

    def below(self, limit: int) -> int:
        return int(self._random.random() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random.random())
