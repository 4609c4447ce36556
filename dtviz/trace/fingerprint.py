"""A short code that names a tree."""

from hashlib import blake2s
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dtviz.trace.node import Node


def fingerprint(root: "Node") -> str:
    """A hash of the tests, the rows and the answers. The order of branches plays no part."""
    digests: dict[int, str] = {}
    for node in reversed(list(root.walk())):
        if node.split is None:
            answer = node.prediction
            text = f"{answer if isinstance(answer, str) else f'{answer:.8g}'}|{node.weight:.8g}"
        else:
            name, cut = node.split.attribute.name, node.split.threshold
            branches = [
                (
                    sorted(c.values or ()),
                    c.low is None,
                    c.known,
                    c.missing,
                    digests.pop(child.index),
                )
                for c, child in zip(node.split.conditions, node.children, strict=True)
            ]
            text = ascii((name, cut, node.split.strict, sorted(branches)))
        digests[node.index] = blake2s(text.encode(), digest_size=16).hexdigest()
    return digests[root.index][:8]
