"""`dtviz rules`."""

from typing import Any

import click

from dtviz.cli.console import write_out
from dtviz.cli.data import open_data
from dtviz.cli.parameters import FITTING, data_argument, options_of, own
from dtviz.explain.options import RuleOptions
from dtviz.wording.options import Style


@click.command("rules")
@data_argument
@click.option(
    "--format",
    type=click.Choice(["text", "sql", "python"]),
    default="text",
    help="Rules in words, a SQL expression or a Python function.",
)
@options_of(RuleOptions, Style, *FITTING)
def command(data: str, format: str, **options: Any) -> None:
    """Print the tree as IF-THEN rules, or as a program."""
    from dtviz.exporting import rules

    write_out([rules(open_data(data, options), format, **own(options, RuleOptions, Style))])
