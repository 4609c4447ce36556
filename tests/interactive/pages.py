"""Interactive pages, and the data that they hold."""

import json
import re

import numpy as np
import pandas as pd

from dtviz.explain.blocks import Document
from dtviz.explain.context import Context
from dtviz.explain.options import SheetOptions
from dtviz.explain.sheet import solution_sheet
from dtviz.interactive.attach import explorable, interactive
from dtviz.wording.language import Language
from dtviz.wording.options import Style


def sheet(trace, lang="it", **options):
    context = Context(Style(lang=lang), trace, SheetOptions(**options))
    return interactive(solution_sheet(context.draft()), context)


def data_of(document):
    return json.loads(document.extras["data"])


def data_in(html):
    return json.loads(re.search(r'id="dtviz-data">(.*?)</script>', html, re.DOTALL)[1])


def bare(trace, lang="en", **style):
    """The explorer and the instance form, on a page without figures."""
    document = Document(Language(lang), "Tree", "", "", ())
    return explorable(document, trace, Style(lang=lang, **style))


def noise(rows, seed=0):
    """A table whose tree has about two nodes for every three rows."""
    draw = np.random.default_rng(seed)
    frame = pd.DataFrame(draw.integers(0, 900, (rows, 3)) / 10, columns=["a", "b", "c"])
    return frame.assign(y=draw.choice(["yes", "no"], rows))
