"""The `dtviz` command. Each subcommand is a thin call of the Python API.

Imports stand inside the commands, so that `--help` and small jobs load only what they use.
"""

import sys
from typing import Any

import click

from dtviz.cli.console import console, write_out
from dtviz.cli.parameters import FITTING, data_argument, options_of, output_option, own
from dtviz.explain.options import RuleOptions, SheetOptions
from dtviz.table.options import ReadOptions
from dtviz.wording.options import Style


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="dtviz-reports", prog_name="dtviz")
def dtviz() -> None:
    """Decision trees that show their work.

    DATA is a table (CSV, TSV, xlsx, xls, ods, ARFF, Parquet, Markdown; "-" for standard input),
    a saved trace, or a bundled example: tennis.csv, abbigliamento.csv, pazienti.csv.
    """


def _trace(data: str, options: dict[str, Any], rows_follow: bool = False) -> Any:
    from dtviz.cli.data import open_data

    return open_data(data, options, rows_follow=rows_follow)


@dtviz.command()
@data_argument
@output_option("A .pdf or .html file.", required=True)
@options_of(SheetOptions, Style, *FITTING)
def report(data: str, output: tuple[str, ...], **options: Any) -> None:
    """Write the worked solution sheet."""
    from dtviz.figures.batch import Batch
    from dtviz.reporting import write_report

    with Batch(charts=True) as batch:  # matplotlib loads during the fit
        write_report(batch, _trace(data, options), *output, **own(options, SheetOptions, Style))


@dtviz.command()
@data_argument
@output_option("A .svg, .png, .pdf, .dot or .txt file. Without one, text on the terminal.")
@options_of(Style, *FITTING)
def tree(data: str, output: tuple[str, ...], **options: Any) -> None:
    """Draw the tree."""
    from dtviz import drawing

    trace, style = _trace(data, options), own(options, Style)
    if output:
        drawing.tree(trace, *output, **style)
    else:
        write_out([drawing.tree_text(trace, **style)])


@dtviz.command()
@data_argument
@click.option("--node", default=0, metavar="N", help="The node's number; the root is 0.")
@output_option("A .svg, .png or .pdf file.", required=True)
@options_of(Style, *FITTING)
def gains(data: str, node: int, output: tuple[str, ...], **options: Any) -> None:
    """Chart the scores of one node's candidates."""
    from dtviz.drawing import gains

    gains(_trace(data, options), *output, node=node, **own(options, Style))


@dtviz.command()
@data_argument
@click.option("--format", type=click.Choice(["text"]), default="text", help="The rules' form.")
@options_of(RuleOptions, Style, *FITTING)
def rules(data: str, format: str, **options: Any) -> None:
    """Print the tree as IF-THEN rules."""
    from dtviz.reporting import rules

    write_out([rules(_trace(data, options), **own(options, RuleOptions, Style))])


@dtviz.command()
@data_argument
@output_option("A .json file. Without one, standard output.")
@click.option(
    "--with-rows/--without-rows",
    default=None,
    help="Include the table. By default only one of up to 100 rows is included.",
)
@options_of(Style, *FITTING)
def trace(data: str, output: tuple[str, ...], with_rows: bool | None, **options: Any) -> None:
    """Write the record of every node and candidate as JSON."""
    from dtviz.output import format_of
    from dtviz.trace.saving import to_json

    for path in output:
        format_of(path, ["json"])
    fitted = _trace(data, options)
    for path in output:
        fitted.save(path, with_rows=with_rows)
    if not output:
        write_out([to_json(fitted, with_rows)])


@dtviz.command()
@data_argument
@click.argument("new_rows")
@options_of(Style, *FITTING)
def predict(data: str, new_rows: str, **options: Any) -> None:
    """Print NEW_ROWS as CSV, with the prediction and class probabilities."""
    from dtviz.predicting import predictions_csv

    fitted = _trace(data, options, rows_follow=True)
    write_out(predictions_csv(fitted, new_rows, **own(options, ReadOptions)))


@dtviz.command()
@click.argument("file")
@options_of(ReadOptions)
def inspect(file: str, **options: Any) -> None:
    """Show how a table is read: its columns, their types, and each assumption."""
    from dtviz.table.inspect import describe

    write_out([describe(file, ReadOptions(**options))])


def main(arguments: list[str] | None = None) -> None:
    with console():
        sys.exit(dtviz.main(arguments, prog_name="dtviz", standalone_mode=False))
