"""The columns that a model uses, each in its original name and units."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from dtviz.arrays import Array, Floats
from dtviz.errors import DtvizError
from dtviz.interop.checking import mismatch
from dtviz.interop.lineage import Source
from dtviz.interop.probing import Probe, in_single_precision
from dtviz.table.frames import with_python_type
from dtviz.table.model import Attribute, Coding, Kind
from dtviz.table.spelling import clean, spell

_GAPS = ("", "?")
"""What dtviz reads as missing in new rows, whatever the model made of it."""


@dataclass(frozen=True)
class Column:
    attribute: Attribute
    place: int
    """Its position in the model's data."""
    cells: Floats
    """As a `Table` holds them."""
    features: list[int]
    seen: Floats
    """The features of each category, if any; then of an unknown one; last of a missing value.

    NaN is left for the tree to place.
    """


def numeric_column(probe: Probe, name: str, source: Source, features: list[int]) -> Column:
    try:
        cells = probe.frame.iloc[:, source.column].to_numpy(float, na_value=np.nan)
    except (ValueError, TypeError) as error:
        raise DtvizError(
            f'The model took numbers in column "{name}", but X has something else. '
            "Give X exactly as it was given to fit."
        ) from error
    coding = Coding()
    low, high = np.fmin.reduce(cells), np.fmax.reduce(cells)
    if source.scaled and low < high:
        first, last = probe.features({source.column: np.array([low, high])}, features)[:, 0]
        scale = float((last - first) / (high - low))
        coding = Coding(scale=scale, offset=float(first - scale * low))
    gap = probe.single(source.column, np.array([np.nan]), features)
    if gap is None or np.isnan(gap[0]):
        gap = np.array([np.nan])
    else:
        fill = float((gap[0] - coding.offset) / coding.scale)
        coding = replace(coding, fill=fill) if np.isnan(cells).any() else coding
    attribute = Attribute(name, Kind.NUMERIC, coding=coding)
    return Column(attribute, source.column, cells, features, in_single_precision(gap[None]))


def categorical_column(
    probe: Probe,
    name: str,
    source: Source,
    features: list[int],
    encoder: Any,
    earlier: Attribute | None,
) -> Column:
    """`encoder` names the codes in the column. `earlier` fixes the categories and their order."""
    cells = probe.frame.iloc[:, source.column]
    codes, raw, gap = _categories(name, cells, source.declared)
    names, aliases = _names(name, raw, encoder)
    seen = _seen(probe, source, features, raw, gap)
    kind = Kind.NOMINAL if source.kind is Kind.NOMINAL else Kind.ORDINAL
    if earlier:
        values, aliases = earlier.values, earlier.codes
    else:
        rank = _one_hot_levels(seen)[:-2] if kind is Kind.NOMINAL else seen[:-2, 0]
        values = tuple(names[k] for k in np.argsort(rank, kind="stable"))
    # A category that this fit did not meet is an unknown one to it.
    own = {value: k for k, value in enumerate(names)}
    seen = seen[[*(own.get(value, -2) for value in values), -2, -1]]
    place = {value: k for k, value in enumerate(values)}
    x = np.array([*(place[value] for value in names), np.nan])[codes]
    coding = _one_hot_coding(seen) if kind is Kind.NOMINAL else _ordinal_coding(seen[:, 0])
    attribute = Attribute(name, kind, values, aliases, exact=True, coding=coding)
    return Column(attribute, source.column, x, features, seen)


def class_attribute(name: str, labels: list[Any], encoder: Any) -> Attribute:
    """The target of a classifier with these classes, which `encoder` may name."""
    texts = [text_of(label) or "?" for label in labels]
    if len(set(texts)) < len(texts):
        raise DtvizError("Two classes differ only in spacing. Clean y, and fit again.")
    names = texts if encoder is None else _decoded(name, labels, encoder)
    codes = () if encoder is None else tuple(zip(texts, names, strict=True))
    target = Attribute(name, Kind.NOMINAL, tuple(names), codes, exact=True)
    return with_python_type(target, pd.DataFrame({name: labels}))


def text_of(value: Any) -> str:
    return str(clean(spell(value)))


