"""Reading a clean 1,000,000 × 20 CSV file, against a bare `pandas.read_csv`."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from bench.timing import side_by_side
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_table

ROWS = 1_000_000
COLOURS = np.array(["red", "green", "blue", "yellow", "black"])

COLUMNS = {
    "floats": lambda random: random.normal(size=ROWS),
    "decimals": lambda random: random.normal(50, 10, size=ROWS).round(2),
    "digits": lambda random: random.integers(10, size=ROWS),
    "words": lambda random: random.choice(COLOURS, size=ROWS),
}
FILES = {
    "floats": ["floats"] * 19,
    "mixed": ["floats", "decimals", "digits", "words"] * 4 + ["floats", "decimals", "words"],
    "digits": ["digits"] * 19,
    "words": ["words"] * 19,
}


def _write(path, kinds):
    random = np.random.default_rng(0)
    columns = {f"x{place}": COLUMNS[kind](random) for place, kind in enumerate(kinds)}
    pd.DataFrame(columns | {"class": random.integers(2, size=ROWS)}).to_csv(path, index=False)


def measure():
    """(job, dtviz's seconds, peer, the peer's seconds): each the best of alternating runs."""
    results = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        jobs = partial(read_table, path, ReadOptions(target="class")), partial(pd.read_csv, path)
        for name, kinds in FILES.items():
            _write(path, kinds)
            ours, theirs = side_by_side(*jobs, rounds=5)
            job = f"read {ROWS:,} × 20 CSV, {name}"
            results.append((job, ours, "pandas.read_csv", theirs))
    return results
