"""Rows typed on the command line: "Sunny,Cool,High,Strong" or "Outlook=Sunny;Wind=Weak"."""

import csv
import re
from dataclasses import replace

from dtviz.errors import DtvizError
from dtviz.table.grid import Grid
from dtviz.table.layout import Header, grid_of
from dtviz.table.model import Schema
from dtviz.table.spelling import find_name, match_name, quoted

_NAMED = re.compile(r"[^<>=!]+=")
_FILE = re.compile(r"[^,;=]*\.(csv|tsv|txt|xlsx?|ods|arff|parquet|md)", re.IGNORECASE)


def looks_like_file(item: str) -> bool:
    return item == "-" or bool(_FILE.fullmatch(item))


def instance_grid(item: str, schema: Schema) -> Grid:
    names = [attribute.name for attribute in schema.attributes]
    separator = ";" if ";" in item or len(names) == 1 else ","
    line = " ".join(item.splitlines()).strip().removesuffix(separator * (separator == ";"))
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    if _is_named(cells, schema):
        cells = _by_name(cells, schema)
    elif len(cells) != len(names):
        raise DtvizError(
            f"It has {len(cells)} value{'s' * (len(cells) != 1)}, but needs {len(names)}: "
            f'{quoted(names, 30)}. Write "?" for an unknown value, and separate the values by ";" '
            "if one has a comma."
        )
    return replace(grid_of([cells], Header(names, 0)), custom=_custom(item))


def _custom(item: str) -> str:
    """Whoever types a single row writes decimals, not thousands."""
    return "comma" if ";" in item and re.search(r"\d,\d", item) else "point"


def _is_named(cells: list[str], schema: Schema) -> bool:
    """A value such as "<=30" names no column."""
    names = [attribute.name for attribute in schema.attributes]
    values = {value for attribute in schema.attributes for value in attribute.values}
    return any(
        _NAMED.match(cell) or ("=" in cell and match_name(cell.partition("=")[0], names))
        for cell in map(str.strip, cells)
        if cell not in values
    )


def _by_name(cells: list[str], schema: Schema) -> list[str]:
    names = [attribute.name for attribute in schema.attributes]
    known = [*names, schema.target.name, *filter(None, [schema.identifier])]
    given: dict[str, str] = {}
    for cell in cells:
        name, equals, value = cell.partition("=")
        if not equals:
            raise DtvizError(f'"{cell}" names no column. Write "name=value;name=value".')
        if (name := find_name(name.strip(), known)) in given:
            raise DtvizError(f'It gives "{name}" twice.')
        given[name] = value
    if absent := [name for name in names if name not in given]:
        raise DtvizError(f'It lacks {quoted(absent, 30)}. If unknown, write "{absent[0]}=?".')
    return [given[name] for name in names]
