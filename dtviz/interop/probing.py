"""Learn what a pipeline makes of a value by sending it through, so that no step is imitated."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from dtviz.arrays import Array, Floats, Ints

_PROBES = 1 << 13
"""Rows that take a pipeline little longer than one row does."""
_FAR = 1e30
_SIGN = np.uint64(1 << 63)


@dataclass(frozen=True)
class Probe:
    steps: Sequence[Any]
    frame: pd.DataFrame
    """The training rows."""
    dtype: Any
    """Of the array that the model took in their place; None if it took the DataFrame."""

    def features(self, values: Mapping[int, Array], wanted: Sequence[int]) -> Floats:
        """The wanted features of copies of the first row, with these values in these columns."""
        rows = len(next(iter(values.values())))
        if not self.steps:
            return np.column_stack([values[column] for column in wanted]).astype(float)
        frame = self.frame.iloc[np.zeros(rows, np.intp)].reset_index(drop=True)
        for column, cells in values.items():
            single = frame.dtypes.iloc[column] == np.float32  # scalers keep this precision
            typed = pd.Series(cells, dtype=np.float32 if single else cells.dtype)
            frame[frame.columns[column]] = typed
        data: Any = frame
        if self.dtype is not None:
            data = frame.to_numpy(self.dtype if self.dtype.kind == "f" else None)
        with warnings.catch_warnings(action="ignore"):  # of unknown categories, on purpose
            for step in self.steps:
                data = step.transform(data)
        if sparse.issparse(data):
            return data.tocsc()[:, wanted].toarray().astype(float)
        return np.asarray(data)[:, wanted].astype(float)

    def single(self, column: int, value: Array, wanted: Sequence[int]) -> Floats | None:
        """The features of one value, or None if the pipeline refuses it."""
        try:
            return self.features({column: value}, wanted)[0]
        except (ValueError, TypeError):
            return None

    def edges(self, columns: Ints, features: Ints, thresholds: Floats) -> Floats:
        """For each test on a number, the largest value of its column that takes the first branch.

        A feature never falls as its column rises, so this is a search among the floats, in order.
        The columns do not affect each other, and share the rows of one probe.
        """
        owned = {int(c): np.flatnonzero(columns == c) for c in np.unique(columns)}
        wanted = [int(features[items[0]]) for items in owned.values()]
        longest = max(map(len, owned.values()), default=1)
        points = int(np.clip(_PROBES // longest, 1, 255))
        far = max(_FAR, 2 * np.abs(thresholds).max(initial=0))
        low, high = (_keys(np.full(len(columns), bound)) for bound in (-far, far))
        while (high - low > 1).any():
            step = np.maximum((high - low) // np.uint64(points + 1), np.uint64(1))
            trials = low[:, None] + step[:, None] * np.arange(1, points + 1, dtype=np.uint64)
            values = _floats(np.minimum(trials, high[:, None]))
            cells = {c: np.resize(values[items], longest * points) for c, items in owned.items()}
            seen = in_single_precision(self.features(cells, wanted))
            for own, items in zip(seen.T, owned.values(), strict=True):
                values[items] = own[: len(items) * points].reshape(-1, points)
            passed = (values <= thresholds[:, None]).sum(axis=1).astype(np.uint64)
            low = np.minimum(low + step * passed, high - np.uint64(1))
            high = np.where(passed < points, np.minimum(low + step, high), high)
        return _floats(low)


def in_single_precision(values: Floats) -> Floats:
    """As a tree sees them."""
    with np.errstate(over="ignore"):
        return values.astype(np.float32).astype(float)


def _keys(values: Floats) -> Array:
    """Integers in the order of the floats, with no gaps."""
    bits = values.view(np.uint64)
    return np.where(bits >= _SIGN, ~bits, bits | _SIGN)


def _floats(keys: Array) -> Floats:
    return np.where(keys >= _SIGN, keys ^ _SIGN, ~keys).view(np.float64)
