"""Read a saved trace back, and refuse one that does not hold together."""

import json
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from dtviz.arrays import Array
from dtviz.errors import DtvizError
from dtviz.output import PathLike
from dtviz.scoring.sample import Sample
from dtviz.scoring.splits import NO_BRANCH, Shape
from dtviz.scoring.totals import Totals
from dtviz.settings import Settings
from dtviz.table.model import Note, Schema, Table
from dtviz.trace.candidate import Candidate, Listed
from dtviz.trace.pruning import METHODS, Trial
from dtviz.trace.reasons import Stop, Verdict
from dtviz.trace.saving import FORMAT, VERSION, Json
from dtviz.trace.split import Split, pack
from dtviz.trace.trace import Trace
from dtviz.trace.tree import Given, Tree


def load(path: PathLike) -> Trace:
    """The trace that `Trace.save` or `dtviz trace` wrote."""
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise DtvizError(f'Cannot read "{path}": {error.strerror}.') from error
    try:
        saved = json.loads(content)
        ours = isinstance(saved, dict) and saved.get("format") == FORMAT
        if ours and saved["version"] <= VERSION:
            return replace(_trace(saved), files=(path,))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise DtvizError(
            f'"{path}" is damaged, or is not a dtviz trace: {cause}. Save it again from the table.'
        ) from error
    if ours:
        raise DtvizError(
            f'"{path}" is a trace of format {saved["version"]}, from a newer dtviz. '
            f"This one reads up to format {VERSION}: upgrade it."
        )
    raise DtvizError(f'"{path}" is JSON, but not a dtviz trace.')


def _trace(saved: Json) -> Trace:
    schema, settings = Schema.from_json(saved["schema"]), Settings(**saved["settings"])
    nodes, source = saved["nodes"], saved["source"]
    columns = {attribute.name: column for column, attribute in enumerate(schema.attributes)}
    listed = [
        [_candidate(c, columns[c["attribute"]], schema, settings) for c in node["candidates"]]
        for node in nodes
    ]
    tests = {number: c.split for number, own in enumerate(listed) for c in own if c.chosen}
    grown = _tree(nodes, nodes, tests, schema, settings)
    final = (
        grown if saved["final"] is None else _tree(saved["final"], nodes, tests, schema, settings)
    )
    notes = tuple(Note(**note) for note in saved["notes"])
    sample = saved["rows"] and Sample(_table(saved["rows"], schema, notes), settings)
    if sample and not np.allclose(grown.recount(sample).value, _own_values(grown)):
        raise ValueError("its rows do not give its counts")
    shown = [tests[n].shown if n in tests else None for n in range(len(nodes))]
    return Trace(
        grown,
        final,
        Listed(listed),
        frozenset(node["id"] for node in nodes if node.get("forced")),
        _record(tuple[Trial, ...], saved["collapsed"]),
        saved["pruning"] and _record(METHODS[saved["pruning"]["method"]], saved["pruning"]),
        sample,
        saved["validation"] and _table(saved["validation"], schema, ()),
        source,
        notes,
        saved_shown=np.array(shown, dtype=float),
        imported=saved.get("imported", ""),
    )


def _own_values(tree: Tree) -> Array:
    return tree.totals.value * (tree.totals.weight > 0)[:, None]


def _tree(
    nodes: list[Json],
    grown: list[Json],
    tests: dict[int, Split],
    schema: Schema,
    settings: Settings,
) -> Tree:
    def column(name: str) -> Array:
        return np.array([float(node[name]) for node in nodes])

    ids = np.array([node["id"] for node in nodes], dtype=np.intp)
    stop = np.array([Stop[(node["stop"] or "none").upper()] for node in nodes], dtype=np.int8)
    inner = np.flatnonzero(stop == Stop.NONE)
    splits = pack([tests[number] for number in ids[inner]]).placed(inner, len(nodes))
    value = np.array([[n["counts"][name] for name in schema.classes] for n in nodes], dtype=float)
    if schema.regression:
        value = np.array([[node.get("mean", node["prediction"])] for node in nodes], dtype=float)
    fills = None
    if settings.fills:
        none = [None] * (1 + value.shape[1])
        fills = np.array([grown[number].get("fills", none) for number in ids], dtype=float)
    totals = Totals(column("size"), column("weight"), value, column("impurity"))
    tree = Tree(
        schema, settings, splits, fills, totals, stop, ids, _given([grown[n] for n in ids], value)
    )
    parents = [node["parent"] for node in nodes[1:]]
    if tree.arity.sum() != len(nodes) - 1 or parents != ids[tree.parent[1:]].tolist():
        raise ValueError("its nodes do not form a tree")
    weighed = schema.regression or np.allclose(value.sum(axis=1), totals.weight)
    if not weighed or not np.allclose(tree.below(totals.weight), totals.weight):
        raise ValueError("its counts do not add up")
    return tree


def _given(nodes: list[Json], value: Array) -> Given | None:
    if "model" not in nodes[0]:
        return None
    estimate, missing, unseen = (
        np.array([node["model"][item.name] for node in nodes]) for item in fields(Given)
    )
    if not np.isin(missing, (0, 1)).all() or not np.isin(unseen, (NO_BRANCH, 0, 1)).all():
        raise ValueError("it names a branch that does not exist")
    return Given(estimate.astype(float).reshape(value.shape), missing, unseen)


def _candidate(saved: Json, column: int, schema: Schema, settings: Settings) -> Candidate:
    attribute, shape = schema.attributes[column], Shape[saved["shape"].upper()]
    subsets = tuple(tuple(map(attribute.values.index, part)) for part in saved.get("subsets", ()))
    threshold: float | None = None
    strict = settings.strict and shape is Shape.THRESHOLD
    if shape is Shape.THRESHOLD:
        threshold = subsets[0][-1] + 0.5 if subsets else float(saved["threshold"])
        subsets = ()
    shown = saved.get("shown", threshold)
    gain = float(saved["gain"])
    return Candidate(
        Split(attribute, column, shape, threshold, shown, strict, subsets, saved.get("missing")),
        gain,
        float(saved.get("score", gain)),
        Verdict[saved["verdict"].upper()],
        saved.get("split_info", 0.0),
        saved.get("penalty", 0.0),
        saved.get("leading", False),
        saved.get("averaged", False),
        saved["chosen"],
    )


def _record(hint: Any, saved: Any) -> Any:
    """The inverse of `dataclasses.asdict`, for records of numbers, tuples and records."""
    if get_origin(hint) is tuple:
        return tuple(_record(get_args(hint)[0], item) for item in saved)
    if isinstance(hint, type) and is_dataclass(hint):
        hints = get_type_hints(hint)
        return hint(*(_record(hints[item.name], saved[item.name]) for item in fields(hint)))
    return saved


def _table(saved: Json, schema: Schema, notes: tuple[Note, ...]) -> Table:
    def array(name: str, kind: type) -> Any:
        return None if saved[name] is None else np.array(saved[name], dtype=kind)

    return Table(
        schema,
        array("x", float).reshape(len(schema.attributes), len(saved["y"])),
        array("y", float),
        counts=array("counts", int),
        weights=array("weights", float),
        folds=array("folds", int),
        labels=saved["labels"],
        unseen={(column, row): text for column, row, text in saved["unseen"]},
        source=saved["source"],
        notes=notes,
        unlabelled=array("unlabelled", float),
    )
