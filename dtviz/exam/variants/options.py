"""The options of `dtviz exam`."""

from dataclasses import dataclass
from typing import Literal

from dtviz.options import Options, option


@dataclass(frozen=True)
class ExamOptions(Options):
    variants: int | None = option(
        None, "How many to make. Without it, the exercise as written.", low=1, high=999
    )
    seed: int = option(1, "Another seed gives other variants, equally hard.", low=0)
    format: tuple[Literal["pdf", "html", "tex", "md", "moodle"], ...] = option(
        ("pdf",), "What to write besides the tables and the key (pdf)."
    )
    key_sheets: bool = option(False, "Also write a one-page marking key for each variant.")
