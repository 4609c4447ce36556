"""Read a drawing back, as a viewer would, and draw in a fresh process."""

import subprocess
import sys
from xml.etree import ElementTree

from dtviz.figures.batch import draw_all

SVG = "{http://www.w3.org/2000/svg}"
_UPRIGHT = str.maketrans("𝐻𝐸𝑛𝜎𝛼", "HEnσα")


def run(program, folder):
    """What a program prints. Apart from dtviz's own notices, standard error must stay silent."""
    program = f"import logging; logging.getLogger('dtviz').disabled = True\n{program}"
    command = [sys.executable, "-X", "utf8", "-c", program]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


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
