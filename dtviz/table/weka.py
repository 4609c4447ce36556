"""Cells from an ARFF file, Weka's format."""

import re
from dataclasses import replace

import arff
import numpy as np

from dtviz.errors import DtvizError
from dtviz.table.grid import Grid, Texts
from dtviz.table.layout import Header, assemble
from dtviz.table.limits import check_shape
from dtviz.table.model import Kind
from dtviz.table.spelling import clean, spell

_KEYWORD = re.compile(r"^[ \t]*(@\w+)[ \t]+", re.MULTILINE)
_TYPE = re.compile(
    r"""^(@attribute (?:'[^']*'|"[^"]*"|[^\s{]+))[ \t]*(?:(date\b.*)|(integer\b.*|real\b.*))?""",
    re.MULTILINE | re.IGNORECASE,
)


def read_arff(text: str) -> Grid:
    try:
        content = arff.loads(_simplified(text))
    except arff.ArffException as error:
        raise DtvizError(f"This ARFF file is not valid. {error}") from error
    except ValueError as error:
        raise DtvizError("This ARFF file is not valid: a declaration is incomplete.") from error
    attributes, rows = content["attributes"], content["data"]
    check_shape(len(rows), len(attributes))
    columns = [
        _column(clean(name), kind, [spell(row[place]) for row in rows])
        for place, (name, kind) in enumerate(attributes)
    ]
    header = Header([column.name for column in columns], 0)
    return replace(assemble(columns, len(rows), header), target_last=True)


def _simplified(text: str) -> str:
    """The library knows no dates, cuts the fraction off an `integer`, and needs plain spaces."""
    text = _KEYWORD.sub(r"\1 ", re.sub(r"\r\n?", "\n", text))
    return _TYPE.sub(lambda m: f"{m[1]} {'string' if m[2] else 'numeric' if m[3] else ''}", text)


def _column(name: str, kind: str | list[str | None], cells: list[str]) -> Texts:
    if isinstance(kind, str):
        return Texts.of(name, cells)
    column = Texts.of(name, [*map(spell, kind), *cells])
    return replace(column, declared=Kind.NOMINAL).take(np.arange(len(cells)) + len(kind))
