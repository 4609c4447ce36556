"""The `dtviz` command."""

import gc
import os
import sys
from importlib import import_module
from pkgutil import iter_modules

import click

from dtviz.cli import commands
from dtviz.cli.console import console

_OBJECTS_BETWEEN_COLLECTIONS = 2_000_000


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="dtviz-reports", prog_name="dtviz")
def dtviz() -> None:
    """Decision trees that show their work.

    DATA is a table (CSV, TSV, xlsx, xls, ods, ARFF, Parquet, Markdown; "-" for standard input),
    an exercise file, a saved trace, or a bundled example such as tennis.csv or tennis.toml.
    """


for module in iter_modules(commands.__path__):
    dtviz.add_command(import_module(f"{commands.__name__}.{module.name}").command)


def main(arguments: list[str] | None = None) -> None:
    with console():
        sys.exit(dtviz.main(arguments, prog_name="dtviz", standalone_mode=False))


def run() -> None:
    """`main` as a whole process, which is short: tidying up would be a fifth of a small job."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # dtviz has threads of its own
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        main()
    finally:
        gc.freeze()
