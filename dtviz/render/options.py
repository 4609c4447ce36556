"""The options of every command that writes a document."""

from dataclasses import dataclass

from dtviz.options import Options, option


@dataclass(frozen=True)
class RenderOptions(Options):
    templates: str | None = option(
        None, "A folder of templates or stylesheets to use in place of dtviz's.", metavar="DIR"
    )
    fragment: bool = option(False, "Write a .tex file without a preamble, for \\input.")
