"""The options that say how a table is read."""

from dataclasses import dataclass
from typing import Literal

from dtviz.options import Options, option


@dataclass(frozen=True)
class ReadOptions(Options):
    target: str | None = option(None, "The column to predict.", metavar="COLUMN")
    task: Literal["auto", "classification", "regression"] = option(
        "auto", "Whether the target holds classes or numbers."
    )
    ignore: tuple[str, ...] = option((), "Leave this column out.", metavar="COLUMN")
    use: tuple[str, ...] = option(
        (), "Split on this column even if it looks like an identifier.", metavar="COLUMN"
    )

    categorical: tuple[str, ...] = option((), "Read this column as categories.", metavar="COLUMN")
    numeric: tuple[str, ...] = option((), "Read this column as numbers.", metavar="COLUMN")
    ordinal: tuple[str, ...] = option(
        (), 'Ordered categories, lowest first: "Size=S,M,L".', metavar="COLUMN=VALUES"
    )
    names: tuple[str, ...] = option(
        (), 'Print names for codes: "output=0:no,1:infarto".', metavar="COLUMN=CODE:NAME,..."
    )
    keep_exact: tuple[str, ...] = option(
        (), "Keep every spelling in this column as a value of its own.", metavar="COLUMN"
    )
    missing: tuple[str, ...] = option(
        (), 'A further mark of a missing value, such as "-999".', metavar="TEXT"
    )

    counts: tuple[str, ...] = option(
        (), "The column of a count table's counts; repeat for one per class.", metavar="COLUMN"
    )
    weight: str | None = option(None, "The column of row weights.", metavar="COLUMN")
    fold_column: str | None = option(
        None, "The column that gives each row's cross-validation fold.", metavar="COLUMN"
    )

    sheet: str | None = option(None, "A workbook's sheet, by name or number.", metavar="NAME")
    encoding: str | None = option(
        None, "The text encoding, if not UTF-8, UTF-16 or cp1252.", metavar="NAME"
    )
    separator: str | None = option(
        None, 'The character between cells, or "tab".', metavar="CHARACTER"
    )
    header: int | None = option(
        None, "The row that names the columns; 0 if there is none.", metavar="ROW", low=0
    )
    decimal_mark: Literal["auto", "point", "comma"] = option(
        "auto", "The decimal mark of the numbers in the table."
    )
    date_order: Literal["auto", "dmy", "mdy"] = option(
        "auto", "Whether 01/02/2024 has the day or the month first."
    )
