"""Spread array work over the cores. NumPy releases the interpreter lock, so threads suffice."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import numpy as np

T = TypeVar("T")
R = TypeVar("R")

_THREADS = min(os.cpu_count() or 1, 8)
WORTH_A_THREAD = 50_000
"""Array elements below which handing over the work costs more than doing it."""


def each(work: Callable[[T], R], items: Sequence[T], *, elements: int) -> list[R]:
    """`work` on each item, in order. The calling thread takes its turns too."""
    _keep_freed_memory()
    results: dict[int, R] = {}
    waiting = iter(range(len(items)))

    def take_turns() -> None:
        try:
            for index in waiting:
                results[index] = work(items[index])
        finally:
            deque(waiting, maxlen=0)  # after an error or an interrupt, leave the others nothing

    extra = min(_THREADS, len(items)) - 1 if elements >= WORTH_A_THREAD else 0
    others = [_pool(os.getpid()).submit(take_turns) for _ in range(extra)]
    take_turns()
    for other in others:
        if not other.cancel():
            other.result()
    return [results[index] for index in range(len(items))]


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool per process: a forked child inherits the pool but not its threads."""
    return ThreadPoolExecutor(_THREADS - 1)


@cache
def _keep_freed_memory() -> None:
    """Stop glibc from handing each large temporary back to the system, which doubles small fits.

    It raises its thresholds for doing so to the largest block yet freed, up to 32 MB (mallopt(3)).
    The block is never touched, so elsewhere this costs nothing.
    """
    np.empty(30 << 20, dtype=np.uint8)
