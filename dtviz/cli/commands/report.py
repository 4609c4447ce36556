"""`dtviz report`."""

from typing import Any

import click

from dtviz.cli.data import open_data
from dtviz.cli.parameters import FITTING, data_argument, options_of, output_option, own
from dtviz.exam.options import PartOptions, is_exercise
from dtviz.explain.options import SheetOptions
from dtviz.render.options import RenderOptions
from dtviz.wording.options import Style


@click.command("report")
@data_argument
@output_option("A .pdf, .html, .tex or .md file.", required=True)
@options_of(PartOptions, SheetOptions, RenderOptions, Style, *FITTING)
def command(data: str, output: tuple[str, ...], **options: Any) -> None:
    """Write the worked solution of a table, or a document of an exercise file."""
    from dtviz.publishing import Workshop
    from dtviz.reporting import write_exercise, write_report

    with Workshop(output) as batch:
        if is_exercise(data):
            write_exercise(batch, data, *output, **options)
        else:
            sheet = own(options, PartOptions, SheetOptions, RenderOptions, Style)
            write_report(batch, open_data(data, options), *output, **sheet)
