"""What the commands need to know of exercise files before they open one."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from dtviz.options import Options, option


@dataclass(frozen=True)
class PartOptions(Options):
    part: Literal["solution", "text", "key"] = option(
        "solution", "Of an exercise file: the solution, the students' text or the marking key."
    )


def is_exercise(data: object) -> bool:
    return isinstance(data, str | os.PathLike) and Path(data).suffix.lower() == ".toml"
