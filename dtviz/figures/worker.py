"""The boundary to a child process, which turns lists of jobs into lists of results.

The child is a fresh interpreter, never a fork: the Pango that comes with Graphviz crashes in
any process that has loaded WeasyPrint's. Whatever the child prints on standard error stays
unseen unless it fails.
"""

import json
import os
import sys
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from tempfile import TemporaryFile
from threading import Timer
from typing import Any

from dtviz.errors import DtvizError

TIME_LIMIT = 120
"""Seconds. Its first start on a computer can take matplotlib a minute."""

# The child imports as its parent does. It collects garbage only between lists, and never tidies up.
_PROGRAM = """
import gc, os, sys
gc.disable()
sys.path[:] = sys.argv[1:]
import json
from {module} import {function} as work
gc.freeze()
for jobs in sys.stdin:
    print(json.dumps([work(job) for job in json.loads(jobs)]), flush=True)
    gc.collect()
os._exit(0)
"""
_ENVIRONMENT = {"MPLBACKEND": "svg", "OPENBLAS_NUM_THREADS": "1"}


class Worker:
    """Starts at once, and imports its function while it waits for the jobs."""

    def __init__(self, module: str, function: str) -> None:
        program = _PROGRAM.format(module=module, function=function)
        command = [sys.executable, "-c", program, *map(str, sys.path)]
        self._complaints = TemporaryFile()  # noqa: SIM115
        self._process = Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=self._complaints, env=os.environ | _ENVIRONMENT
        )
        self._courier = ThreadPoolExecutor(1)

    def submit(self, jobs: Sequence[Any]) -> Future[list[Any]]:
        """Jobs and results are JSON values. Lists are worked in the order that they come."""
        return self._courier.submit(self._exchange, json.dumps(jobs).encode())

    def close(self) -> None:
        with suppress(OSError), self._complaints, self._process:  # unsent jobs break the pipe
            self._process.kill()
            self._courier.shutdown(cancel_futures=True)

    def _exchange(self, jobs: bytes) -> list[Any]:
        process = self._process
        assert process.stdin and process.stdout
        alarm = Timer(TIME_LIMIT, process.kill)
        alarm.start()
        try:
            with suppress(OSError):  # a child that has died says why below
                process.stdin.write(jobs + b"\n")
                process.stdin.flush()
            results = process.stdout.readline()
            if results.endswith(b"\n"):
                return json.loads(results)
            status = process.wait()
            alarm.join(0.1)
            raise self._failure(status, late=not alarm.is_alive())
        finally:
            alarm.cancel()

    def _failure(self, status: int, late: bool) -> DtvizError:
        if late:
            return DtvizError(
                f"Drawing took more than {TIME_LIMIT} seconds. Try a smaller --max-depth."
            )
        self._complaints.seek(0)
        cause = self._complaints.read().decode(errors="replace").strip().rpartition("\n")[-1]
        return DtvizError(
            f"The drawing process failed: {cause or f'exit status {status}'}. "
            "Check that pygraphviz, matplotlib and WeasyPrint are installed and up to date."
        )
