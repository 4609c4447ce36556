"""The page as WeasyPrint should get it. Its time goes with the number of elements."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment

_FOR_BROWSERS = re.compile(r'<(style(?= id="browser")|script|template)\b.*?</\1>', re.DOTALL)
_LAST_WORD = re.compile(r"(?<=[^>\s]) [^\s<>]+ (?=<(?:strong|span|math|a)\b)")
"""Where a text fills its line but for a closing space, WeasyPrint 70 breaks after the first word.
So the last word gets a box of its own."""
_UNTOUCHED = re.compile(
    r"(<svg\b.*?</svg>|<math\b.*?</math>|<style\b.*?</style>|<[^>]*>)", re.DOTALL
)
_LONG_WORD = re.compile(r"(?:&#?\w+;|[^\s&-]){25,}")
"""In a table, only such a word may break. WeasyPrint would break any that just fills its cell."""
_TOKEN = re.compile(r"<(mn|mi|mo|mtext)\b([^>]*)>([^<]*)</\1>|<(/?)(\w+)[^>]*>")
_BY_POSITION = ("mfrac", "msub", "msup")
"""The stylesheet tells their two parts apart as elements."""


def print_source(html: str, templates: "Environment") -> str:
    """Without what only browsers understand, and with what only WeasyPrint needs."""
    head, opening, body = _FOR_BROWSERS.sub("", html).partition("<body")
    style = f"<style>{templates.get_template('pdf.css').render()}</style></head>"
    parts = _UNTOUCHED.split(_LAST_WORD.sub(r"<span>\g<0></span>", opening + body))
    return head.replace("</head>", style, 1) + "".join(map(_prepared, parts))


def _prepared(part: str) -> str:
    if part.startswith("<math"):
        return _flattened(part)
    if part.startswith("<"):
        return part
    return _LONG_WORD.sub(r'<span class="long-word">\g<0></span>', part)


def _flattened(math: str) -> str:
    """With bare text for each number, sign and name that needs no style of its own."""
    parents: list[str] = []

    def token(found: re.Match[str]) -> str:
        kind, attributes, text, closing, container = found.groups()
        if closing:
            parents.pop()
        elif container:
            parents.append(container)
        if not kind or "class" in attributes or parents[-1] in _BY_POSITION:
            return found[0]
        before = "infix" in attributes and "lspace" not in attributes
        after = "infix" in attributes or "separator" in attributes
        return " " * before + text + " " * after

    return _TOKEN.sub(token, math)
