"""Read a drawing back, as a viewer would."""

from xml.etree import ElementTree

from dtviz.figures.batch import draw_all

SVG = "{http://www.w3.org/2000/svg}"
_UPRIGHT = str.maketrans("𝐻𝐸𝑛𝜎𝛼", "HEnσα")


def texts(element):
    if isinstance(element, str | bytes):
        element = ElementTree.fromstring(element)
    return [(text.text or "").translate(_UPRIGHT) for text in element.iter(f"{SVG}text")]


def groups(drawing):
    """Each node's element, by id."""
    found = ElementTree.fromstring(drawing.svg).iterfind(f"{SVG}g[@data-node]")
    return {int(group.get("data-node")): group for group in found}


def drawn(figure):
    return groups(*draw_all([figure]))


def said(figure):
    """Each node's lines: headline, facts, id, and last the label of its edge."""
    return {node: texts(group) for node, group in drawn(figure).items()}


def box(group):
    """The attributes of a node's own rectangle, the widest."""
    return max(group.iter(f"{SVG}rect"), key=lambda rect: float(rect.get("width"))).attrib
