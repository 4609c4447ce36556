"""`dtviz new`."""

from pathlib import Path
from typing import Any

import click

from dtviz.cli.parameters import FITTING, data_argument, options_of, own
from dtviz.errors import DtvizError
from dtviz.progress import notify
from dtviz.wording.options import Style


@click.command("new")
@data_argument
@click.option("-o", "--output", metavar="FILE", help="A .toml file. By default named after DATA.")
@options_of(Style, *FITTING)
def command(data: str, output: str | None, **options: Any) -> None:
    """Start an exercise file for a table, or copy a bundled one."""
    from dtviz.exam.starter import write_starter

    if options["validation"]:
        raise DtvizError('Name the validation table in the new file, under the key "validation".')
    path = output or f"{Path(data).stem}.toml"
    write_starter(data, path, **own(options, Style, *FITTING))
    notify(f'Wrote "{path}". Edit it, then run: dtviz report "{path}" -o solution.pdf')
