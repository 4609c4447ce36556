"""Seeded random tables and settings, and small tables from the textbooks."""

import random
from io import StringIO

import pandas as pd

from dtviz.wording.conditions import condition_text
from dtviz.wording.language import Language


def table(text):
    """Columns and rows parted by blanks; "?" is missing."""
    return pd.read_csv(StringIO(text.strip()), sep=r"\s+", na_values="?", keep_default_na=False)


def random_table(seed, *, regression=False, gaps=0.0, rows=None):
    """Few distinct values, so that ties, empty branches and contradictions are common."""
    draw = random.Random(seed)
    rows = rows or draw.randint(6, 22)

    def column(values):
        cells = [None if draw.random() < gaps else draw.choice(values) for _ in range(rows - 2)]
        return [*values[:2], *cells]

    classes = ["yes", "no", "maybe"][: draw.randint(2, 3)]
    targets = [k / 10 for k in range(-20, 60, 7)] if regression else classes
    return pd.DataFrame(
        {
            "colour": pd.Categorical(column(list("rgbyw")[: draw.randint(2, 5)])),
            "age": pd.Series(column([k / 10 for k in range(1, 2 * rows, 2)]), dtype=float),
            "size": pd.Categorical(column(list("SMLX")), list("SMLX"), ordered=True),
            "kids": pd.Series(column([0, 1, 2, 3]), dtype=float),
            "side": pd.Categorical(column(["left", "right"])),
            "y": [*targets[:2], *(draw.choice(targets) for _ in range(rows - 2))],
        }
    )


def random_case(seed):
    """A table, perhaps with counts or weights, and the keywords to fit it with."""
    draw = random.Random(f"settings {seed}")
    criterion = draw.choice(["entropy", "gain-ratio", "gini", "gini", "error", "mse", "sdr"])
    regression = criterion in ("mse", "sdr")
    frame = random_table(seed, regression=regression, gaps=draw.choice([0, 0, 0.15, 0.4]))
    rules = ["fractional", "best-side", "common"] + ["common-in-class"] * (not regression)
    options = {
        "target": "y",
        "numeric": ["age", "kids"],
        "algorithm": "id3",
        "criterion": criterion,
        "splits": draw.choice(["multiway", "binary", "binary", "both"]),
        "missing_rule": draw.choice(rules),
        "gain_filter": draw.choice(["none", "average"]),
        "zero_gain": draw.choice(["split", "split", "stop"]),
        "operator": draw.choice(["<=", "<=", "<"]),
        "cuts": "all" if regression else draw.choice(["all", "all", "all", "boundary"]),
        "min_branch": draw.choice([1, 1, 1, 2]),
        "min_leaf": draw.choice([0, 0, 0, 2]),
    }
    if draw.random() < 0.25:
        frame["n"], options["counts"] = [draw.randint(1, 4) for _ in frame.index], "n"
    if draw.random() < 0.25:
        frame["w"], options["weight"] = [draw.choice([0.1, 0.5, 1, 3]) for _ in frame.index], "w"
    if draw.random() < 0.15 and not regression:
        options["class_weight"] = {"yes": 2.5}
    return frame, options


def shape(node):
    """A tree as nested dicts from each branch's condition to its subtree or its prediction."""

    if node.is_leaf:
        return node.prediction
    return {condition_text(Language("en"), c.condition): shape(c) for c in node.children}


# Quinlan, C4.5: Programs for Machine Learning (1993), with one outlook unknown.
GOLF = """
outlook temperature humidity windy class
sunny 75 70 yes Play
sunny 80 90 yes Rest
sunny 85 85 no Rest
sunny 72 95 no Rest
sunny 69 70 no Play
? 72 90 yes Play
overcast 83 78 no Play
overcast 64 65 yes Play
overcast 81 75 no Play
rain 71 80 yes Rest
rain 65 70 yes Rest
rain 75 80 no Play
rain 68 80 no Play
rain 70 96 no Play
"""
