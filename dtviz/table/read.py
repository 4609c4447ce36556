"""Read a clean table."""

from pathlib import Path
from typing import Any

import numpy as np

from dtviz.table.model import UNSEEN, Attribute, Kind, Schema, Table
from dtviz.table.options import ReadOptions

DEFAULTS = ReadOptions()


def _frame(source: Any) -> Any:
    import pandas as pd

    if isinstance(source, pd.DataFrame | dict | list):
        return pd.DataFrame([source] if isinstance(source, dict) else source)
    path = Path(source)
    if not path.exists():
        path = Path(__file__).parents[1] / "examples" / path
    if path.suffix != ".arff":
        return pd.read_csv(path, na_values=["?"], true_values=[], false_values=[])
    from scipy.io.arff import loadarff

    data, meta = loadarff(path)
    frame = pd.DataFrame(data)
    for name in meta.names():
        if meta[name][0] == "nominal":
            values = [value.strip("'") for value in meta[name][1]]
            texts = frame[name].str.decode("utf-8").str.strip("'")
            frame[name] = pd.Categorical(texts.where(texts != "?"), values)
    return frame.rename(columns=lambda name: name.strip("'"))


def _attribute(column: Any, categorical: bool) -> Attribute:
    if column.dtype == "category":
        return Attribute(column.name, Kind.NOMINAL, tuple(map(str, column.cat.categories)))
    if column.dtype.kind in "iuf" and not categorical:
        return Attribute(column.name, Kind.NUMERIC)
    return Attribute(column.name, Kind.NOMINAL, tuple(map(str, column.dropna().unique())))


def _encode(column: Any, attribute: Attribute) -> Any:
    if not attribute.categorical:
        return column.to_numpy(float)
    codes = {value: code for code, value in enumerate(attribute.values)}
    return np.where(column.isna(), np.nan, [codes.get(str(cell), UNSEEN) for cell in column])


def _table(frame: Any, schema: Schema, options: ReadOptions, source: Any) -> Table:
    target = schema.target
    return Table(
        schema,
        np.array([_encode(frame[item.name], item) for item in schema.attributes], float),
        _encode(frame[target.name], target) if target.name in frame else np.full(len(frame), np.nan),
        counts=frame[options.counts[0]].to_numpy(int) if options.counts else None,
        labels=list(map(str, frame[schema.identifier])) if schema.identifier in frame else None,
        source=Path(source).name if isinstance(source, str | Path) else "",
    )


def read_table(source: Any, options: ReadOptions = DEFAULTS) -> Table:
    frame = _frame(source)
    name = options.target or [name for name in frame if name not in options.counts][-1]
    frame = frame[frame[name].notna()]
    if options.counts:
        frame = frame[frame[options.counts[0]] > 0]
    first = frame.columns[0]
    labels = first in ("Day", "id", "Instance", "CustomerID") and first not in options.use
    aside = {name, *options.ignore, *options.counts, first if labels else None}
    classes = options.task == "classification" or (
        options.task == "auto" and frame[name].nunique() <= 10
    )
    schema = Schema(
        tuple(_attribute(frame[n], n in options.categorical) for n in frame if n not in aside),
        _attribute(frame[name], classes),
        first if labels else None,
    )
    return _table(frame, schema, options, source)


def read_rows(
    source: Any, schema: Schema, options: ReadOptions = DEFAULTS, *, need_target: bool = False
) -> Table:
    return _table(_frame(source), schema, options, source)
