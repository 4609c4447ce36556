"""Write figures as SVG that browsers and WeasyPrint show alike."""

import re
from html import unescape

from dtviz.figures.figure import Drawing
from dtviz.figures.fonts import FAMILY, SMALL, STACK, font_file, woff
from dtviz.figures.palette import INK, PAPER
from dtviz.figures.quoting import xml
from dtviz.figures.scene import DASHES, Box, Group, Line, Pen, Scene, Shape, Text

FONT_FAMILY = ", ".join(f"'{name}'" if " " in name else name for name in STACK)


def drawing(body: str, width: float, height: float, alt: str) -> Drawing:
    """One user unit is one pt. A browser must not kern, since the text was measured without."""
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{_n(width)}pt" height="{_n(height)}pt" viewBox="0 0 {_n(width)} {_n(height)}" '
        f'role="img" aria-label="{xml(alt)}" font-family="{FONT_FAMILY}" font-size="{_n(SMALL)}" '
        f'fill="{INK}" stroke-linejoin="round" text-rendering="geometricPrecision" '
        f'style="font-kerning: none">\n{body}\n</svg>'
    )
    return Drawing(svg, width, height)


def scene_body(scene: Scene) -> str:
    return "\n".join(_group(group) for group in scene.groups if group.shapes)


def svg_file(body: str, width: float, height: float, alt: str) -> bytes:
    """On white paper, and with the letters that it uses, for computers that lack the font."""
    texts = re.findall(r"<text([^>]*)>([^<]*)", body)
    plain = "".join(text for _, text in texts)
    bold = "".join(text for style, text in texts if "font-weight" in style)
    faces = _face(unescape(plain), bold=False) + _face(unescape(bold), bold=True)
    paper = _box(Box(0, 0, width, height, PAPER))
    svg = drawing(f"<style>{faces}</style>\n{paper}\n{body}", width, height, alt).svg
    return f'<?xml version="1.0" encoding="utf-8"?>\n{svg}\n'.encode()


def _face(characters: str, bold: bool) -> str:
    return (
        f"@font-face {{ font-family: {FAMILY}; font-weight: {700 if bold else 400}; "
        f"src: url(data:font/woff;base64,{woff(font_file(bold=bold), characters)}) }}"
    )


def _group(group: Group) -> str:
    node = "" if group.node is None else f' data-node="{group.node}"'
    place = f'transform="translate({_n(group.x)} {_n(group.y)})"'
    return f'<g{node} {place} text-anchor="middle">{"".join(map(_shape, group.shapes))}</g>'


def _shape(shape: Shape) -> str:
    if isinstance(shape, Line):
        points = " ".join(f"{_n(x)},{_n(y)}" for x, y in shape.points)
        return f'<polyline points="{points}" fill="none"{_stroke(shape.pen)}/>'
    return _box(shape) if isinstance(shape, Box) else _text(shape)


def _box(box: Box) -> str:
    corners = f' rx="{_n(box.radius)}" ry="{_n(box.radius)}"' if box.radius else ""
    return (
        f'<rect x="{_n(box.x)}" y="{_n(box.y)}" width="{_n(box.width)}" height="{_n(box.height)}"'
        f'{corners} fill="{box.fill}"{_stroke(box.pen) if box.pen else ""}/>'
    )


def _text(text: Text) -> str:
    style = f' font-size="{_n(text.size)}"' * (text.size != SMALL)
    style += ' font-weight="700"' * text.bold + f' fill="{text.colour}"' * (text.colour != INK)
    return f'<text x="{_n(text.x)}" y="{_n(text.y)}"{style}>{xml(text.text)}</text>'


def _stroke(pen: Pen) -> str:
    dashes = f' stroke-dasharray="{DASHES[0]} {DASHES[1]}"' * pen.dashed
    return f' stroke="{pen.colour}" stroke-width="{_n(pen.width)}"{dashes}'


def _n(length: float) -> str:
    return f"{length:.2f}".rstrip("0").rstrip(".")
