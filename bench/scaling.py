"""Each command on ten times the rows, against itself; and the largest fit."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

import dtviz
from bench.growth import classes, frame
from bench.timing import DTVIZ, process, side_by_side

ROWS = 20_000
COMMANDS = (
    "report {} -o r.pdf -o r.html",
    "document {} -o d.html",
    "tree {} -o t.svg",
    "gains {} -o g.svg",
    "rules {}",
    "trace {} -o t.json",
    "predict {0} {0}",
    "inspect {}",
)


def customers(rows):
    """Numbers with gaps, categories and a noisy class."""
    draw = np.random.default_rng(1)
    table = pd.DataFrame(
        {
            "age": draw.integers(18, 90, rows),
            "income": draw.lognormal(10, 0.6, rows).round(2),
            "months": np.where(draw.random(rows) < 0.05, np.nan, draw.integers(0, 120, rows)),
            "region": draw.choice([f"region {k}" for k in range(20)], rows),
            "plan": draw.choice(["basic", "plus", "pro"], rows),
            "calls": draw.poisson(2, rows),
        }
    )
    odds = (table.calls > 3) * 2 + (table.plan == "basic") - table.age / 40 - (table.months > 24)
    return table.assign(target=np.where(draw.logistic(size=rows) < odds, "leaves", "stays"))


def measure():
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in (("large.csv", 10 * ROWS), ("small.csv", ROWS)):
            customers(rows).to_csv(Path(folder, name), index=False)
        for line in COMMANDS:
            large, small = (
                process(DTVIZ, *line.format(name).split(), cwd=folder)
                for name in ("large.csv", "small.csv")
            )
            ours, tenth = side_by_side(large, small, rounds=1)
            yield f"`dtviz {line.split()[0]}`, {10 * ROWS:,} rows", ours, f"{ROWS:,} rows", tenth
    x, y = classes(1_000_000)
    fit = partial(dtviz.fit, frame(x, y), "y", algorithm="cart")
    ours, theirs = side_by_side(fit, partial(DecisionTreeClassifier().fit, x, y), rounds=1)
    yield "fit 1,000,000 × 20, 2 classes, Gini", ours, "scikit-learn", theirs
