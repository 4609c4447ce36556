"""A chart with every position and every word decided, as plain values that matplotlib paints."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from dtviz.figures.palette import INK

Ticks: TypeAlias = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: Ticks = ()
    ruled: bool = True
    """Whether its line and tick marks are drawn."""


@dataclass(frozen=True)
class Bar:
    """Horizontal, from zero."""

    y: float
    length: float
    thickness: float
    fill: str
    outline: str
    dashed: bool = False


@dataclass(frozen=True)
class Series:
    """Points, joined if `width` is not zero. A NaN breaks the line."""

    x: Sequence[float]
    y: Sequence[float]
    colour: str = INK
    width: float = 1.0
    dashed: bool = False
    dot: float = 0.0
    """The diameter in pt of the mark on each point."""
    hollow: bool = False
    legend: str = ""


@dataclass(frozen=True)
class Note:
    """Text whose first baseline is `right` and `up` pt from a point of the data."""

    text: str
    x: float
    y: float
    right: float = 0.0
    up: float = 0.0
    align: Literal["left", "center", "right"] = "left"
    bold: bool = False
    colour: str = INK


@dataclass(frozen=True)
class Panel:
    frame: Sequence[float]
    """Left, bottom, width and height of the axes, in pt."""
    x: Axis
    y: Axis
    bars: Sequence[Bar] = ()
    series: Sequence[Series] = ()
    notes: Sequence[Note] = ()

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Panel":
        """The inverse of `dataclasses.asdict`."""
        return cls(
            saved["frame"],
            Axis(**saved["x"]),
            Axis(**saved["y"]),
            [Bar(**bar) for bar in saved["bars"]],
            [Series(**series) for series in saved["series"]],
            [Note(**note) for note in saved["notes"]],
        )


@dataclass(frozen=True)
class Plot:
    width: float
    height: float
    panels: Sequence[Panel]

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Plot":
        return cls(saved["width"], saved["height"], list(map(Panel.from_json, saved["panels"])))
