"""Each command on the tennis table, as a whole process, against the script that people write."""

import shutil
import sys
import tempfile
from pathlib import Path

from bench.timing import DTVIZ, process, side_by_side
from dtviz.examples import find_example

BASELINE = """
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, plot_tree

table = pd.read_csv("tennis.csv")
x = pd.get_dummies(table.drop(columns=["Day", "PlayTennis"]))
model = DecisionTreeClassifier(criterion="entropy").fit(x, table["PlayTennis"])
plot_tree(model, feature_names=list(x.columns), class_names=list(model.classes_), filled=True)
plt.savefig("baseline.svg")
"""
COMMANDS = (
    "--help",
    "report tennis.csv -o t.html",
    "report tennis.csv -o t.pdf -o t.html",
    "report tennis.csv -o t.tex",
    "document tennis.csv -o d.html",
    "tree tennis.csv -o t.svg",
    "gains tennis.csv -o g.svg",
    "rules tennis.csv",
    "trace tennis.csv",
    "predict tennis.csv tennis.csv",
    "inspect tennis.csv",
)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(find_example("tennis.csv"), folder)
        baseline = process(sys.executable, "-c", BASELINE, cwd=folder)
        jobs = {f"dtviz {line}": process(DTVIZ, *line.split(), cwd=folder) for line in COMMANDS}
        make = ("make", "report", "DATA=tennis.csv")
        jobs[" ".join(make)] = process(*make, "ARGS=", cwd=Path(__file__).parents[1])
        for name, job in jobs.items():
            ours, theirs = side_by_side(job, baseline, rounds=5)
            yield f"`{name}`", ours, "the baseline script", theirs
