"""Documents to bytes, with independent work overlapped. It imports nothing heavy until it runs."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from dtviz.figures.batch import Batch
from dtviz.output import PathLike, format_of
from dtviz.progress import report_progress
from dtviz.render.options import RenderOptions
from dtviz.render.pdf import Pdf, load_weasyprint, pass_on, typeset
from dtviz.render.print_source import print_source
from dtviz.render.typesetters import CORES, typesetters

if TYPE_CHECKING:
    from jinja2 import Environment

    from dtviz.explain.blocks import Document
    from dtviz.render.html import Html

FORMATS = ("pdf", "html", "tex", "md")
_WORTH_CHILDREN = 3
"""PDFs."""

Job: TypeAlias = tuple["Document", Sequence[PathLike]]
_Typesetter: TypeAlias = Callable[[str], Callable[[], Pdf]]
"""Takes a page, and gives what waits for its PDF."""


@dataclass(frozen=True)
class Rendered:
    files: dict[Path, bytes]
    """Those asked for, and the pictures that go beside a .tex or .md file."""
    pages: int = 0
    """Of the PDF, if there is one."""


class Workshop(Batch):
    """For a short process: matplotlib, and WeasyPrint if a path needs it, load during the fit."""

    def __init__(self, paths: Sequence[PathLike]) -> None:
        super().__init__(charts=True)
        wanted = CORES > 1 and any(Path(path).suffix.lower() == ".pdf" for path in paths)
        self.typesetter = _elsewhere(self._workers, 1) if wanted else _here


@dataclass(frozen=True)
class Press:
    batch: Batch
    options: RenderOptions
    _environments: dict[str, "Environment"] = field(default_factory=dict)
    _complaints: list[str] = field(default_factory=list)

    def run(self, jobs: Sequence[Job]) -> Iterator[Rendered]:
        orders = [{Path(path): format_of(path, FORMATS) for path in paths} for _, paths in jobs]
        pdfs = sum("pdf" in order.values() for order in orders)
        with ExitStack() as stack:
            typesetter = self.batch.typesetter if isinstance(self.batch, Workshop) else _here
            if pdfs >= _WORTH_CHILDREN and CORES > 1:
                typesetter = _elsewhere(stack, CORES)
            waiting = deque[Callable[[], Rendered]]()
            for (document, _), order in zip(jobs, orders, strict=True):
                if len(jobs) == 1:
                    report_progress("Drawing the figures")
                waiting.append(self._start(document, order, typesetter))
                if len(waiting) > 2 * CORES:
                    yield waiting.popleft()()
            if len(jobs) == pdfs == 1:
                report_progress("Typesetting the PDF")
            while waiting:
                yield waiting.popleft()()
        pass_on(self._complaints)
        self._complaints.clear()

    def _start(
        self, document: "Document", order: dict[Path, str], typesetter: _Typesetter
    ) -> Callable[[], Rendered]:
        """Make every file but the PDF, which the returned function waits for."""
        drawn = set(order.values()) - {"tex"}
        if drawn:
            self.batch.start(document.figures)
        # These load while the figures are drawn.
        from dtviz.render.html import Html
        from dtviz.render.templates import blaming_templates

        templates = self._templates("html")
        pdfs = [path for path, kind in order.items() if kind == "pdf"]
        if pdfs and typesetter is _here:
            load_weasyprint()
        html = Html(document, templates, self.batch.collect() if drawn else [])
        files: dict[Path, bytes] = {}
        with blaming_templates():
            if pdfs:
                wait = typesetter(print_source(html.page(browser=False), templates))
            for path, kind in order.items():
                files |= self._files(html, path, kind)
        if not pdfs:
            return lambda: Rendered(files)

        def finish() -> Rendered:
            pdf = wait()
            self._complaints.extend(pdf.complaints)
            return Rendered(files | dict.fromkeys(pdfs, pdf.content), pdf.pages)

        return finish

    def _files(self, html: "Html", path: Path, kind: str) -> dict[Path, bytes]:
        document = html.document
        if kind == "tex":
            from dtviz.render.latex import Latex

            latex = Latex(document, self._templates("latex"), path, self.batch)
            return latex.files("fragment" if self.options.fragment else "document")
        if kind == "md":
            from dtviz.render.markdown import Markdown

            return Markdown(document, self._templates("markdown"), path, html.drawings).files()
        return {path: html.page(browser=True).encode()} if kind == "html" else {}

    def _templates(self, kind: str) -> "Environment":
        from dtviz.render.templates import environment

        if kind not in self._environments:
            self._environments[kind] = environment(self.options.templates, kind)
        return self._environments[kind]


def _here(source: str) -> Callable[[], Pdf]:
    return lambda: typeset(source)


def _elsewhere(stack: ExitStack, children: int) -> _Typesetter:
    submit = stack.enter_context(typesetters(children))
    return lambda source: submit(source).result
