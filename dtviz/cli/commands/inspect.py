"""`dtviz inspect`."""

from typing import Any

import click

from dtviz.cli.console import write_out
from dtviz.cli.parameters import options_of
from dtviz.table.options import ReadOptions


@click.command("inspect")
@click.argument("file")
@options_of(ReadOptions)
def command(file: str, **options: Any) -> None:
    """Show how a table is read: its columns, their types, and each assumption."""
    from dtviz.table.inspect import describe

    write_out([describe(file, ReadOptions(**options))])
