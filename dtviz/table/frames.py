"""Cells from pandas: a DataFrame, or a Parquet file."""

import io
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from dtviz.errors import DtvizError
from dtviz.parallel import each
from dtviz.table.grid import UNNAMED, Column, Grid, Numbers, Texts
from dtviz.table.layout import Header, assemble
from dtviz.table.limits import check_shape
from dtviz.table.model import Attribute, Kind
from dtviz.table.notation import DATES
from dtviz.table.spelling import clean, spell


def read_frame(frame: Any) -> Grid:
    """A Series is one row, as `frame.iloc[0]` gives it."""
    if isinstance(frame, pd.Series):
        frame = pd.DataFrame([frame.to_dict()])
    if not isinstance(frame, pd.DataFrame):
        raise DtvizError(f"Expected a file's path or a DataFrame, not {type(frame).__name__}.")
    check_shape(*frame.shape)
    names = [clean(str(name)) for name in frame.columns]
    named = [(name, cells) for name, (_, cells) in zip(names, frame.items(), strict=True)]
    columns = each(lambda pair: _column(*pair), named, elements=len(frame))
    grid = assemble(columns, len(frame), Header(names, 0))
    index = frame.index
    name = UNNAMED if index.name is None else clean(str(index.name))
    only_counts = index.name is None and index.dtype.kind in "iu"
    if only_counts or index.nlevels > 1 or name in grid.columns or not index.is_unique:
        return grid
    return replace(
        grid, columns={name: _column(name, index.to_series())} | grid.columns, index=name
    )


def with_python_type(target: Attribute, frame: Any) -> Attribute:
    """Remember that the classes were numbers or booleans, so that predictions can be too."""
    cells = next((c for name, c in frame.items() if clean(str(name)) == target.name), None)
    if cells is None or target.codes or not target.categorical:
        return target
    kind = pd.api.types.infer_dtype(cells.cat.categories if cells.dtype == "category" else cells)
    return (
        replace(target, python_type=kind) if kind in ("integer", "floating", "boolean") else target
    )


def read_parquet(data: bytes) -> Grid:
    try:
        from pyarrow import ArrowException, parquet  # type: ignore[import-untyped]
    except ImportError as error:
        raise DtvizError("Parquet files need one more library: pip install pyarrow") from error
    try:
        file = parquet.ParquetFile(io.BytesIO(data))
        check_shape(file.metadata.num_rows, file.metadata.num_columns)
        return read_frame(file.read().to_pandas())
    except (ArrowException, OSError) as error:
        raise DtvizError(f"This Parquet file is damaged: {error}") from error


def _column(name: str, cells: "pd.Series[Any]") -> Column:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        kind = Kind.ORDINAL if cells.dtype.ordered else Kind.NOMINAL
        return replace(_texts(name, cells), declared=kind)
    if cells.dtype.kind == "M":
        days = cells.to_numpy("datetime64[us]") - np.datetime64(0, "us")
        fetch = partial(_texts, name, cells)
        return Numbers(name, days / np.timedelta64(1, "D"), fetch, scale=DATES)
    if cells.dtype.kind in "iuf":
        plain = isinstance(cells.dtype, np.dtype)
        values = cells.to_numpy() if plain else cells.to_numpy(float, na_value=np.nan)
        if not np.isinf(values).any():
            return Numbers(name, values, partial(_texts, name, cells))
    return _texts(name, cells)


def _texts(name: str, cells: "pd.Series[Any]") -> Texts:
    return raw_texts(name, cells).cleaned()


def raw_texts(name: str, cells: "pd.Series[Any]") -> Texts:
    distinct: Any
    if isinstance(cells.dtype, pd.CategoricalDtype):
        codes, distinct = cells.cat.codes.to_numpy(), cells.cat.categories
    else:
        try:
            codes, distinct = cells.factorize()
        except TypeError as error:
            raise DtvizError(f'Column "{name}" holds lists or the like, not values.') from error
    texts = distinct.tolist()
    if codes.min(initial=0) < 0:
        codes = np.where(codes < 0, len(texts), codes)
        texts.append(None)
    column = Texts(name, texts, codes)
    return column if set(map(type, texts)) == {str} else column.respelt(spell)
