"""One colour per class, and the few inks of everything else."""

from collections.abc import Sequence

INK = "#1a1a1a"
GREY = "#5f5f5f"
LIGHT = "#c4c9cf"
PAPER = "#ffffff"
ACCENT = "#123f6d"
"""Marks a choice: the current node, a path, a winner. No class has it."""
CUT = "#a3261b"

# Okabe and Ito's colours, then Paul Tol's. Dark and light alternate, for black-and-white print.
_COLOURS = (
    *("#0072b2", "#f0b030", "#009e73", "#f0e442", "#882255", "#88ccee"),
    *("#d55e00", "#bbbbbb", "#332288", "#cc79a7", "#555500", "#aaddbb"),
)


def class_colours(classes: Sequence[str]) -> dict[str, str]:
    """By the rank of the name, so the order of the rows plays no part. Beyond 12 they repeat."""
    return {name: _COLOURS[rank % len(_COLOURS)] for rank, name in enumerate(sorted(classes))}


def tint(colour: str, strength: float = 0.2) -> str:
    """The colour thinned with white, as a background for black text."""
    channels = bytes.fromhex(colour.removeprefix("#"))
    return "#" + bytes(round(255 - strength * (255 - value)) for value in channels).hex()
