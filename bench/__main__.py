"""`make bench`: time each job beside its peer, and print Markdown tables.

Name modules to run only those: `make bench ARGS="growth reading"`.
"""

import logging
import subprocess
import sys
from importlib import import_module

MODULES = ("commands", "growth", "reading", "prediction", "exam", "documents", "scaling")


def megabytes(seconds):
    return f"{seconds.peak / 1e6:,.0f}"


def run(name):
    logging.getLogger("dtviz").setLevel(logging.ERROR)
    print("\n| Job | Seconds | MB | Peer | Seconds | MB | dtviz ÷ peer |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for job, ours, peer, theirs in import_module(f"bench.{name}").measure():
        cells = job, f"{ours:.3f}", megabytes(ours), peer, f"{theirs:.3f}", megabytes(theirs)
        print("|", " | ".join(cells), f"| {ours / theirs:.2f} |", flush=True)


names = sys.argv[1:] or MODULES
if len(names) == 1:
    run(names[0])
else:
    for name in names:  # each in a fresh process, so that none inherits another's memory
        subprocess.run([sys.executable, "-m", "bench", name], check=True)
