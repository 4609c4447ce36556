"""The options that every output shares."""

from dataclasses import dataclass
from typing import Literal

from dtviz.options import Options, option


@dataclass(frozen=True)
class Style(Options):
    lang: Literal["it", "en"] = option("it", "Language of the output.")
    decimals: int = option(3, "Decimals of the printed figures.", low=0, high=12)
