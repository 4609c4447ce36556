"""Read the small files that people write by hand."""

import os
import tomllib
from pathlib import Path
from typing import Any

from dtviz.errors import DtvizError
from dtviz.exam.keys import Place
from dtviz.table.sources import decode

_MOST_BYTES = 5_000_000


def read_bytes(path: Path, place: Place) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113
        raise place.error(f'There is no file "{path}".')
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise place.error(f'"{path}" is larger than {_MOST_BYTES // 10**6} MB.')
        return path.read_bytes()
    except OSError as error:
        raise place.error(f'Cannot read "{path}": {error.strerror}.') from error


def read_toml(path: Path, top: Place) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(read_bytes(path, top), None))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise top.error(
            f'This is not valid TOML: {error}. Put texts in "straight quotes", or in \'single '
            "ones' if they have a backslash, and write decimals with a point."
        ) from error
    except DtvizError as error:
        if str(error).startswith(top.file):
            raise
        raise top.error("This is not a text file. Save it as UTF-8.") from error
