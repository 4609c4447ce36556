"""The options of a model's documentation, and what only its owner can tell."""

from dataclasses import dataclass

from dtviz.options import Options, option


@dataclass(frozen=True)
class DocumentOptions(Options):
    about: str | None = option(
        None, "A TOML file with the model's purpose, owner, data and limits.", metavar="FILE"
    )
    test: str | None = option(
        None, "Measure on this table, in place of cross-validation.", metavar="FILE"
    )
    group: str | None = option(None, "Give the figures per value of this column.", metavar="COLUMN")
    keep_together: str | None = option(
        None, "Keep rows with the same value, such as a customer, in one fold.", metavar="COLUMN"
    )
    by_date: str | None = option(
        None, "Predict each period from the earlier ones, by this date.", metavar="COLUMN"
    )
    positive: str | None = option(None, "The class of interest.", metavar="CLASS")
    cutoff: float | None = option(
        None, "Answer the class of interest from this probability up.", low=0, high=1
    )
    explain: tuple[str, ...] = option(
        (),
        'Explain a row: its identifier (without one, its number), "name=value;…" or a file.',
        metavar="ROW",
    )


@dataclass(frozen=True)
class About(Options):
    title: str | None = option(None, "The title of the document.")
    purpose: tuple[str, ...] = option((), "What the model is for.")
    owner: tuple[str, ...] = option((), "Who answers for it.")
    data: tuple[str, ...] = option((), "Where the data come from.")
    limits: tuple[str, ...] = option((), "Where it must not be trusted.")
