"""Constraints that counting alone shows to be impossible."""

import math
from collections.abc import Collection, Iterator

from dtviz.exam.keys import Place
from dtviz.exam.variants.columns import Columns
from dtviz.exam.variants.constraints import Constraints
from dtviz.exam.variants.views import Views

_Fault = tuple[str, str]
"""A key, and what is wrong with it."""


def refuse_impossible(
    place: Place, columns: Columns, views: Views, wanted: Constraints, stated: Collection[str]
) -> None:
    shapes = (fault for fault in _shapes(columns, views, wanted) if fault[0] in stated)
    for key, cause in (*_sizes(columns, views, wanted), *shapes):
        raise (place / key).error(f"{wanted.written(key)} cannot be met: {cause}.")


def _sizes(columns: Columns, views: Views, wanted: Constraints) -> Iterator[_Fault]:
    schema, rows = columns.schema, wanted.rows
    for attribute in schema.attributes:
        if len(attribute.values) > rows:
            yield "rows", f'"{attribute.name}" has {len(attribute.values)} values to show'
    if 2 * len(schema.classes) > rows:
        yield "rows", f"each of the {len(schema.classes)} classes needs two rows"
    if wanted.missing_values > rows * len(schema.attributes) // 4:
        yield "missing_values", "that is more than a quarter of the cells"
    if "evaluate" in views.kinds and wanted.test_rows <= max(len(schema.classes), 1):
        yield "test_rows", "an evaluation needs a row for each class, and one to get wrong"
    if not wanted.validation_rows and any(s.prune == "reduced-error" for s in views.pruned):
        yield "validation_rows", "reduced-error pruning needs some"


def _shapes(columns: Columns, views: Views, wanted: Constraints) -> Iterator[_Fault]:
    settings, schema = views.main, columns.schema
    once = [item.categorical and settings.splits == "multiway" for item in schema.attributes]
    sizes = list(zip(once, map(len, columns.attributes), strict=True))
    deepest = sum(min(size - 1, 1) if single else size - 1 for single, size in sizes)
    for key in ("depth", "inner_nodes"):
        if getattr(wanted, key)[:1] >= (wanted.rows,):
            yield key, f"{wanted.rows} rows allow {wanted.rows - 1} tests at most"
    if wanted.depth[:1] > (deepest,):
        yield "depth", f"these attributes allow {deepest} tests on a path at most"
    if settings.max_depth is not None and wanted.depth[:1] > (settings.max_depth,):
        yield "depth", f"[settings] has max_depth = {settings.max_depth}"
    if wanted.depth and wanted.inner_nodes:
        least, levels = wanted.depth[0], min(wanted.depth[-1], wanted.rows)
        widest = 2 if settings.splits == "binary" else max(2, *map(len, columns.attributes))
        most = sum(widest**level for level in range(levels))
        if wanted.inner_nodes[-1] < least or wanted.inner_nodes[0] > most:
            yield "inner_nodes", f"{wanted.written('depth')} gives {least} to {most} tests"
    ceiling = math.log2(len(schema.classes)) if settings.criterion == "entropy" else 1
    if wanted.margin > ceiling:
        yield "margin", f"no test scores more than {ceiling:.3g}"
