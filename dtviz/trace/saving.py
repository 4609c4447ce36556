"""Write a trace as JSON. docs/trace-format.md describes the fields."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from dtviz.arrays import Floats
from dtviz.output import PathLike, refuse_overwriting, write_files
from dtviz.progress import notify, report_progress
from dtviz.scoring.splits import Shape
from dtviz.table.model import Table
from dtviz.trace.candidate import Candidate
from dtviz.trace.node import Node
from dtviz.trace.pruning import METHODS
from dtviz.trace.split import Split
from dtviz.trace.trace import Trace

FORMAT = "dtviz-trace"
VERSION = 1
CANDIDATE_BUDGET = 100_000

Json = dict[str, Any]


def save(trace: Trace, path: PathLike, with_rows: bool | None) -> None:
    refuse_overwriting([path], trace.files)
    write_files({Path(path): to_json(trace, with_rows).encode()})


def to_json(trace: Trace, with_rows: bool | None = None) -> str:
    """One field or node to a line."""
    if with_rows is None:
        with_rows = trace.table is not None and trace.table.exam_sized
    method = {kind: name for name, kind in METHODS.items()}.get(type(trace.pruning))
    head = {
        "format": FORMAT,
        "version": VERSION,
        "fingerprint": trace.fingerprint,
        "source": trace.source,
        **({"imported": trace.imported} if trace.imported else {}),
        "summary": asdict(trace.summary),
        "settings": asdict(trace.settings),
        "schema": asdict(trace.schema),
        "notes": [{"key": note.key, "facts": dict(note.facts)} for note in trace.notes],
        "collapsed": [asdict(trial) for trial in trace.collapsed],
        "pruning": trace.pruning and {"method": method, **asdict(trace.pruning)},
        "final": None if trace.final is trace.grown else _final(trace),
        "rows": _table(trace.sample.table) if with_rows else None,
        "validation": _table(trace.validation) if with_rows and trace.validation else None,
    }
    lines = [f" {_dumps(name)}: {_dumps(value)}," for name, value in head.items()]
    nodes = ",\n".join(f"  {_dumps(node)}" for node in _nodes(trace, with_rows))
    if with_rows:
        notify(f"The trace includes the {len(trace.sample.table):,} rows of the table.")
    return "\n".join(["{", *lines, ' "nodes": [', nodes, " ]", "}", ""])


def _dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _number(value: float) -> int | float | None:
    return None if value != value else int(value) if value.is_integer() else value


def _numbers(values: Floats) -> list[int | float | None]:
    return [_number(value) for value in values.astype(float).tolist()]


def _nodes(trace: Trace, with_rows: bool) -> Iterator[Json]:
    """Nodes list all their candidates until one would pass the budget; then only the best."""
    budget = CANDIDATE_BUDGET if trace.table is not None else 0
    in_detail = with_rows and trace.sample.table.exam_sized
    for node in trace.nodes:
        if node.id % 1000 == 999:
            report_progress(f"Writing node {node.id + 1:,} of {len(trace.nodes):,}")
        candidates = node.recorded()
        if candidates and budget > 0:
            listing = node.listing()
            budget -= len(listing)
            candidates = list(listing.candidates()) if budget >= 0 else candidates
        entry = {"id": node.id, "parent": node.parent and node.parent.id, **_totals(node)}
        if node.forced:
            entry["forced"] = True
        if trace.grown.fills is not None and not node.is_leaf:
            entry["fills"] = _numbers(trace.grown.fills[node.index])
        if given := trace.grown.given:
            entry["model"] = {
                "estimate": given.estimate[node.index].tolist(),
                "missing": int(given.missing[node.index]),
                "unseen": int(given.unseen[node.index]),
            }
            if trace.schema.regression:
                entry["mean"] = float(trace.grown.totals.value[node.index, 0])
        if in_detail:
            entry["rows"] = node.rows.tolist()
        yield entry | {
            "candidates": [_candidate(c, node if in_detail else None) for c in candidates]
        }


def _totals(node: Node) -> Json:
    return {
        "size": _number(node.size),
        "weight": _number(node.weight),
        "counts": {name: _number(count) for name, count in node.counts.items()},
        "impurity": node.impurity,
        "prediction": node.prediction,
        "stop": node.stop.key if node.is_leaf else None,
    }


def _final(trace: Trace) -> list[Json]:
    nodes = sorted(trace.root.walk(), key=lambda node: node.index)
    return [{"id": n.id, "parent": n.parent and n.parent.id, **_totals(n)} for n in nodes]


def _candidate(candidate: Candidate, node: Node | None) -> Json:
    entry = {
        "attribute": candidate.attribute,
        "threshold": candidate.threshold,
        "gain": candidate.gain,
        "chosen": candidate.chosen,
        "verdict": candidate.verdict.key,
        **_test(candidate.split),
    }
    if candidate.score != candidate.gain:
        entry["score"] = candidate.score
    unusual = ("split_info", "penalty", "leading", "averaged")
    entry |= {name: value for name in unusual if (value := getattr(candidate, name))}
    if node:
        tallies = (branch.tally for branch in node.partition(candidate.split).branches)
        entry["branches"] = [_numbers(np.array(t.counts or [t.weight], float)) for t in tallies]
    return entry


def _test(split: Split) -> Json:
    entry: Json = {"shape": split.shape.key}
    if split.attribute.categorical and split.shape in (Shape.SUBSET, Shape.THRESHOLD):
        entry["subsets"] = [condition.values for condition in split.conditions]
    if split.shown != split.threshold:
        entry["shown"] = split.shown
    if split.missing is not None:
        entry["missing"] = split.missing
    return entry


def _table(table: Table) -> Json:
    optional = {"counts": table.counts, "weights": table.weights, "folds": table.folds}
    return {
        "source": table.source,
        "x": [_numbers(column) for column in table.x],
        "y": _numbers(table.y),
        **{name: None if values is None else values.tolist() for name, values in optional.items()},
        "labels": None if table.labels is None else list(table.labels),
        "unseen": [[*cell, text] for cell, text in table.unseen.items()],
        "unlabelled": None if table.unlabelled is None else list(map(_numbers, table.unlabelled)),
    }
