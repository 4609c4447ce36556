"""`dtviz.from_sklearn`: the trace of a tree that scikit-learn grew."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import is_classifier

from dtviz.arrays import Array, Floats
from dtviz.engine.following import follow
from dtviz.errors import DtvizError, suggest
from dtviz.interop.checking import check_totals, mismatch
from dtviz.interop.columns import (
    Column,
    categorical_column,
    class_attribute,
    numeric_column,
    text_of,
)
from dtviz.interop.lineage import Source, lineage
from dtviz.interop.probing import Probe
from dtviz.interop.structure import translate
from dtviz.interop.training import as_trained
from dtviz.interop.unwrapping import Parts, refitted, unwrap
from dtviz.table.model import Attribute, Kind, Schema, Table
from dtviz.trace.trace import Trace


def from_sklearn(
    model: Any,
    X: Any,
    y: Any,
    *,
    sample_weight: Any = None,
    tree: int | None = None,
    encoders: Mapping[str, Any] | None = None,
    feature_names: Sequence[str] | None = None,
    target: str | None = None,
) -> Trace:
    """The model's own tree, with the rivals of every split found again.

    `X`, `y` and `sample_weight` are what its `fit` was given. `tree` picks one of a forest.
    `encoders` has the LabelEncoder of each coded column, the target included, by name.
    """
    x = X.toarray() if sparse.issparse(X) else X if isinstance(X, pd.DataFrame) else np.asarray(X)
    labels = np.asarray(y).reshape(-1)
    weights = None if sample_weight is None else np.asarray(sample_weight, dtype=float)
    if x.ndim != 2 or len(x) != len(labels) or (weights is not None and weights.shape != (len(x),)):
        raise DtvizError("X must be a table, with one y and at most one weight for each row.")
    given = getattr(x, "columns", [f"x{k}" for k in range(x.shape[1])])
    names = tuple(map(text_of, given if feature_names is None else feature_names))
    own = y.columns[0] if isinstance(y, pd.DataFrame) else getattr(y, "name", None)
    target = target or ("y" if own is None else text_of(own))
    if len({*names, target}) != x.shape[1] + 1 or len(names) != x.shape[1]:
        raise DtvizError(
            f"X's {x.shape[1]} columns and the target each need a name of their own. "
            "Give feature_names or target."
        )
    named = {text_of(name): encoder for name, encoder in (encoders or {}).items()}
    data = _Data(x, labels, weights, np.arange(len(x)), names, target, named)
    return _imported(model, tree, data, None)


@dataclass(frozen=True)
class _Data:
    x: Any
    y: Array
    weights: Floats | None
    numbers: Array
    """Each row's position in the user's data. Its label is this, counted from 1."""
    names: tuple[str, ...]
    target: str
    encoders: Mapping[str, Any]

    def rows_of(self, table: Table) -> "_Data":
        numbers = np.array([int(table.label(row)) - 1 for row in range(len(table))])
        rows = np.argsort(self.numbers)[np.searchsorted(np.sort(self.numbers), numbers)]
        weights = None if self.weights is None else self.weights[rows]
        x = self.x.take(rows, axis=0)
        return replace(self, x=x, y=self.y[rows], weights=weights, numbers=numbers)


def _imported(model: Any, number: int | None, data: _Data, earlier: Schema | None) -> Trace:
    """A refit keeps the `earlier` columns and codes, so that it can answer for held-out rows."""
    parts = unwrap(model, number)
    is_frame = isinstance(data.x, pd.DataFrame)
    probe = Probe(parts.steps, pd.DataFrame(data.x), None if is_frame else data.x.dtype)
    columns = _columns(parts, probe, data, earlier)
    target, y, learnt = _target(parts.learner, data, earlier)
    attributes = tuple(column.attribute for column in columns)
    used = {attribute.name for attribute in attributes}
    whole = Table(
        Schema(attributes, target, ignored=tuple(name for name in data.names if name not in used)),
        np.array([column.cells for column in columns]),
        y,
        weights=data.weights,
        labels=None if earlier is None else (data.numbers + 1).astype(str).tolist(),
    )
    sample = as_trained(parts, whole, learnt)
    tree, order = translate(parts.tree.tree_, columns, probe, sample)
    assert tree.given
    estimate = np.zeros(tree.totals.value.shape)
    estimate[:, learnt] = tree.given.estimate
    tree = replace(tree, given=replace(tree.given, estimate=estimate))
    check_totals(parts.tree, tree, order, sample)
    refit = partial(_refit, model, number, data, sample.table.schema)
    return replace(follow(sample, tree), notes=sample.table.notes, imported=parts.name, refit=refit)


def _refit(model: Any, number: int | None, data: _Data, schema: Schema, table: Table) -> Trace:
    rows = data.rows_of(table)
    copy = refitted(model, unwrap(model, number), rows.x, rows.y, rows.weights)
    return _imported(copy, number, rows, schema)


def _columns(parts: Parts, probe: Probe, data: _Data, earlier: Schema | None) -> list[Column]:
    _check_names(parts, data)
    sources = [Source(place) for place in range(len(data.names))]
    for step in parts.steps:
        sources = lineage(step, sources)
    features = defaultdict(list)
    for feature, source in enumerate(sources):
        features[source.column].append(feature)
    before = {attribute.name: attribute for attribute in earlier.attributes} if earlier else {}
    columns = []
    for place, own in sorted(features.items()):
        name, source = data.names[place], sources[own[0]]
        if len(own) > 1 and any(sources[k].kind is not Kind.NOMINAL for k in own):
            raise DtvizError(f'Column "{name}" reaches the tree twice. Give it to one transformer.')
        encoder = data.encoders.get(name)
        flags = pd.api.types.infer_dtype(probe.frame.iloc[:, place]) == "boolean"
        if source.kind is Kind.NUMERIC and encoder is None and not flags:
            columns.append(numeric_column(probe, name, source, own))
        else:
            columns.append(categorical_column(probe, name, source, own, encoder, before.get(name)))
    if lost := set(before).symmetric_difference(c.attribute.name for c in columns if before):
        raise DtvizError(
            f'Fitted again on part of the rows, the model differs in its use of "{min(lost)}", so '
            "it cannot be cross-validated. Give test rows instead."
        )
    return columns


def _check_names(parts: Parts, data: _Data) -> None:
    for name in data.encoders:
        if name not in (known := [*data.names, data.target]):
            raise DtvizError(f'encoders: there is no column "{name}". {suggest(name, known)}')
    first = next((s for s in parts.steps if hasattr(s, "n_features_in_")), parts.learner)
    if first.n_features_in_ != len(data.names):
        raise mismatch(f"it took {first.n_features_in_} columns, and X has {len(data.names)}")
    if hasattr(first, "feature_names_in_") and isinstance(data.x, pd.DataFrame):
        for expected, found in zip(first.feature_names_in_, data.x.columns, strict=True):
            if expected != found:
                raise mismatch(f'it took the column "{expected}" where X has "{found}"')


def _target(learner: Any, data: _Data, earlier: Schema | None) -> tuple[Attribute, Floats, Array]:
    """The target, its values, and the place of each column of the model's answers."""
    name = data.target
    if not is_classifier(learner):
        y = pd.to_numeric(data.y, errors="coerce").astype(float)
        if not np.isfinite(y).all():
            raise mismatch("y holds something other than numbers")
        return Attribute(name, Kind.NUMERIC), y, np.zeros(1, int)
    labels, codes = learner.classes_.tolist(), pd.Index(learner.classes_).get_indexer(data.y)
    if codes.min() < 0:
        raise mismatch(f'it has no class "{data.y[codes.argmin()]}"')
    target = class_attribute(name, labels, data.encoders.get(name))
    kept = earlier.target if earlier else target
    learnt = np.array([kept.values.index(value) for value in target.values])
    return kept, learnt[codes].astype(float), learnt
