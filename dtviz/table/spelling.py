"""The text of a cell, and when two spellings are the same value or name."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from numbers import Integral

import numpy as np

from dtviz.errors import DtvizError, suggest

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\ufeff]")
_BREAK = re.compile(r" *[^\S ]\s*")
_WHOLE = re.compile(r"(-?\d+)[.,]0{1,2}")
_ANSWERS = {"si": "si", "sì": "si", "sí": "si", "si'": "si", "no": "no", "ok": "ok"}
_CASED_CODE = re.compile(r"(?:([a-z])\1+)+[-+]?")  # genotypes such as AaBb, ratings such as Aaa


class Stored(str):
    """The digits of a number that its source held as a number: they have one reading only."""


def spell(cell: object) -> str:
    """The text of a cell from a workbook, a DataFrame or a dict."""
    if isinstance(cell, str | bool):
        return str(cell)
    if cell is None or str(cell) in ("nan", "NaN", "NaT", "<NA>"):
        return ""
    if isinstance(cell, float | np.floating | Integral | Decimal):
        return Stored(str(cell).removesuffix(".0"))
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def clean(text: str) -> str:
    """On one line, with composed accents, and without padding or invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _BREAK.sub(" ", _INVISIBLE.sub("", text)))
    return text if isinstance(text, Stored) else text.strip()


def value_key(text: str) -> str:
    """What the spellings of one category share. Case counts in short codes, but not in words."""
    if whole := _WHOLE.fullmatch(text):
        return whole[1]
    text = " ".join(text.replace("’", "'").split())
    folded = unicodedata.normalize("NFKC", text).casefold().removesuffix(".")
    if folded in _ANSWERS:
        return _ANSWERS[folded]
    is_word = sum(map(str.isalpha, text)) > 2 and not _CASED_CODE.fullmatch(folded)
    return folded if is_word else text


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """A column's name without case, accents or the choice between spaces and underscores."""
    letters = unicodedata.normalize("NFD", clean(name).casefold().replace("_", " "))
    return " ".join(re.sub("[\u0300-\u036f]", "", letters).split())


def match_name(name: str, names: Collection[str]) -> str | None:
    """The name itself, or else the only one that is spelt like it."""
    if clean(name) in names:
        return clean(name)
    alike = [other for other in names if name_key(other) == name_key(name)]
    return alike[0] if len(alike) == 1 else None


def find_name(name: str, names: Collection[str], noun: str = "column") -> str:
    found = match_name(name, names)
    if found is None:
        raise DtvizError(f'There is no {noun} "{name}". {suggest(name, names)}')
    return found


def quoted(texts: Sequence[str], most: int = 5) -> str:
    """A short list for a message."""
    return ", ".join(f'"{text}"' for text in texts[:most]) + ", …" * (len(texts) > most)
