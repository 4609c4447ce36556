"""A commented exercise file that works as it is, for a teacher to edit."""

import json
import os
from pathlib import Path
from typing import Any

from dtviz.errors import DtvizError
from dtviz.exam.loading import FORMAT
from dtviz.exam.options import is_exercise
from dtviz.exam.questions import KINDS
from dtviz.examples import find_example
from dtviz.options import sort_keywords
from dtviz.output import PathLike, format_of, write_files
from dtviz.preparing import read_options, settings_for
from dtviz.settings import Settings
from dtviz.table.notes import announce
from dtviz.table.options import ReadOptions
from dtviz.table.read import read_table
from dtviz.wording.options import Style

_NAMED = 4
_STARTER = '''\
# An exercise for dtviz. Whatever follows a # is a comment: delete the # to use a line.
#
#   dtviz report THIS.toml -o solution.pdf
#   dtviz report THIS.toml --part text -o text.pdf
#   dtviz report THIS.toml --part key -o key.pdf

format = {format}
# title = "Your title"
# introduction = """
# Your own words, before the table. A blank line starts a new paragraph.
# """

# Paths start from the folder of this file.
data = {data}
# test = "test.csv"              # for a question of kind "evaluate"
# validation = "validation.csv"  # for "errors" and "prune"

[heading]
# university = "Your university"
# course = "Your course"
# date = "15 giugno 2027"
# logo = "logo.png"
student_lines = true  # for the name and the matricola

# Any option of `dtviz report` that shapes the table, the tree or its working, with _ for -.
[settings]
{settings}
answer_space = false  # leave room below each question
logarithms = true     # give the students the logarithms that they need
calculator = false    # go on from rounded figures, so that each line adds up as printed

# The kinds of question are:
#   {kinds}.
# Each may have its own wording (text = "…") and settings (max_depth = 2).

[[question]]
kind = "tree"
points = 6
# levels = 2

[[question]]
kind = "classify"
points = 2
draw = {draw}  # so many new rows, at random. Or delete this line, and list your own:
# instances = [{instance}]

[[question]]
kind = "rules"
points = 2

# For a different table for each student, run `dtviz exam THIS.toml --variants 30 -o exam`.
'''


def write_starter(data: str, path: PathLike, **options: Any) -> None:
    """`options` go into `[settings]`. A bundled exercise is copied. No file is ever replaced."""
    path = Path(path)
    format_of(path, ["toml"])
    if os.path.lexists(path):
        raise DtvizError(f'"{path}" exists already. Name another file with -o.')
    if is_exercise(data) and not os.path.exists(data) and not options:  # noqa: PTH110
        write_files({path: find_example(data).read_bytes()})
        return
    if data == "-" or Path(data).suffix.lower() in (".toml", ".json"):
        raise DtvizError(
            "An exercise starts from a table in a file, or from a bundled exercise as it is."
        )
    reading, chosen, style = sort_keywords(options, ReadOptions, Settings, Style)
    table = announce(read_table(data, read_options(reading, chosen)))
    settled = {
        "target": table.schema.target.name,
        "algorithm": settings_for(table, chosen).algorithm,
    }
    if not table.exam_sized:
        del settled["algorithm"]  # There `auto` is more than a preset's name.
    settings = {
        **reading,
        **chosen,
        **settled,
        "lang": Style().lang,
        "decimals": Style().decimals,
        **style,
    }
    names = [attribute.name for attribute in table.schema.attributes]
    kinds = list(KINDS)
    text = _STARTER.format(
        format=FORMAT,
        data=_toml(_seen_from(path, data)),
        settings="\n".join(f"{key} = {_toml(value)}" for key, value in settings.items()),
        kinds=", ".join(kinds[:8]) + ",\n#   " + ", ".join(kinds[8:]),
        draw=min(2, len(names)),
        instance=_toml(
            "; ".join(f"{name}=…" for name in names[:_NAMED]) + "; …" * (len(names) > _NAMED)
        ),
    )
    write_files({path: text.encode()})


def _seen_from(exercise: Path, data: str) -> str:
    """A bundled example keeps its bare name."""
    if not os.path.exists(data):  # noqa: PTH110
        return data
    table, folder = Path(data).resolve(), exercise.resolve().parent
    return (
        Path(os.path.relpath(table, folder)) if table.drive == folder.drive else table
    ).as_posix()


def _toml(value: object) -> str:
    """JSON's texts, numbers and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)
