"""The sheet from blocks to bytes, with independent work overlapped and its pages counted."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from dtviz.explain.context import Context
from dtviz.explain.sheet import MOST_PAGES, PLANS, solution_sheet
from dtviz.figures.batch import Batch
from dtviz.progress import report_progress
from dtviz.render.pdf import NoPangoError, load_weasyprint, render_pdf
from dtviz.table.model import Table


def render_sheet(
    batch: Batch, context: Context, instances: Sequence[Table], *, pdf: bool
) -> Iterator[tuple[str, bytes]]:
    """Pairs of a format and a file. A PDF that runs too long is followed by a shorter sheet."""
    with _no_collection(), ExitStack() as batches:
        for plan in PLANS:
            document = solution_sheet(context.draft(), instances, plan)
            report_progress("Drawing the figures")
            batch.start(document.figures)
            # These load while the figures are drawn.
            from dtviz.render.html import render_html
            from dtviz.render.templates import environment

            templates = environment(context.options.templates)
            if pdf:
                with suppress(NoPangoError):
                    load_weasyprint()
            html = render_html(document, batch.collect(), templates)
            yield "html", html.encode()
            if not pdf:
                return
            report_progress("Typesetting the PDF")
            content, pages = render_pdf(html, templates)
            yield "pdf", content
            # Under the user's own templates the plan says little of the pages.
            if pages <= MOST_PAGES or not context.options.bounded or context.options.templates:
                return
            batch = batches.enter_context(Batch())


@contextmanager
def _no_collection() -> Iterator[None]:
    """Typesetting makes many objects and frees few, so looking for cycles only costs time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
