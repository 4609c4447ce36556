"""Seeded random data, and scikit-learn pipelines that treat each column their own way."""

import random

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    RobustScaler,
    StandardScaler,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


def data(seed, rows=120, *, gaps=0.0, regression=False, strangers=False):
    """With `strangers`, also categories and numbers that the other rows never have."""
    draw = np.random.default_rng(seed)
    more = ["pink"] * strangers
    x = pd.DataFrame(
        {
            "colour": draw.choice(["red", "green", "blue", "Red", "grey", *more], rows),
            "age": draw.integers(36, 120, rows) / 2 if strangers else draw.integers(18, 60, rows),
            "size": draw.choice(["S", "M", "L", "XL", *more], rows),
            "dose": draw.normal(0, 1, rows).round(2 if strangers else 1),
            "stamp": 1.7e9 + draw.integers(0, 1000, rows),
        }
    )
    signal = (x.colour == "red") + x.age / 30 + (x["size"] == "L") + draw.normal(0, 0.7, rows)
    y = signal.round(1) if regression else pd.cut(signal, 3, labels=list("abc")).astype(str)
    return x.mask(draw.random(x.shape) < gaps).assign(member=draw.random(rows) < 0.5), y.rename("y")


def pipeline(seed, *, regression=False):
    draw = random.Random(seed)

    def column(*choices):
        fill = draw.choice([None, None, *choices[0]])
        steps = [SimpleImputer(strategy=fill)] * bool(fill) + [draw.choice(choices[1])]
        return make_pipeline(*steps)

    lenient = {"handle_unknown": "use_encoded_value"}
    one_hot = [
        OneHotEncoder(handle_unknown="ignore"),
        OneHotEncoder(handle_unknown="ignore", drop="first", sparse_output=False),
        OneHotEncoder(handle_unknown="infrequent_if_exist", max_categories=4),
    ]
    ordinal = [
        OrdinalEncoder(**lenient, unknown_value=-1),
        OrdinalEncoder(**lenient, unknown_value=np.nan),
        OrdinalEncoder(**lenient, unknown_value=9, encoded_missing_value=-2),
        OrdinalEncoder(**lenient, unknown_value=-1, max_categories=3),
    ]
    scalers = ["passthrough", StandardScaler(), MinMaxScaler(), RobustScaler()]
    words, numbers = ("most_frequent", "constant"), ("mean", "median", "constant")
    columns = ColumnTransformer(
        [
            ("size", column(words, ordinal), ["size"]),
            ("numbers", column(numbers, scalers), ["dose", "age"]),
            ("colour", column(words, one_hot), ["colour"]),
        ],
        remainder="passthrough",
        sparse_threshold=0,
    )
    limits = {
        "min_samples_leaf": draw.choice([1, 1, 3, 0.04]),
        "max_depth": draw.choice([None, None, 4]),
        "ccp_alpha": draw.choice([0, 0, 0.01]),
        "random_state": seed,
    }
    if regression:
        return make_pipeline(columns, DecisionTreeRegressor(**limits))
    scoring = {
        "criterion": draw.choice(["gini", "entropy"]),
        "class_weight": draw.choice([None, None, "balanced", {"a": 2.5}]),
    }
    return make_pipeline(columns, DecisionTreeClassifier(**scoring, **limits))


def fitted(seed):
    """A pipeline, and the arguments of `from_sklearn` after it."""
    regression = seed % 3 == 0
    x, y = data(seed, gaps=0.15 * (seed % 2), regression=regression)
    model, weights = pipeline(seed, regression=regression), None
    if seed % 5 == 0:
        weights = np.random.default_rng(seed).choice([0, 0.5, 1, 3], len(y))
    return model.fit(x, y, **{f"{model.steps[-1][0]}__sample_weight": weights}), x, y, weights
