"""Paint panels and scenes on matplotlib axes. No text is ever read as mathematics."""

from functools import cache
from typing import Any

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Rectangle
from matplotlib.transforms import Affine2D, Transform, offset_copy

from dtviz.figures.fonts import FAMILY, SMALL
from dtviz.figures.palette import GREY, INK
from dtviz.figures.plot import Note, Panel, Series
from dtviz.figures.scene import DASHES, Box, Line, Pen, Scene, Shape

OTHER_SCRIPTS = (
    *("DejaVu Serif", "DejaVu Sans", "Noto Serif CJK JP", "Noto Sans CJK JP", "Yu Gothic"),
    *("Microsoft YaHei", "Malgun Gothic", "Hiragino Sans", "Arial Unicode MS"),
)
"""Where to look for the letters that STIX lacks."""


def paint_panel(ax: Axes, panel: Panel) -> None:
    ax.set(xlim=(panel.x.low, panel.x.high), ylim=(panel.y.low, panel.y.high))
    ax.patch.set_visible(False)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set(color=GREY, linewidth=0.6)
    ax.spines["bottom"].set_visible(panel.x.ruled)
    for axis, scale in ((ax.xaxis, panel.x), (ax.yaxis, panel.y)):
        axis.set_tick_params(length=2.5 * scale.ruled, width=0.6, pad=2, color=GREY)
        axis.set_ticks([at for at, _ in scale.ticks], [text for _, text in scale.ticks], **_type())
    for bar in panel.bars:
        corner, pen = (0, bar.y - bar.thickness / 2), Pen(bar.outline, dashed=bar.dashed)
        ax.add_artist(Rectangle(corner, bar.length, bar.thickness, fc=bar.fill, **_edge(pen)))
    lines = [ax.add_line(_series(series)) for series in panel.series]
    for note in panel.notes:
        _note(ax, note)
    if named := [line for line in lines if not str(line.get_label()).startswith("_")]:
        _legend(ax, named)
    for artist in ax.get_children():
        artist.set_clip_on(False)


def paint_scene(ax: Axes, scene: Scene) -> None:
    ax.set(xlim=(0, scene.width), ylim=(scene.height, 0))
    ax.set_axis_off()
    for group in scene.groups:
        place = Affine2D().translate(group.x, group.y) + ax.transData
        for shape in group.shapes:
            _shape(ax, shape, place)


def _shape(ax: Axes, shape: Shape, place: Transform) -> None:
    common: dict[str, Any] = {"transform": place, "zorder": 1, "clip_on": False}
    if isinstance(shape, Line):
        x, y = zip(*shape.points, strict=True)
        ax.add_artist(Line2D(x, y, color=shape.pen.colour, **_stroke(shape.pen), **common))
    elif isinstance(shape, Box):
        corners = f"round,pad=0,rounding_size={shape.radius}"
        look: dict[str, Any] = {"fc": shape.fill} | _edge(shape.pen or Pen("none")) | common
        ax.add_artist(
            FancyBboxPatch((shape.x, shape.y), shape.width, shape.height, corners, **look)
        )
    else:
        look = _type(shape.size, shape.bold, shape.colour) | common
        ax.text(shape.x, shape.y, shape.text, ha="center", **look)


def _series(series: Series) -> Line2D:
    return Line2D(
        series.x,
        series.y,
        color=series.colour,
        marker="o" if series.dot else "none",
        markersize=series.dot,
        markerfacecolor="none" if series.hollow else series.colour,
        markeredgewidth=0.8,
        label=series.legend or "_",
        **_stroke(Pen(series.colour, series.width, series.dashed)),
    )


def _note(ax: Axes, note: Note) -> None:
    place = offset_copy(ax.transData, ax.get_figure(root=True), note.right, note.up, "points")
    look = _type(SMALL, note.bold, note.colour)
    ax.text(note.x, note.y, note.text, transform=place, ha=note.align, **look)


def _legend(ax: Axes, lines: list[Line2D]) -> None:
    """To the right of the axes, where it can hide nothing."""
    ax.legend(
        handles=lines,
        loc="center left",
        bbox_to_anchor=(1, 0.5),
        borderaxespad=2,
        labelspacing=0.9,
        frameon=False,
        labelcolor=INK,
        prop=_type()["fontproperties"],
    )


def _stroke(pen: Pen) -> dict[str, Any]:
    """matplotlib measures dashes in line widths."""
    dashes = (0, [length / pen.width for length in DASHES]) if pen.dashed else "solid"
    return {"linewidth": pen.width, "linestyle": dashes if pen.width else "none"}


def _edge(pen: Pen) -> dict[str, Any]:
    return {"ec": pen.colour} | _stroke(pen)


def _type(size: float = SMALL, bold: bool = False, colour: str = INK) -> dict[str, Any]:
    font = FontProperties(family=_families(), weight="bold" if bold else "normal", size=size)
    return {"fontproperties": font, "color": colour, "parse_math": False, "usetex": False}


@cache
def _families() -> list[str]:
    installed = set(fontManager.get_font_names())
    return [FAMILY, *(family for family in OTHER_SCRIPTS if family in installed)]
