"""The one way from a `Document` to bytes and files, in the format of each path's extension.

    publish(document, "a.pdf", "a.html", inputs=trace.files)          # writes, all or nothing
    for rendered in render_all([(text, ["1.pdf"]), (solution, ["s1.pdf"])]):
        ...                                                           # rendered.files, .pages

A command adds `RenderOptions` to its options. This module imports nothing heavy.
"""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from dtviz.errors import DtvizError
from dtviz.figures.batch import Batch
from dtviz.output import PathLike, format_of, refuse_overwriting, write_files
from dtviz.render.options import RenderOptions
from dtviz.render.pdf import NoPangoError
from dtviz.render.press import FORMATS, Job, Press, Rendered, Workshop

if TYPE_CHECKING:
    from dtviz.explain.blocks import Document

__all__ = [
    "FORMATS",
    "RenderOptions",
    "Rendered",
    "Workshop",
    "check_outputs",
    "publish",
    "render_all",
]

_DEFAULTS = RenderOptions()


def check_outputs(paths: Sequence[PathLike], inputs: Iterable[PathLike] = ()) -> None:
    """`publish` checks this too. Call it sooner to refuse before long work."""
    if not paths:
        raise DtvizError('Name at least one file to write, such as "sheet.pdf".')
    for path in paths:
        format_of(path, FORMATS)
    refuse_overwriting(paths, inputs)


def publish(
    drafts: "Document | Iterable[Document]",
    *paths: PathLike,
    inputs: Sequence[PathLike] = (),
    options: RenderOptions = _DEFAULTS,
    batch: Batch | None = None,
    most_pages: int | None = None,
) -> None:
    """Write a document to each path, and never over one of the `inputs`.

    `drafts` may be a generator of ever shorter documents: the next is taken for as long as the PDF
    has more than `most_pages`. Open a `Batch` early, and matplotlib loads during your own work.
    Without Pango, every file but the PDF is written, and then a `DtvizError` says what to install.
    """
    check_outputs(paths, inputs)
    # Under the user's own templates a shorter draft says little of the pages.
    limit = None if options.templates else most_pages
    refusal = None
    with _no_collection(), nullcontext(batch) if batch else Batch() as batch:
        press = Press(batch, options)
        for document in drafts if isinstance(drafts, Iterable) else [drafts]:
            try:
                [rendered] = press.run([(document, paths)])
            except NoPangoError as error:
                others = [path for path in paths if format_of(path, FORMATS) != "pdf"]
                [rendered], refusal = press.run([(document, others)]), error
            if limit is None or rendered.pages <= limit:
                break
    refuse_overwriting(rendered.files, inputs)  # now with the figures that go beside the files
    write_files(rendered.files)
    if refusal:
        raise _html_instead(refusal, rendered.files) from refusal


def render_all(
    jobs: Iterable[Job], options: RenderOptions = _DEFAULTS, batch: Batch | None = None
) -> Iterator[Rendered]:
    """For each pair of a document and its paths, in order, the bytes. Nothing is written.

    One batch draws every figure, and PDFs are typeset on all cores. Without Pango, a PDF raises
    `NoPangoError`.
    """
    with nullcontext(batch) if batch else Batch() as batch:
        yield from Press(batch, options).run(list(jobs))


def _html_instead(error: DtvizError, written: Iterable[Path]) -> DtvizError:
    pages = [path for path in written if path.suffix.lower() == ".html"]
    page = f'"{pages[0]}" was written: it' if pages else "Or ask for a .html file: it"
    return DtvizError(f"{error}\n{page} prints well from a browser, also to PDF.")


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
