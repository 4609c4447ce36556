"""Command-line parameters, made from the option classes that the Python API uses."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from dtviz.options import Options, Spec
from dtviz.settings import Settings
from dtviz.table.options import ReadOptions

F = TypeVar("F", bound=Callable[..., Any])

FITTING = (ReadOptions, Settings)

data_argument = click.argument("data")


def output_option(help: str, *, required: bool = False) -> Callable[[F], F]:
    return click.option(
        "-o",
        "--output",
        multiple=True,
        required=required,
        metavar="FILE",
        help=f"{help} May repeat.",
    )


def options_of(*groups: type[Options]) -> Callable[[F], F]:
    """Every option of these groups. One that is not given arrives as None."""

    def decorate(command: F) -> F:
        if Settings in groups:
            help = "A second table, on which to prune."
            command = click.option("--validation", metavar="FILE", help=help)(command)
        for spec in reversed([spec for group in groups for spec in group.specs()]):
            command = _option(spec)(command)
        return command

    return decorate


def _option(spec: Spec) -> Callable[[F], F]:
    if spec.kind is bool:
        return click.option(f"{spec.flag}/--no-{spec.flag[2:]}", default=None, help=spec.help)
    return click.option(
        spec.flag,
        type=click.Choice(spec.choices) if spec.choices else _KINDS.get(spec.kind, str),
        multiple=spec.repeats,
        metavar=spec.metavar,
        help=spec.help + " May repeat." * spec.repeats,
        callback=lambda _context, _parameter, value: None if value == () else value,
    )


def number(text: str) -> float:
    """Italian users type a decimal comma."""
    return float(text.replace(",", "."))


_KINDS: dict[type, Callable[[str], Any]] = {int: int, float: number}


def own(options: dict[str, Any], *groups: type[Options]) -> dict[str, Any]:
    """The given options that belong to these groups."""
    names = {spec.name for group in groups for spec in group.specs()}
    return {name: value for name, value in options.items() if name in names and value is not None}
