"""Time two jobs side by side."""

import time
from collections.abc import Callable


def side_by_side(ours: Callable[[], object], peer: Callable[[], object], rounds: int = 3):
    """The best wall time of each. They take turns, so that a busy machine slows both alike."""
    times = [[_seconds(ours), _seconds(peer)] for _ in range(rounds)]
    return tuple(map(min, zip(*times, strict=True)))


def _seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start
