"""Thirty variants, text and solution as PDF, against thirty solutions made one at a time."""

import tempfile

from bench.timing import DTVIZ, process, side_by_side

VARIANTS = 30


def measure():
    with tempfile.TemporaryDirectory() as folder:
        line = f"exam tennis.toml --variants {VARIANTS} --seed 1 -o exam"
        exam = process(DTVIZ, *line.split(), cwd=folder)
        report = process(DTVIZ, "report", "tennis.toml", "-o", "solution.pdf", cwd=folder)
        ours, theirs = side_by_side(exam, lambda: max(report() for _ in range(VARIANTS)), rounds=1)
        yield f"`dtviz {line}`", ours, f"{VARIANTS} runs of `dtviz report`", theirs
