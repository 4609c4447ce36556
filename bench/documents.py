"""The tree with its distributions, and a whole document, against one figure of dtreeviz.

dtreeviz needs Graphviz's `dot`. The census table is adult.csv of the shared data sets.
"""

import logging
import os
import sys
import tempfile
import warnings
from pathlib import Path

import dtreeviz
import pandas as pd
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.tree import DecisionTreeClassifier

import dtviz
from bench.timing import DTVIZ, process, side_by_side
from dtviz.documenting import document

ADULT = Path(os.environ.get("DTVIZ_SHARED", Path(__file__).parents[2] / "shared"), "data/adult.csv")
PEER = "dtreeviz's `view()`"
SCRIPT = """
import sys
import dtreeviz
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

table = pd.read_csv(sys.argv[1])
y, names = pd.factorize(table.pop("class"))
x = pd.get_dummies(table, dtype=float)
model = DecisionTreeClassifier(max_leaf_nodes=int(sys.argv[2]), random_state=0).fit(x, y)
dtreeviz.model(model, x, y, feature_names=list(x), class_names=list(names)).view().save("peer.svg")
"""


def measure():
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # dtreeviz asks for Arial
    warnings.filterwarnings("ignore", "X does not have valid feature names")  # its own doing
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large = make_classification(100_000, n_informative=8, random_state=0)
        for x, y in (load_breast_cancer(return_X_y=True), large):
            yield _distributions(pd.DataFrame(x).add_prefix("x"), y, folder)
        yield from _documents(folder)


def _distributions(x, y, folder):
    model = DecisionTreeClassifier(max_depth=4, random_state=0).fit(x, y)

    def ours():
        dtviz.tree(dtviz.from_sklearn(model, x, y), folder / "ours.svg", style="distributions")

    seconds, peer = side_by_side(ours, _view(model, x, y, folder))
    return f"The distributions tree of a fitted model, {len(y):,} rows", seconds, PEER, peer


def _documents(folder):
    trace, table = dtviz.fit(ADULT), pd.read_csv(ADULT)
    x, y = pd.get_dummies(table.drop(columns="class"), dtype=float), pd.factorize(table["class"])[0]
    leaves = trace.summary.leaves
    model = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0).fit(x, y)
    ours, peer = side_by_side(
        lambda: document(trace, folder / "a.html"), _view(model, x, y, folder)
    )
    yield f"The HTML document of a fitted tree, adult.csv, {leaves} leaves", ours, PEER, peer
    ours, peer = side_by_side(
        process(DTVIZ, "document", ADULT.resolve(), "-o", "a.html", cwd=folder),
        process(sys.executable, "-c", SCRIPT, ADULT.resolve(), str(leaves), cwd=folder),
    )
    yield "`dtviz document adult.csv -o a.html`", ours, "a script for dtreeviz's figure", peer


def _view(model, x, y, folder):
    def run():
        shown = dtreeviz.model(model, x, y, feature_names=list(x), class_names=["a", "b"])
        shown.view().save(str(folder / "peer.svg"))

    return run
