"""`dtviz tree`."""

from typing import Any

import click

from dtviz.cli.console import write_out
from dtviz.cli.data import open_data
from dtviz.cli.parameters import FITTING, data_argument, options_of, output_option, own
from dtviz.errors import DtvizError
from dtviz.figures.options import TreeOptions
from dtviz.wording.options import Style


@click.command("tree")
@data_argument
@output_option("A .svg, .png, .pdf, .dot or .txt file. Without one, text on the terminal.")
@options_of(TreeOptions, Style, *FITTING)
def command(data: str, output: tuple[str, ...], **options: Any) -> None:
    """Draw the tree."""
    from dtviz import drawing

    if options["style"] == "distributions" and not output:
        raise DtvizError("--style distributions is a picture: name a .svg, .png or .pdf with -o.")
    trace, style = open_data(data, options), own(options, TreeOptions, Style)
    if output:
        drawing.tree(trace, *output, **style)
    else:
        write_out([drawing.tree_text(trace, **style)])
