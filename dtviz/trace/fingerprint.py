"""A short code that names a tree."""

from collections.abc import Iterable
from hashlib import blake2s

import numpy as np

from dtviz.arrays import Array, Floats, runs
from dtviz.scoring.splits import Shape
from dtviz.trace.tree import Tree


def fingerprint(tree: Tree) -> str:
    """A hash of the tests, the answers and the leaves' weights. Branches count in any order.

    Children enter their parent's hash as a sum, so a whole level is hashed at once.
    """
    schema, splits = tree.schema, tree.splits
    answer = (
        _digits(tree.estimate[:, 0])
        if schema.regression
        else _names(schema.classes)[tree.predicted]
    )
    leaf = _mix(_mix(answer) + _digits(tree.totals.weight))
    names = _names([*(attribute.name for attribute in schema.attributes), ""])
    cut = np.where(np.isnan(splits.threshold), 0.0, splits.threshold + 0.0).view(np.uint64)
    strict = ((splits.shape == Shape.THRESHOLD) & tree.settings.strict).astype(np.uint64)
    hashes = np.where(tree.arity > 0, _mix(_mix(names[splits.column] + strict) + cut), leaf)
    branches = _branches(tree)
    for level in reversed(tree.levels[1:]):
        np.add.at(hashes, tree.parent[level], _mix(_mix(hashes[level]) + branches[level]))
    return f"{int(_mix(hashes[:1])[0]) >> 32:08x}"


def _branches(tree: Tree) -> Array:
    """For each node, a hash of what leads to it: its categories by name, or else its side."""
    splits, parent = tree.splits, tree.parent
    side = np.arange(len(tree)) - tree.first[parent]
    attributes = tree.schema.attributes
    values = _names([value for attribute in attributes for value in attribute.values])
    starts = np.cumsum([0, *(len(attribute.values) for attribute in attributes)])
    shape = splits.shape[parent]
    hashes = np.where(shape == Shape.SUBSET, 0, side).astype(np.uint64)
    many = np.flatnonzero(shape[1:] == Shape.MULTIWAY) + 1
    hashes[many] = values[starts[splits.column[parent[many]]] + side[many]]
    owner = np.repeat(np.arange(len(tree)), splits.length)
    members = splits.pool[runs(splits.start, splits.length)]
    named = values[starts[splits.column[owner]] + (members >> 1)]
    np.add.at(hashes, tree.first[owner] + (members & 1), named)
    return _mix(hashes) + (splits.missing[parent] == side)


def _names(texts: Iterable[str]) -> Array:
    digests = (
        blake2s(text.encode(errors="surrogatepass"), digest_size=8).digest() for text in texts
    )
    return np.frombuffer(b"".join(digests), dtype="<u8").astype(np.uint64)


def _digits(numbers: Floats) -> Array:
    """About seven digits, so that the order of a sum does not show. A mean of 1e-17 is one of 0."""
    with np.errstate(over="ignore"):
        single = np.where(np.abs(numbers) < 1e-12 * np.abs(numbers).max(), 0, numbers).astype(
            np.float32
        )
    return single.view(np.uint32).astype(np.uint64)


def _mix(words: Array) -> Array:
    """SplitMix64's finaliser."""
    words = words + np.uint64(0x9E3779B97F4A7C15)
    words = (words ^ words >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ words >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return words ^ words >> np.uint64(31)
