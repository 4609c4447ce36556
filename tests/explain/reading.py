"""Read a rendered sheet back: its sections, its tables and its formulas, as a student sees them."""

import re
from decimal import Context
from fractions import Fraction
from functools import cache

import tinyhtml5

from dtviz.explain.context import Context as SheetContext
from dtviz.explain.options import SheetOptions
from dtviz.explain.sheet import solution_sheet
from dtviz.figures.figure import Drawing
from dtviz.render.html import render_html
from dtviz.render.templates import environment
from dtviz.table.read import read_instances
from dtviz.wording.options import Style

PRECISE = Context(prec=60)
SIGNS = ("=", "≈", "⇒", "<", "≤", ">", "≥")
TEMPLATES = environment()
_PYTHON = {"−": "-", "·": "*"}


def sheet_of(trace, lang="it", decimals=3, classify=(), **options):
    """The page as an element tree, with blank figures."""
    context = SheetContext(Style(lang, decimals), trace, SheetOptions(**options))
    document = solution_sheet(context, [read_instances([row], trace.schema) for row in classify])
    blanks = [Drawing("<svg></svg>", 10, 10) for _ in document.figures]
    return tinyhtml5.parse(render_html(document, blanks, TEMPLATES), namespace_html_elements=False)


def text(element):
    return " ".join("".join(element.itertext()).split())


def part(page, anchor):
    return page.find(f".//section[@id='{anchor}']")


def grids(element, kind):
    """Each table of that kind as its head and then its rows, of cell texts."""
    tables = element.findall(f".//table[@class='{kind}']")
    return [[[text(cell) for cell in row] for row in table.iter("tr")] for table in tables]


def tag(element):
    return element.tag.rpartition("}")[2]


def equations(element):
    """Each as a list of (sign, tokens); the first has no sign."""
    for span in element.findall(".//span[@class='equation']"):
        steps = [("", [])]
        for token in (token for math in span for token in math):
            if tag(token) == "mo" and token.text in SIGNS:
                steps.append((token.text, []))
            else:
                steps[-1][1].append(token)
        yield steps


def spelled(tokens):
    return "".join("".join(token.itertext()) for token in tokens)


def numbers(tokens):
    """The printed numbers, without the bases of logarithms and the exponents."""
    for token in tokens:
        if tag(token) == "mn":
            yield token.text
        elif tag(token) != "msub":
            yield from numbers(token[:1] if tag(token) == "msup" else token)


def parse(number):
    return Fraction(number.replace(",", ".").replace("−", "-"))


@cache
def log2(x):
    return Fraction(
        PRECISE.divide(PRECISE.ln(PRECISE.divide(*x.as_integer_ratio())), PRECISE.ln(2))
    )


def sqrt(x):
    return Fraction(PRECISE.sqrt(PRECISE.divide(*x.as_integer_ratio())))


def face_value(tokens):
    """What the printed step comes to; None if it holds a symbol."""
    source = _source(tokens)
    if "?" in source:
        return None
    return eval(source, {"F": Fraction, "log2": log2, "sqrt": sqrt, "max": lambda *xs: max(xs)})


def _source(tokens):
    out, logarithm = [], False
    for token in tokens:
        kind, inner = tag(token), [_source([child]) for child in token]
        if kind == "msub" and token[0].text == "log":
            logarithm = True
            continue
        source = {
            "mn": lambda t=token: f"F('{parse(t.text)}')",
            "mo": lambda t=token: _PYTHON.get(t.text, t.text).replace(";", ","),
            "mi": lambda t=token: "max" if t.text == "max" else "?",
            "mrow": lambda t=token: f"({_source(t)})",
            "mfrac": lambda i=inner: f"({i[0]}/{i[1]})",
            "msup": lambda i=inner: f"{i[0]}**{i[1]}",
            "msqrt": lambda i=inner: f"sqrt({i[0]})",
        }.get(kind, lambda: "?")()
        out.append(f"*log2({source})" if logarithm else source)
        logarithm = False
    return "".join(out)


def same(a, b):
    return abs(a - b) < Fraction(1, 10**45)


def prints(number, value, least=3):
    """Whether `number` is `value` exactly, or rounded half up to at least so many decimals."""
    decimals = len(re.split("[.,]", number + ".")[1])
    units = int(abs(value) * 10**decimals + Fraction(1, 2) + Fraction(1, 10**40))
    rounded = Fraction(units if value >= 0 else -units, 10**decimals)
    return same(parse(number), value) or (decimals >= least and parse(number) == rounded)
