"""`dtviz gains`."""

from typing import Any

import click

from dtviz.cli.data import open_data
from dtviz.cli.parameters import FITTING, data_argument, options_of, output_option, own
from dtviz.wording.options import Style


@click.command("gains")
@data_argument
@click.option("--node", default=0, metavar="N", help="The node's number; the root is 0.")
@output_option("A .svg, .png or .pdf file.", required=True)
@options_of(Style, *FITTING)
def command(data: str, node: int, output: tuple[str, ...], **options: Any) -> None:
    """Chart the scores of one node's candidates."""
    from dtviz.drawing import gains

    gains(open_data(data, options), *output, node=node, **own(options, Style))
