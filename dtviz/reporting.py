"""`dtviz.report` and `dtviz.rules`: from a trace to a solution sheet, or to rules in words."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from dtviz.errors import DtvizError
from dtviz.exam.options import PartOptions, is_exercise
from dtviz.explain.options import RuleOptions, SheetOptions, WorkingOptions
from dtviz.options import sort_keywords
from dtviz.output import PathLike
from dtviz.render.options import RenderOptions
from dtviz.wording.options import Style

if TYPE_CHECKING:
    from dtviz.explain.blocks import Document
    from dtviz.figures.batch import Batch
    from dtviz.table.model import Table
    from dtviz.trace.trace import Trace


def report(trace: "Trace | PathLike", *paths: PathLike, **options: Any) -> None:
    """Write the worked solution to each path, in the format of its extension.

    `options` are those of the command line, such as `lang="en"` or `nodes=2`. `classify` takes
    what `--classify` does, or dicts, or a DataFrame. In place of a trace, an exercise file
    gives its solution, or with `part="text"` or `part="key"` its other documents.
    """
    from dtviz.figures.batch import Batch
    from dtviz.trace.argument import check_trace

    with Batch(charts=True) as batch:
        if isinstance(trace, str | os.PathLike):
            write_exercise(batch, trace, *paths, **options)
        else:
            check_trace(trace)
            write_report(batch, trace, *paths, **options)


def write_exercise(batch: "Batch", path: PathLike, *paths: PathLike, **options: Any) -> None:
    """Options replace the keys of `[settings]`."""
    from dtviz.exam.opening import open_exercise
    from dtviz.publishing import publish

    if not is_exercise(path):
        raise DtvizError(f'"{path}" is no exercise file. Report on dtviz.fit("{path}") instead.')
    given = {name: value for name, value in options.items() if value is not None}
    own, rendering = (
        {spec.name: given.pop(spec.name) for spec in group.specs() if spec.name in given}
        for group in (PartOptions, RenderOptions)
    )
    part = PartOptions(**own).part
    for spec in SheetOptions.specs()[len(WorkingOptions.specs()) :]:
        if spec.name in given:
            raise DtvizError(f"{spec.flag} is for a table. An exercise file says what it asks.")
    solved = open_exercise(path, given.pop("validation", None), **given)
    document = {"solution": solved.solution, "text": solved.text, "key": solved.key}[part]()
    inputs = solved.trace.files
    publish(document, *paths, inputs=inputs, options=RenderOptions(**rendering), batch=batch)


def write_report(batch: "Batch", trace: "Trace", *paths: PathLike, **options: Any) -> None:
    """`report`, for a caller that opened the batch earlier, so that it loaded during the fit."""
    from dtviz.explain.context import Context
    from dtviz.explain.sheet import MOST_PAGES, PLANS, solution_sheet
    from dtviz.interactive.attach import interactive
    from dtviz.publishing import publish

    if options.pop("part", None) not in (None, "solution"):
        raise DtvizError("Only an exercise file has a text and a key. `dtviz new DATA` starts one.")
    new_rows = _items(options.pop("classify", None))
    style, chosen, rendering = sort_keywords(options, Style, SheetOptions, RenderOptions)
    context = Context(Style(**style), trace, SheetOptions(**chosen))
    named = [item for item in new_rows if isinstance(item, str | os.PathLike)]

    def drafts() -> Iterator["Document"]:
        instances = [_read(item, trace) for item in new_rows]
        for plan in PLANS:
            yield interactive(solution_sheet(context.draft(), instances, plan), context)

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
