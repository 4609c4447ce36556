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
@click.option("--format", type=click.Choice(["text"]), default="text", help="The rules' form.")
@options_of(RuleOptions, Style, *FITTING)
def command(data: str, format: str, **options: Any) -> None:
    """Print the tree as IF-THEN rules."""
    from dtviz.reporting import rules

    write_out([rules(open_data(data, options), **own(options, RuleOptions, Style))])
