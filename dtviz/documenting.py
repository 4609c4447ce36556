"""`dtviz.document`: from a trace to the documentation of its model."""

import os
import platform
from collections.abc import Iterator, Mapping, Sequence
from hashlib import file_digest
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from dtviz.analysis.columns import Column, find_column
from dtviz.analysis.decision import Decision
from dtviz.analysis.findings import findings
from dtviz.analysis.review import Review
from dtviz.analysis.unseen import all_rows
from dtviz.errors import DtvizError
from dtviz.exam.files import read_toml
from dtviz.exam.keys import Place
from dtviz.explain.blocks import Document
from dtviz.explain.model.author import Author
from dtviz.explain.model.document import MOST_PAGES, PLANS, model_document
from dtviz.explain.model.options import About, DocumentOptions
from dtviz.explain.model.reproduction import Origin
from dtviz.figures.batch import Batch
from dtviz.interactive.attach import explorable
from dtviz.options import sort_keywords
from dtviz.output import PathLike
from dtviz.publishing import RenderOptions, check_outputs, publish
from dtviz.table.model import Table
from dtviz.table.notes import announce
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_instances, read_rows
from dtviz.table.spelling import match_name
from dtviz.trace.argument import check_trace
from dtviz.trace.trace import Trace
from dtviz.wording.language import Language
from dtviz.wording.options import Style


def document(trace: Trace, *paths: PathLike, **options: Any) -> None:
    """Write the model's documentation to each path, in the format of its extension.

    `options` are those of the command line, such as `group="sex"` or `cutoff=0.3`. `test` may be a
    DataFrame, `about` a dict, and `explain` dicts or a DataFrame. `data` is the table that the tree
    was fitted on: give it to name a column that is no attribute, unless it was fitted on a file.
    """
    check_trace(trace)
    with Batch(charts=True) as batch:
        write_document(batch, trace, paths, options)


def write_document(
    batch: Batch,
    trace: Trace,
    paths: Sequence[PathLike],
    options: Mapping[str, Any],
    command: str = "",
) -> None:
    """`document`, for a caller that opened the batch earlier, so that it loaded during the fit."""
    given = dict(options)
    test, about, explain, data = (
        given.pop(key, None) for key in ("test", "about", "explain", "data")
    )
    groups = Style, DocumentOptions, ReadOptions, RenderOptions
    style, chosen, reading, rendering = sort_keywords(given, *groups)
    read, items = ReadOptions(**reading), _items(explain)
    tables = _files([*trace.files, test, data])
    inputs = [*tables, *_files([about, *items])]
    check_outputs(paths, inputs)
    owners_words, language = _about(about), Language(Style(**style).lang)
    rows = [pair for item in items for pair in _named_rows(item, trace, read, language)]
    if (
        data is None
        and trace.files
        and Path(trace.files[0]).suffix.lower() not in (".json", ".toml")
    ):
        data = trace.files[0]
    review = _review(trace, DocumentOptions(**chosen), read, test, data, [row for _, row in rows])
    found = findings(review)
    origin = Origin(_versions(trace), _digests(tables), command)

    def drafts() -> Iterator[Document]:
        for plan in PLANS:
            author = Author(Style(**style), trace, review=review, plan=plan)
            draft = model_document(author, found, owners_words, origin, [name for name, _ in rows])
            yield explorable(draft, trace, author.style)

    settings = RenderOptions(**rendering)
    publish(drafts(), *paths, inputs=inputs, options=settings, batch=batch, most_pages=MOST_PAGES)


def _review(
    trace: Trace,
    options: DocumentOptions,
    read: ReadOptions,
    test: Any,
    data: Any,
    rows: list[Table],
) -> Review:
    decision = Decision.of(trace, options.positive, options.cutoff)
    if options.by_date and (test is not None or options.keep_together):
        raise DtvizError("--by-date makes the folds: it cannot go with --test or --keep-together.")
    names = [attribute.name for attribute in trace.schema.attributes]
    if options.keep_together and (name := match_name(options.keep_together, names)):
        raise DtvizError(
            f'--keep-together: "{name}" tells who a row is about, yet the tree may split on it, '
            f'and the document would print its values. Fit the tree with --ignore "{name}".'
        )
    held = None if test is None else announce(read_rows(test, trace.schema, read, need_target=True))

    def column(name: str | None) -> Column | None:
        if name is None:
            return None
        if held is not None:
            return find_column(name, held, test, read)
        return find_column(name, all_rows(trace), data, read)

    columns = map(column, (options.group, options.keep_together, options.by_date))
    group, together, date = columns
    return Review(trace, decision, held, group, together, date, rows)


def _about(given: Any) -> About:
    if given is None or isinstance(given, Mapping):
        return About(**Place("about").options(given or {}, About))
    place = Place(Path(given).name)
    return About(**place.options(read_toml(Path(given), place), About))


def _items(explain: Any) -> list[Any]:
    return (
        [] if explain is None else list(explain) if isinstance(explain, list | tuple) else [explain]
    )


def _named_rows(
    item: Any, trace: Trace, read: ReadOptions, language: Language
) -> Iterator[tuple[str, Table]]:
    """A row of the training table, by its label, or new rows."""
    if isinstance(item, str | int | np.integer):
        table, text = None if trace.table is None else all_rows(trace), str(item)
        labels = [] if table is None else [table.label(row) for row in range(len(table))]
        if table is not None and text in labels:
            row = table.take(np.array([labels.index(text)]))
            yield language.text("model.cases.row", label=text), row
            return
        if not set(text) & set("=,;") and len(trace.schema.attributes) > 1 and not _files([text]):
            known = f'such as "{labels[0]}"' if labels else "but this trace has no rows"
            raise DtvizError(
                f'--explain: there is no row or file "{text}". Give a row\'s label, {known}, '
                'or values, as in "name=value;…".'
            )
        rows = read_instances([text], trace.schema, read)
    else:
        rows = read_rows(item, trace.schema, read)
    for place in range(len(announce(rows))):
        key = "model.cases.new" if len(rows) == 1 and not rows.labels else "model.cases.given"
        yield language.text(key, label=rows.label(place)), rows.take(np.array([place]))


def _files(items: Sequence[Any]) -> list[PathLike]:
    named = [item for item in items if isinstance(item, str | os.PathLike)]
    return [item for item in dict.fromkeys(named) if os.path.isfile(item)]  # noqa: PTH113


def _digests(paths: Sequence[PathLike]) -> dict[str, str]:
    digests = {}
    for path in map(Path, paths):
        with path.open("rb") as file:
            digests[path.name] = file_digest(file, "sha256").hexdigest()
    return digests


def _versions(trace: Trace) -> dict[str, str]:
    found = {"dtviz": version("dtviz-reports"), "Python": platform.python_version()}
    found["NumPy"] = np.__version__
    return found | ({"scikit-learn": version("scikit-learn")} if trace.refit else {})
