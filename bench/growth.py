"""`dtviz.fit` of a full cart tree from a DataFrame, against scikit-learn's `fit` from an array."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification, make_regression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz
from bench.timing import side_by_side

SIZES = (10_000, 200_000)


def classes(rows, count=2):
    return make_classification(
        rows, 20, n_informative=10, n_classes=count, flip_y=0.05, random_state=0
    )


def numbers(rows):
    return make_regression(rows, 20, n_informative=10, noise=10, random_state=0)


def with_gaps(rows):
    x, y = classes(rows)
    return np.where(np.random.default_rng(0).random(x.shape) < 0.1, np.nan, x), y


def deciles(rows):
    x, y = classes(rows)
    return x.argsort(axis=0).argsort(axis=0) * 10 // rows, y


def categories(rows):
    x, y = deciles(rows)
    names = np.random.default_rng(0).permutation(list("abcdefghij"))
    return pd.DataFrame(names[x]).astype("category"), y


JOBS = {
    "2 classes, Gini": (classes, "gini"),
    "2 classes, entropy": (classes, "entropy"),
    "10 classes": (partial(classes, count=10), "gini"),
    "regression": (numbers, "mse"),
    "10 % missing": (with_gaps, "gini"),
    "10 categories, against one-hot": (categories, "gini"),
    "ten-valued integers": (deciles, "gini"),
}


def frame(x, y):
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def measure():
    for rows in SIZES:
        for name, (make, criterion) in JOBS.items():
            x, y = make(rows)
            ours = partial(dtviz.fit, frame(x, y), "y", algorithm="cart", criterion=criterion)
            model = DecisionTreeRegressor(random_state=0)
            if criterion != "mse":
                model = DecisionTreeClassifier(criterion=criterion, random_state=0)
            encoded = pd.get_dummies(x).to_numpy(np.float32) if make is categories else x
            rounds = 9 if rows < 50_000 else 2
            own, peer = side_by_side(ours, partial(model.fit, encoded, y), rounds)
            yield f"fit {rows:,} × 20, {name}", own, "scikit-learn", peer
