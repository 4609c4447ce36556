"""`dtviz.report` and `dtviz.rules`: from a trace to a solution sheet, or to rules in words."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dtviz.errors import DtvizError
from dtviz.explain.options import RuleOptions, SheetOptions
from dtviz.options import sort_keywords
from dtviz.output import PathLike, format_of, refuse_overwriting, write_files
from dtviz.wording.options import Style

if TYPE_CHECKING:
    from dtviz.figures.batch import Batch
    from dtviz.table.model import Table
    from dtviz.trace.trace import Trace

FORMATS = ("pdf", "html")


def report(trace: "Trace", *paths: PathLike, **options: Any) -> None:
    """Write the worked solution to each path, as PDF or HTML by its extension.

    `options` are those of the command line, such as `lang="en"` or `nodes=2`. `classify` takes
    what `--classify` does, or dicts, or a DataFrame.
    """
    from dtviz.figures.batch import Batch

    with Batch(charts=True) as batch:
        write_report(batch, trace, *paths, **options)


def write_report(batch: "Batch", trace: "Trace", *paths: PathLike, **options: Any) -> None:
    """`report`, for a caller that opened the batch earlier, so that it loaded during the fit."""
    from dtviz.explain.context import Context
    from dtviz.render.pdf import NoPangoError
    from dtviz.render.sheet import render_sheet

    if not paths:
        raise DtvizError('Name at least one file to write, such as "sheet.pdf".')
    formats = {Path(path): format_of(path, FORMATS) for path in paths}
    new_rows = _items(options.pop("classify", None))
    style, chosen = sort_keywords(options, Style, SheetOptions)
    context = Context(Style(**style), trace, SheetOptions(**chosen))
    named = [item for item in new_rows if isinstance(item, str | os.PathLike)]
    refuse_overwriting(formats, [*trace.files, *named])
    instances = [_read(item, trace) for item in new_rows]
    contents: dict[str, bytes] = {}
    try:
        for kind, content in render_sheet(batch, context, instances, pdf="pdf" in formats.values()):
            contents[kind] = content
    except NoPangoError as error:
        raise _html_instead(error, formats, contents["html"]) from error
    write_files({path: contents[kind] for path, kind in formats.items()})


def rules(trace: "Trace", **options: Any) -> str:
    """The final tree as IF-THEN rules. Options: `rules="nested"`, `lang`, `decimals`."""
    from dtviz.explain.rules import rules_text
    from dtviz.explain.writer import Writer

    style, chosen = sort_keywords(options, Style, RuleOptions)
    return rules_text(Writer(Style(**style)), trace, RuleOptions(**chosen).rules)


def _items(classify: Any) -> list[Any]:
    single = isinstance(classify, str | Mapping) or hasattr(classify, "columns")
    if single or not isinstance(classify, Iterable):
        return [] if classify is None else [classify]
    return list(classify)


def _read(item: Any, trace: "Trace") -> "Table":
    from dtviz.table.read import read_instances, read_rows

    if isinstance(item, str):
        return read_instances([item], trace.schema)
    return read_rows(item, trace.schema)


def _html_instead(error: DtvizError, formats: Mapping[Path, str], html: bytes) -> DtvizError:
    """Write the HTML files that were asked for, and say how to get a PDF from one."""
    pages = [path for path, kind in formats.items() if kind == "html"]
    write_files(dict.fromkeys(pages, html))
    page = f'"{pages[0]}" was written: it' if pages else "Or ask for a .html file: it"
    return DtvizError(f"{error}\n{page} prints well from a browser, also to PDF.")
