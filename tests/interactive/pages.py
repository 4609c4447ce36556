"""Interactive pages, and the data that they hold."""

import json
import re

from dtviz.explain.context import Context
from dtviz.explain.options import SheetOptions
from dtviz.explain.sheet import solution_sheet
from dtviz.interactive.attach import interactive
from dtviz.wording.options import Style


def sheet(trace, lang="it", **options):
    context = Context(Style(lang=lang), trace, SheetOptions(**options))
    return interactive(solution_sheet(context.draft()), context)


def data_of(document):
    return json.loads(document.extras["data"])


def data_in(html):
    return json.loads(re.search(r'id="dtviz-data">(.*?)</script>', html, re.DOTALL)[1])
