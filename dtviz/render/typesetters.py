"""Typeset many PDFs at once, in a child process for each core."""

import gc
import os
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from queue import SimpleQueue
from typing import Any

from dtviz.figures.worker import Worker
from dtviz.render.pdf import NoPangoError, Pdf, load_weasyprint, typeset

CORES = min(os.cpu_count() or 1, 8)


@contextmanager
def typesetters(count: int = CORES) -> Iterator[Callable[[str], Future[Pdf]]]:
    """Gives a `pdf.typeset` that returns at once."""
    idle = SimpleQueue[Worker]()

    def delegate(source: str) -> Pdf:
        worker = idle.get()
        try:
            [answer] = worker.submit([source]).result()
        finally:
            idle.put(worker)
        if "refusal" in answer:
            raise NoPangoError(answer["refusal"])
        return Pdf(b64decode(answer["content"]), answer["pages"], answer["complaints"])

    with ExitStack() as stack:
        couriers = ThreadPoolExecutor(count)
        stack.callback(couriers.shutdown, cancel_futures=True)
        for _ in range(count):
            worker = stack.enter_context(closing(Worker(__name__, "work")))
            worker.submit([""])  # WeasyPrint loads while the first page is made
            idle.put(worker)
        yield lambda source: couriers.submit(delegate, source)


def work(source: str) -> dict[str, Any]:
    """`typeset` for a `Worker`. An empty source only loads WeasyPrint."""
    try:
        load_weasyprint()
        if not source:
            gc.freeze()  # or the worker would search all of it for garbage
            return {}
        pdf = typeset(source)
    except NoPangoError as error:
        return {"refusal": str(error)}
    return vars(pdf) | {"content": b64encode(pdf.content).decode("ascii")}
