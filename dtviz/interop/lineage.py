"""Which column of the data each feature of a pipeline's tree comes from."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn import preprocessing as steps
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import SelectorMixin
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing  # public, in spite of its name

from dtviz.errors import DtvizError
from dtviz.table.model import Kind

_SCALERS = (steps.StandardScaler, steps.MinMaxScaler, steps.MaxAbsScaler, steps.RobustScaler)
_SUPPORTED = (
    "dtviz reads OneHotEncoder, OrdinalEncoder, SimpleImputer, linear scalers and selectors. "
    "Apply other steps yourself, and give the bare tree with the data that it saw."
)


@dataclass(frozen=True)
class Source:
    column: int
    kind: Kind = Kind.NUMERIC
    """Nominal once one-hot encoded, ordinal once given codes."""
    declared: tuple[Any, ...] = ()
    """The categories that the user gave the encoder."""
    scaled: bool = False


def lineage(step: Any, inputs: list[Source]) -> list[Source]:
    """The sources of a fitted step's outputs, given those of its inputs."""
    if step is None or step == "passthrough":
        return inputs
    if isinstance(step, steps.FunctionTransformer) and step.func is None:
        return inputs
    if isinstance(step, Pipeline):
        for _, inner in step.steps:
            inputs = lineage(inner, inputs)
        return inputs
    if isinstance(step, ColumnTransformer):
        return _side_by_side(step, inputs)
    if isinstance(step, _SCALERS):
        return [replace(source, scaled=True) for source in inputs]
    if isinstance(step, SimpleImputer):
        return _imputed(step, inputs)
    if isinstance(step, steps.OneHotEncoder | steps.OrdinalEncoder):
        return _encoded(step, inputs)
    if isinstance(step, SelectorMixin):
        return _selected(step, inputs)
    raise _unsupported(type(step).__name__)


def _unsupported(what: str) -> DtvizError:
    return DtvizError(
        f"The tests cannot be read in the original columns after {what}. {_SUPPORTED}"
    )


def _side_by_side(step: Any, inputs: list[Source]) -> list[Source]:
    if any(weight <= 0 for weight in (step.transformer_weights or {}).values()):
        raise _unsupported("a transformer weight of zero or less")
    places = pd.DataFrame([range(len(inputs))], columns=getattr(step, "feature_names_in_", None))
    outputs = []
    for name, inner, columns in step.transformers_:
        span = step.output_indices_[name]
        if span.stop > span.start:
            chosen = np.ravel(_safe_indexing(places, columns, axis=1))
            sources = lineage(inner, [inputs[place] for place in chosen])
            weighted = name in (step.transformer_weights or {})
            outputs += [replace(s, scaled=s.scaled or weighted) for s in sources]
    return outputs


def _selected(step: Any, inputs: list[Source]) -> list[Source]:
    pairs = list(zip(inputs, step.get_support(), strict=True))
    kept = [source for source, chosen in pairs if chosen]
    # The values that it dropped would stand as rivals, though the tree could not test them.
    if any(s.kind is Kind.NOMINAL and s in kept for s, chosen in pairs if not chosen):
        raise _unsupported(f"{type(step).__name__}, which keeps part of a one-hot column")
    return kept


def _imputed(step: Any, inputs: list[Source]) -> list[Source]:
    if step.add_indicator:
        raise _unsupported("SimpleImputer(add_indicator=True)")
    if not (pd.isna(step.missing_values) or isinstance(step.missing_values, str)):
        raise _unsupported(f"SimpleImputer(missing_values={step.missing_values})")
    empty = pd.isna(step.statistics_) & (not step.keep_empty_features)
    return [source for source, dropped in zip(inputs, empty, strict=True) if not dropped]


def _encoded(step: Any, inputs: list[Source]) -> list[Source]:
    one_hot, outputs = isinstance(step, steps.OneHotEncoder), []
    for place, (source, categories) in enumerate(zip(inputs, step.categories_, strict=True)):
        if source.scaled or source.kind is Kind.NOMINAL:
            raise _unsupported(f"{type(step).__name__} on a scaled or one-hot column")
        declared = source.declared
        if source.kind is Kind.NUMERIC and not isinstance(step.categories, str):
            declared = tuple(categories.tolist())
        coded = Source(source.column, Kind.NOMINAL if one_hot else Kind.ORDINAL, declared)
        outputs += [coded] * (_one_hot_width(step, place) if one_hot else 1)
    return outputs


def _one_hot_width(step: Any, place: int) -> int:
    rare = step.infrequent_categories_[place] if hasattr(step, "infrequent_categories_") else None
    dropped = step.drop_idx_ is not None and step.drop_idx_[place] is not None
    return len(step.categories_[place]) - (0 if rare is None else len(rare) - 1) - dropped
