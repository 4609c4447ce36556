"""How much of a node is worked."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Detail:
    attributes: int
    """Worked with formulas, best first. The others stand only in the comparison."""
    listed: int
    """An attribute with more candidates than this lists only its best few."""
    formulas: int
    """New impurities worked for one test."""
    compared: int
    """Rows of the comparison."""
    figures: bool


FULL = Detail(attributes=1000, listed=127, formulas=12, compared=1000, figures=True)
ABRIDGED = Detail(attributes=3, listed=8, formulas=4, compared=8, figures=True)
BRIEF = Detail(attributes=1, listed=0, formulas=3, compared=6, figures=False)
DETAILS = {"full": FULL, "abridged": ABRIDGED, "brief": BRIEF}
