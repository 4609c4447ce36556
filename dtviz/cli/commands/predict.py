"""`dtviz predict`."""

from typing import Any

import click

from dtviz.cli.console import write_out
from dtviz.cli.data import open_data
from dtviz.cli.parameters import FITTING, data_argument, options_of, own
from dtviz.table.options import ReadOptions
from dtviz.wording.options import Style


@click.command("predict")
@data_argument
@click.argument("new_rows")
@options_of(Style, *FITTING)
def command(data: str, new_rows: str, **options: Any) -> None:
    """Print NEW_ROWS as CSV, with the prediction and class probabilities."""
    from dtviz.predicting import predictions_csv

    fitted = open_data(data, options, rows_follow=True)
    write_out(predictions_csv(fitted, new_rows, **own(options, ReadOptions)))
