"""A language's catalogue of sentences and its way of writing numbers.

The catalogue is the TOML files in `templates/wording/<language>/`. The key `tree.leaf` is the
entry `leaf` of `tree.toml`. An entry is a string with `{name}` gaps, or a table of plural forms
(`one`, `other` and optionally `zero`) of which the fact `count` picks one.
"""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, TypeVar

from dtviz.wording.rounding import Number, round_half_up

T = TypeVar("T")

_EPOCH = datetime(1970, 1, 1)
_SECONDS_A_DAY = 86_400


@dataclass(frozen=True)
class Language:
    code: str
    variant: str = ""
    """A topic whose entries, under their full keys in quotes, replace the usual ones."""

    def entry(self, key: str) -> Any:
        if self.variant and key in (own := _catalogue(self.code, self.variant)):
            return own[key]
        topic, *path = key.split(".")
        entry = _catalogue(self.code, topic)
        for name in path:
            entry = entry[name]
        return entry

    def parts(self, key: str, /, **facts: T) -> Iterator[str | T]:
        """The sentence's own words, with each fact untouched in its gap."""
        entry = self.entry(key)
        if isinstance(entry, dict):
            forms: dict[Any, str] = {0: "zero", 1: "one"}
            entry = entry.get(forms.get(facts["count"]), entry["other"])
        for words, name, _, _ in Formatter().parse(entry):
            if words:
                yield words
            if name:
                yield facts[name]

    def text(self, key: str, /, **facts: str | int) -> str:
        return "".join(map(str, self.parts(key, **facts)))

    def series(self, items: Sequence[str], conjunction: str = "and") -> str:
        """ "a, b and c", or with the conjunction "or"."""
        if len(items) < 2:
            return "".join(items)
        return self.text(f"common.{conjunction}", first=", ".join(items[:-1]), last=items[-1])

    def number(self, value: Number, decimals: int | None = None, *, trim: bool = False) -> str:
        """Rounded half up to `decimals`, or in full. `trim` drops trailing zeros."""
        if decimals is None:
            assert not isinstance(value, Fraction), "a fraction may have no last digit"
            digits, trim = f"{Decimal(str(value)) + 0:f}", True
        else:
            digits = f"{round_half_up(value, decimals):f}"
        if trim and "." in digits:
            digits = digits.rstrip("0").rstrip(".")
        return digits.replace(".", self.entry("common.decimal_mark")).replace("-", "−")

    def date(self, days: float) -> str:
        moment = _EPOCH + timedelta(seconds=round(days * _SECONDS_A_DAY))
        form = "seconds" if moment.second else "minutes" if moment.hour or moment.minute else "day"
        return moment.strftime(self.entry(f"common.date.{form}"))


@cache
def _catalogue(code: str, topic: str) -> dict[str, Any]:
    path = files("dtviz.templates") / "wording" / code / f"{topic}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))
