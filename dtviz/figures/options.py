"""The options of a drawn tree."""

from dataclasses import dataclass
from typing import Literal

from dtviz.options import Options, option


@dataclass(frozen=True)
class TreeOptions(Options):
    style: Literal["plain", "distributions"] = option(
        "plain", "distributions: draw in each test its attribute by class, with the cut."
    )
