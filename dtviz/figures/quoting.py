"""Users' text stays text: every label passes through here on its way into a figure."""

import re
from html import escape

_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f"  # controls, which XML forbids and terminals obey
    r"\u202a-\u202e\u2066-\u2069"  # changes of direction, which would reorder our own words
    r"\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    r"""On one line, with whatever cannot be shown spelled out: \x07."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", text))


def xml(text: str) -> str:
    """For an element's content or a quoted attribute."""
    return escape(printable(text))


def dot_label(*lines: str) -> str:
    """Even in a plain label, Graphviz would read backslashes, entities and outer angle brackets."""
    from graphviz import nohtml

    quoted = (printable(line).replace("\\", "\\\\").replace("&", "&amp;") for line in lines)
    return nohtml("\\n".join(quoted))
