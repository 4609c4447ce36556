"""`dtviz.report` and `dtviz.rules`: from a trace to a solution sheet, or to rules in words."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from dtviz.explain.options import RuleOptions, SheetOptions
from dtviz.options import sort_keywords
from dtviz.output import PathLike
from dtviz.render.options import RenderOptions
from dtviz.wording.options import Style

if TYPE_CHECKING:
    from dtviz.explain.blocks import Document
    from dtviz.figures.batch import Batch
    from dtviz.table.model import Table
    from dtviz.trace.trace import Trace


def report(trace: "Trace", *paths: PathLike, **options: Any) -> None:
    """Write the worked solution to each path, in the format of its extension.

    `options` are those of the command line, such as `lang="en"` or `nodes=2`. `classify` takes
    what `--classify` does, or dicts, or a DataFrame.
    """
    from dtviz.figures.batch import Batch

    with Batch(charts=True) as batch:
        write_report(batch, trace, *paths, **options)


def write_report(batch: "Batch", trace: "Trace", *paths: PathLike, **options: Any) -> None:
    """`report`, for a caller that opened the batch earlier, so that it loaded during the fit."""
    from dtviz.explain.context import Context
    from dtviz.explain.sheet import MOST_PAGES, PLANS, solution_sheet
    from dtviz.publishing import publish

    new_rows = _items(options.pop("classify", None))
    style, chosen, rendering = sort_keywords(options, Style, SheetOptions, RenderOptions)
    context = Context(Style(**style), trace, SheetOptions(**chosen))
    named = [item for item in new_rows if isinstance(item, str | os.PathLike)]

    def drafts() -> Iterator["Document"]:
        instances = [_read(item, trace) for item in new_rows]
        for plan in PLANS:
            yield solution_sheet(context.draft(), instances, plan)

    publish(
        drafts(),
        *paths,
        inputs=[*trace.files, *named],
        options=RenderOptions(**rendering),
        batch=batch,
        most_pages=MOST_PAGES if context.options.bounded else None,
    )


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
