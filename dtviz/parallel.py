"""Spread array work over the cores. NumPy releases the interpreter lock, so threads suffice."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_THREADS = 8
_WORTH_A_THREAD = 20_000
"""Array elements below which handing over the work costs more than doing it."""


def each(work: Callable[[T], R], items: Sequence[T], *, elements: int) -> list[R]:
    """`work` on each item, in order. `work` must not call `each` itself."""
    if len(items) < 2 or elements < _WORTH_A_THREAD:
        return [work(item) for item in items]
    return list(_pool(os.getpid()).map(work, items))


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool per process: a forked child inherits the pool but not its threads."""
    return ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