def _categories(
    name: str, cells: "pd.Series[Any]", declared: Sequence[Any]
) -> tuple[Array, list[Any], Any]:
    """Each cell's category (-1 if missing), the categories, and what stands for a missing value."""
    codes, distinct = cells.factorize()
    raw = list(dict.fromkeys([*distinct.tolist(), *(v for v in declared if not pd.isna(v))]))
    known = np.array([text_of(value) not in _GAPS for value in raw], dtype=bool)
    blanks = [value for value, kept in zip(raw, known, strict=True) if not kept]
    gaps = {repr(value): value for value in [*cells[codes < 0].tolist(), *blanks]}
    if len(gaps) > 1:
        raise DtvizError(
            f'Column "{name}" marks missing values in several ways ({", ".join(gaps)}), which the '
            "model may tell apart. Use one, and fit again."
        )
    if not known.any():
        raise DtvizError(f'Column "{name}" has no values. Leave it out, and fit again.')
    codes = np.append(np.where(known, known.cumsum() - 1, -1), -1)[codes]
    raw = [value for value, kept in zip(raw, known, strict=True) if kept]
    return codes, raw, next(iter(gaps.values()), np.nan)


def _names(
    name: str, raw: list[Any], encoder: Any
) -> tuple[list[str], tuple[tuple[str, str], ...]]:
    """What to call each category, and the codes that stand for those names in new rows."""
    names = texts = list(map(text_of, raw))
    if encoder is not None:
        names = _decoded(name, raw, encoder)
    elif all(isinstance(value, bool) for value in raw):
        texts = [str(int(value)) for value in raw]
    if len(set(names)) < len(names):
        twice = next(text for text in names if names.count(text) > 1)
        raise DtvizError(
            f'Column "{name}" has "{twice}" in two spellings, which are two categories to the '
            "model and one to a reader. Clean the column, and fit again."
        )
    return names, () if names is texts else tuple(zip(texts, names, strict=True))


def _decoded(name: str, codes: Sequence[Any], encoder: Any) -> list[str]:
    labels = encoder.classes_.tolist()
    if strays := [code for code in codes if code not in range(len(labels))]:
        raise DtvizError(
            f'Column "{name}" holds {strays[0]!r}, which is no code of its encoder. '
            "Give the data as the model took them, and each encoder under its own column's name."
        )
    return [text_of(labels[int(code)]) or "?" for code in codes]


def _seen(probe: Probe, source: Source, features: list[int], raw: list[Any], gap: Any) -> Floats:
    """Where the pipeline refuses a value, it is in no one-hot column, or has no code."""
    numbers = all(isinstance(value, int | float) for value in raw)
    kind = float if numbers and isinstance(gap, float) else object
    if all(type(value) is int for value in raw) and max(map(abs, raw)) > 2**53:
        kind = object
    try:
        known = probe.features({source.column: np.array(raw, kind)}, features)
    except (ValueError, TypeError) as error:
        raise mismatch(f'its pipeline says "{str(error).splitlines()[0]}"') from error
    unknown = 2 * abs(max(raw)) + 1 if numbers else "\0unknown"
    others = [probe.single(source.column, np.array([v], kind), features) for v in (unknown, gap)]
    met = np.vstack([known, *(row for row in others if row is not None)])
    refused = met.min(axis=0) if source.kind is Kind.NOMINAL else [np.nan]
    rows = [refused if row is None else row for row in others]
    return in_single_precision(np.vstack([known, *rows]))


def _one_hot_levels(seen: Floats) -> Array:
    hot = seen > seen.min(axis=0)
    return np.where(hot.any(axis=1), hot.argmax(axis=1), -1)


def _one_hot_coding(seen: Floats) -> Coding:
    *levels, _, fill = _one_hot_levels(seen).tolist()
    return Coding(tuple(levels), fill)


def _ordinal_coding(seen: Floats) -> Coding:
    codes, gap = seen[:-2].tolist(), seen[-1]
    last = {code: place for place, code in enumerate(codes)}
    levels = tuple(last.get(code, place) for place, code in enumerate(codes))
    if np.isnan(gap):
        return Coding(levels)
    below = max((place for code, place in last.items() if code < gap), default=-1)
    return Coding(levels, last.get(gap, below + 0.5))
