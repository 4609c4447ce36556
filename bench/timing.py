"""Time two jobs side by side, and note their peak memory. The memory figures need Linux."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


class Seconds(float):
    """A wall time, with the resident bytes of the largest process at its peak."""

    peak: int = 0


class _Peak(int):
    pass


def side_by_side(ours: Callable[[], object], peer: Callable[[], object], rounds: int = 3):
    """The best time of each. They take turns, so that a busy machine slows both alike."""
    times = [[timed(ours), timed(peer)] for _ in range(rounds)]
    return tuple(map(min, zip(*times, strict=True)))


def timed(job: Callable[[], object]) -> Seconds:
    """A call's peak is that of this whole process, with its libraries and its data."""
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    start = time.perf_counter()
    result = job()
    seconds = Seconds(time.perf_counter() - start)
    own = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    seconds.peak = result if isinstance(result, _Peak) else int(own[1]) * 1024
    return seconds


# A child's peak starts from its parent's size, so a small process stands between them.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def process(*command: str | os.PathLike, cwd: str | os.PathLike) -> Callable[[], _Peak]:
    """A job that runs a whole process."""

    def run() -> _Peak:
        launcher = [sys.executable, "-I", "-S", "-c", _LAUNCHER]
        done = subprocess.run([*launcher, *command], cwd=cwd, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return _Peak(int(done.stdout) * 1024)

    return run


DTVIZ = Path(sys.executable).with_name("dtviz")
