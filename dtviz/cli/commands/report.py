"""`dtviz report`."""

from typing import Any

import click

from dtviz.cli.data import open_data
from dtviz.cli.parameters import FITTING, data_argument, options_of, output_option, own
from dtviz.explain.options import SheetOptions
from dtviz.render.options import RenderOptions
from dtviz.wording.options import Style


@click.command("report")
@data_argument
@output_option("A .pdf or .html file.", required=True)
@options_of(SheetOptions, RenderOptions, Style, *FITTING)
def command(data: str, output: tuple[str, ...], **options: Any) -> None:
    """Write the worked solution sheet."""
    from dtviz.figures.batch import Batch
    from dtviz.reporting import write_report

    with Batch(charts=True) as batch:  # matplotlib loads during the fit
        write_report(
            batch,
            open_data(data, options),
            *output,
            **own(options, SheetOptions, RenderOptions, Style),
        )
