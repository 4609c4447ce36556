"""`dtviz document`."""

import shlex
from pathlib import Path
from typing import Any

import click

from dtviz.cli.data import open_data
from dtviz.cli.parameters import FITTING, data_argument, options_of, output_option, own
from dtviz.explain.model.options import DocumentOptions
from dtviz.render.options import RenderOptions
from dtviz.table.options import ReadOptions
from dtviz.wording.options import Style

_FILES = ("about", "test", "validation", "templates", "explain")


@click.command("document")
@data_argument
@output_option("A .pdf, .html, .md or .tex file.", required=True)
@options_of(DocumentOptions, RenderOptions, Style, *FITTING)
def command(data: str, output: tuple[str, ...], **options: Any) -> None:
    """Write the model's documentation, for a reviewer."""
    from dtviz.publishing import Workshop, check_outputs

    check_outputs(output, [data])
    with Workshop(output) as batch:
        from dtviz.documenting import write_document

        trace = open_data(data, options, rows_follow=bool(options["test"]))
        chosen = own(options, DocumentOptions, RenderOptions, Style, ReadOptions)
        write_document(batch, trace, output, chosen, _typed(data, options))


def _typed(data: str, options: dict[str, Any]) -> str:
    """The command again, without the folders of this machine or the names of the outputs."""
    words = ["dtviz", "document", Path(data).name]
    for name, given in sorted(options.items()):
        flag = name.replace("_", "-")
        if isinstance(given, bool):
            words.append(f"--{flag}" if given else f"--no-{flag}")
        elif given is not None:
            for value in map(str, given if isinstance(given, tuple) else [given]):
                is_file = name in _FILES and "=" not in value
                words += [f"--{flag}", Path(value).name if is_file else value]
    return shlex.join([*words, "-o", "model.pdf"])
