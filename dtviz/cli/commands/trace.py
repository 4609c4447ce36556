"""`dtviz trace`."""

from typing import Any

import click

from dtviz.cli.console import write_out
from dtviz.cli.data import open_data
from dtviz.cli.parameters import FITTING, data_argument, options_of, output_option
from dtviz.wording.options import Style


@click.command("trace")
@data_argument
@output_option("A .json file. Without one, standard output.")
@click.option(
    "--with-rows/--without-rows",
    default=None,
    help="Include the table. By default only one of up to 100 rows is included.",
)
@options_of(Style, *FITTING)
def command(data: str, output: tuple[str, ...], with_rows: bool | None, **options: Any) -> None:
    """Write the record of every node and candidate as JSON."""
    from dtviz.output import format_of
    from dtviz.trace.saving import to_json

    for path in output:
        format_of(path, ["json"])
    fitted = open_data(data, options)
    for path in output:
        fitted.save(path, with_rows=with_rows)
    if not output:
        write_out([to_json(fitted, with_rows)])
