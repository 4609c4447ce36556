"""Give a document what its page needs in a browser. Other formats ignore it."""

from dtviz.explain.blocks import Document
from dtviz.explain.context import Context
from dtviz.trace.trace import Trace
from dtviz.wording.options import Style


def interactive(document: Document, context: Context) -> Document:
    """A solution sheet that can be stepped through, explored and practised on."""
    return document


def explorable(document: Document, trace: Trace, style: Style) -> Document:
    """A document with the explorer and the instance form, which hold no training row."""
    return document
