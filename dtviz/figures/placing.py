"""Run Graphviz. Only a `Worker` may import this module."""

from pygraphviz import AGraph

_INCH = 72


def centres(dot: str) -> list[float]:
    """How far across each node lies, in pt, for nodes named 0, 1, 2..."""
    plain = AGraph(string=dot).draw(format="plain", prog="dot").decode()
    rows = (line.split() for line in plain.splitlines() if line.startswith("node "))
    across = {int(name): float(x) * _INCH for _, name, x, *_ in rows}
    return [across[name] for name in range(len(across))]
