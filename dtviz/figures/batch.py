"""Draw all the figures of a document at once, in child processes."""

from collections.abc import Sequence
from typing import Self

from dtviz.figures.figure import Drawing, Figure


class Batch:
    """Figures drawn in the background, while the caller does something else.

        with Batch(charts=True) as batch:   # as early as possible: matplotlib loads meanwhile
            ...                             # read, fit, explain
            batch.start(figures)            # once
            ...                             # import WeasyPrint
            drawings = batch.collect()

    This module imports nothing heavy.
    """

    def __init__(self, *, charts: bool = False) -> None:
        """`charts` tells that some are likely to come. Either way, any figure can be drawn."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def start(self, figures: Sequence[Figure]) -> None:
        raise NotImplementedError

    def collect(self) -> list[Drawing]:
        """In the order of the figures."""
        raise NotImplementedError


def draw_all(figures: Sequence[Figure]) -> list[Drawing]:
    with Batch() as batch:
        batch.start(figures)
        return batch.collect()
