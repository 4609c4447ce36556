"""`trace.predict` against scikit-learn's `predict`, on the same tree and the same DataFrame."""

from functools import partial

import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz
from bench.growth import categories, classes, numbers, with_gaps
from bench.timing import side_by_side

TRAINING, ROWS = 20_000, 1_000_000


def one_hot_tree():
    encoder = make_column_transformer((OneHotEncoder(), slice(None)))
    return make_pipeline(encoder, DecisionTreeClassifier(random_state=0))


JOBS = {
    "depth 5": (classes, partial(DecisionTreeClassifier, max_depth=5, random_state=0)),
    "full tree": (classes, partial(DecisionTreeClassifier, random_state=0)),
    "regression": (numbers, partial(DecisionTreeRegressor, random_state=0)),
    "10 % missing": (with_gaps, partial(DecisionTreeClassifier, random_state=0)),
    "categories, against one-hot": (categories, one_hot_tree),
}


def measure():
    for name, (make, unfitted) in JOBS.items():
        x, y = make(TRAINING + ROWS // 10)
        x = pd.DataFrame(x).add_prefix("x")
        model = unfitted().fit(x[:TRAINING], y[:TRAINING])
        trace = dtviz.from_sklearn(model, x[:TRAINING], y[:TRAINING])
        rows = pd.concat([x[TRAINING:]] * 10, ignore_index=True)
        own, peer = side_by_side(partial(trace.predict, rows), partial(model.predict, rows))
        yield f"predict {ROWS:,} × 20, {name}", own, "scikit-learn", peer
