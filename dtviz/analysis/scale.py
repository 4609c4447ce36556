"""How many decimals a figure deserves, given the size of its kind."""

import math

from dtviz.trace.tree import Tree

_MOST_DECIMALS = 12


def decimals_for(value: float, digits: int) -> int:
    """As many as show that many digits of the value."""
    return max(digits - 1 - math.floor(math.log10(abs(value))), 0) if value else 0


def target_decimals(tree: Tree, decimals: int) -> int:
    """For amounts in the target's unit: `decimals` where its deviation is from 1 to 10."""
    deviation = float(tree.totals[:1].deviation(tree.settings)[0])
    return min(decimals_for(deviation, decimals + 1), _MOST_DECIMALS)
