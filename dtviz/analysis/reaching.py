"""Which rows of another table pass through each node."""

from collections import defaultdict

import numpy as np

from dtviz.table.model import Table
from dtviz.trace.tree import Tree


def rows_reaching(tree: Tree, table: Table) -> dict[int, list[int]]:
    """By node id, the rows that reach it, whole or in part."""
    reaching = defaultdict(list)
    for flow, _ in tree.descend(table.x, np.arange(len(table))):
        for node, row in sorted(
            zip(tree.ids[flow.nodes].tolist(), flow.rows.tolist(), strict=True)
        ):
            reaching[node].append(row)
    return reaching
