"""Why a node is a leaf, and how a candidate fared."""

from enum import auto

from dtviz.arrays import Code


class Stop(Code):
    NONE = 0
    """Not a leaf."""
    EMPTY = auto()
    PURE = auto()
    MAX_DEPTH = auto()
    MIN_SPLIT = auto()
    MIN_VARIATION = auto()
    EXHAUSTED = auto()
    """Every attribute was tested on the way here."""
    IDENTICAL = auto()
    """The rows agree on every attribute that they have, but not on the target."""
    TOO_SMALL = auto()
    """Every candidate leaves too few rows in a branch."""
    NO_CUT = auto()
    """The rows differ, but the conventions offer no candidate between them."""
    MANY_VALUED = auto()
    """J48: only attributes with too many values to enter the average gain are left."""
    ZERO_GAIN = auto()
    MIN_GAIN = auto()
    CHI_SQUARE = auto()
    MAX_LEAVES = auto()
    PRUNED = auto()
    RAISED = auto()
    """A leaf of a raised subtree. It has gained rows since it was grown."""
    GIVEN = auto()
    """A leaf of a tree that an exercise gives, and that no one grew."""
    MODEL = auto()
    """An imported model has a leaf here, by its pruning or by a limit of its own."""


class Verdict(Code):
    BEST = auto()
    """The greedy choice. It is not made if the node stops, or if another split is forced."""
    TIED = auto()
    """As good as the best, but later in the order of ties."""
    LOWER = auto()
    BELOW_AVERAGE = auto()
    """Its gain is below the average, so its gain ratio does not count."""
    NO_GAIN = auto()
    """J48: the penalty for trying many thresholds takes all of its gain."""
    TOO_SMALL = auto()
    """Not admissible: a branch would have too few rows."""
