"""dtviz's trees as scikit-learn estimators."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_array, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from dtviz.arrays import Array, Floats
from dtviz.engine.fit import fit_table
from dtviz.errors import DtvizError
from dtviz.interop.columns import class_attribute, text_of
from dtviz.options import sort_keywords
from dtviz.preparing import settings_for
from dtviz.settings import Settings
from dtviz.table.categories import categories_of
from dtviz.table.frames import read_frame
from dtviz.table.gaps import blank_gaps
from dtviz.table.grid import Numbers
from dtviz.table.model import Attribute, Kind, Schema, Table
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_rows
from dtviz.trace.prediction import Prediction


@dataclass(eq=False, repr=False)
class _Tree(BaseEstimator):  # type: ignore[misc]
    """The parameters are `dtviz.fit`'s. None stands for the algorithm's own value."""

    algorithm: str = "cart"
    criterion: str | None = None
    splits: str | None = None
    missing_rule: str | None = None
    max_depth: int | None = None
    min_split: int | None = None
    min_leaf: int | None = None
    max_leaves: int | None = None
    min_gain: float | None = None
    prune: str | None = None
    alpha: float | None = None
    options: dict[str, Any] | None = None
    """Any other setting, by name."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Columns of text, of booleans or of pandas categories are categorical."""
        own = getattr(y, "name", None)
        rows = self._rows(X, y, reset=True)
        y = column_or_1d(check_array(y, ensure_2d=False, dtype=None, input_name="y"), warn=True)
        check_consistent_length(rows, y)
        name = "y" if own is None else text_of(own)
        while name in rows.columns:
            name += "_"
        target, values = self._target(name, y)
        schema = Schema(_attributes(rows), target)
        weights = None if sample_weight is None else _weights(sample_weight, len(y))
        table = Table(schema, read_rows(rows, schema).x, values, weights=weights)
        if weights is not None and not weights.all():
            table = table.take(np.flatnonzero(weights))
        self.trace_ = fit_table(table, self._settings(table))
        return self

    def _target(self, name: str, y: Array) -> tuple[Attribute, Floats]:
        raise NotImplementedError

    def _settings(self, table: Table) -> Settings:
        """Ties go to the first class, so that `predict` agrees with `predict_proba`."""
        parameters = self.get_params()
        more = parameters.pop("options") or {}
        [chosen] = sort_keywords({"class_tie": "first"} | parameters | more, Settings)
        return settings_for(table, chosen)

    def _rows(self, X: Any, y: Any = "no_validation", *, reset: bool) -> pd.DataFrame:
        if not isinstance(X, pd.DataFrame) or X.empty:
            X = check_array(X, dtype=float, ensure_all_finite="allow-nan", estimator=self)
        validate_data(self, X, y, reset=reset, skip_check_array=True)
        names = getattr(self, "feature_names_in_", [f"x{k}" for k in range(X.shape[1])])
        frame = pd.DataFrame(X, copy=False).set_axis(list(map(text_of, names)), axis=1)
        return frame.reset_index(drop=True)

    def _answer(self, X: Any) -> Prediction:
        check_is_fitted(self)
        return self.trace_.answer(self._rows(X, reset=False))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class TreeClassifier(ClassifierMixin, _Tree):  # type: ignore[misc]
    """A classification tree. Once fitted, `trace_` holds every step of its growth."""

    def predict(self, X: Any) -> Array:
        classes = self._answer(X).classes
        return self.classes_[classes]

    def predict_proba(self, X: Any) -> Floats:
        return self._answer(X).estimates

    def _target(self, name: str, y: Array) -> tuple[Attribute, Floats]:
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        return class_attribute(name, self.classes_.tolist(), None), codes.astype(float)


class TreeRegressor(RegressorMixin, _Tree):  # type: ignore[misc]
    """A regression tree. Once fitted, `trace_` holds every step of its growth."""

    def predict(self, X: Any) -> Floats:
        return self._answer(X).estimates[:, 0]

    def _target(self, name: str, y: Array) -> tuple[Attribute, Floats]:
        return Attribute(name, Kind.NUMERIC), check_array(y, ensure_2d=False, dtype=float)


def _attributes(rows: pd.DataFrame) -> tuple[Attribute, ...]:
    """A column's type decides its kind: nothing is guessed from its cells."""
    grid = read_frame(rows.infer_objects())
    grid = blank_gaps(grid, frozenset(), dict.fromkeys(grid.columns, ()))
    for name, cells in rows.items():
        if cells.dtype.kind == "f" and np.isinf(cells).any():
            raise DtvizError(f'Column "{name}" holds infinity. Use NaN for a missing value.')
    return tuple(
        Attribute(name, column.scale.kind)
        if isinstance(column, Numbers)
        else categories_of(column, grid, ReadOptions())
        for name, column in grid.columns.items()
    )


def _weights(given: Any, rows: int) -> Floats:
    weights = check_array(given, ensure_2d=False, dtype=float, ensure_non_negative=True, copy=True)
    if weights.shape != (rows,):
        raise DtvizError(f"sample_weight needs one number for each of the {rows:,} rows.")
    if not weights.any():
        raise DtvizError("Every sample_weight is zero: at least one row must count.")
    return weights
