"""The boundary to a child process, which turns one list of jobs into one list of results.

The child is a fresh interpreter, never a fork: the Pango that comes with Graphviz crashes in
any process that has loaded WeasyPrint's. Whatever the child prints on standard error stays
unseen unless it fails.
"""

import json
import os
import sys
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from subprocess import PIPE, Popen, TimeoutExpired
from typing import Any

from dtviz.errors import DtvizError

TIME_LIMIT = 120
"""Seconds. Its first start on a computer can take matplotlib a minute."""

# The child imports as its parent does. It lives too briefly to collect garbage or to tidy up.
_PROGRAM = """
import gc, os, sys
gc.disable()
sys.path[:] = sys.argv[1:]
import json
from {module} import {function} as work
jobs = json.load(sys.stdin)
print(json.dumps([work(job) for job in jobs]), flush=True)
os._exit(0)
"""
_ENVIRONMENT = {"MPLBACKEND": "svg", "OPENBLAS_NUM_THREADS": "1"}


class Worker:
    """Starts at once, and imports its function while it waits for the jobs."""

    def __init__(self, module: str, function: str) -> None:
        program = _PROGRAM.format(module=module, function=function)
        command = [sys.executable, "-c", program, *map(str, sys.path)]
        self._process = Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=os.environ | _ENVIRONMENT
        )
        self._courier = ThreadPoolExecutor(1)

    def submit(self, jobs: Sequence[Any]) -> Future[list[Any]]:
        """Only once. Jobs and results are JSON values."""
        return self._courier.submit(self._exchange, json.dumps(jobs).encode())

    def close(self) -> None:
        with self._process:
            self._process.kill()
            self._courier.shutdown()

    def _exchange(self, jobs: bytes) -> list[Any]:
        try:
            results, complaints = self._process.communicate(jobs, TIME_LIMIT)
        except TimeoutExpired:
            raise DtvizError(
                f"Drawing took more than {TIME_LIMIT} seconds. Try a smaller --max-depth."
            ) from None
        if status := self._process.returncode:
            cause = complaints.decode(errors="replace").strip().rpartition("\n")[-1]
            raise DtvizError(
                f"The drawing process failed: {cause or f'exit status {status}'}. "
                "Check that pygraphviz and matplotlib are installed and up to date."
            )
        return json.loads(results)
