"""`make bench`: time each job beside its peer, and print a Markdown table.

Name modules to run only those: `make bench ARGS="growth reading"`.
"""

import logging
import sys
from importlib import import_module

MODULES = ("growth", "reading")

logging.getLogger("dtviz").setLevel(logging.ERROR)
print("| Job | dtviz, s | Peer | Peer, s | Peer ÷ dtviz |\n|---|--:|---|--:|--:|")
for name in sys.argv[1:] or MODULES:
    for job, ours, peer, theirs in import_module(f"bench.{name}").measure():
        print(f"| {job} | {ours:.3f} | {peer} | {theirs:.3f} | {theirs / ours:.2f} |", flush=True)
