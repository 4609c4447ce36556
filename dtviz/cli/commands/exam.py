"""`dtviz exam`."""

from typing import Any

import click

from dtviz.cli.parameters import options_of
from dtviz.exam.variants.options import ExamOptions
from dtviz.render.options import RenderOptions
from dtviz.wording.options import Style


@click.command("exam")
@click.argument("exercise")
@click.option("-o", "--output", required=True, metavar="DIR", help="The folder to write to.")
@options_of(ExamOptions, RenderOptions, Style)
def command(exercise: str, output: str, **options: Any) -> None:
    """Write equally hard variants of an exercise file, with their solutions and key."""
    from dtviz.examining import exam

    exam(exercise, output, **options)
