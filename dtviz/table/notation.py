"""Numbers and dates as people write them.

Each has two rival notations, so a text has two readings. A reading that fails is NaN.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TypeAlias

from dtviz.table.model import Kind
from dtviz.table.spelling import Stored

Readings: TypeAlias = tuple[float, float]
_NEITHER = (math.nan, math.nan)

CURRENCY = re.compile(r"[€$£¥]|EUR|USD|CHF|GBP|[Ee]uro")
UNIT = re.compile(rf"{CURRENCY.pattern}|%|°[CF]|[Kk]g|[ckm]m|m[gl]|anni|years|[Kk]")
_SIGNS = str.maketrans({"−": "-", "–": "-", "’": "'", "．": ".", "，": ","})
_AMOUNT = re.compile(
    rf"([-+]?)(?:(?:{CURRENCY.pattern}) ?(-?))?([\d.,][\d.,' ]*?)([eE][-+]?\d+)?"
    rf"(?: ?(?:{UNIT.pattern}))?"
)
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?P<group>[{other}' ])\d{{3}}(?:(?P=group)\d{{3}})*)"
        rf"(?:[{mark}]\d*)?"
    )
    for mark, other in (".,", ",.")
}
_LONGEST = 400


def read_number(text: str) -> Readings:
    """With a decimal point, and with a decimal comma. A unit, such as % or €, is dropped."""
    if isinstance(text, Stored):
        return (float(text),) * 2 if math.isfinite(float(text)) else _NEITHER
    match = len(text) < _LONGEST and _AMOUNT.fullmatch(text.translate(_SIGNS))
    if not match:
        return _NEITHER
    sign, inner_sign, digits, exponent = match.groups("")

    def read(mark: str) -> float:
        if (
            digits == mark
            or (sign and inner_sign)
            or not (found := _DIGITS[mark].fullmatch(digits))
        ):
            return math.nan
        if found["group"] and exponent:
            return math.nan
        plain = digits.replace(found["group"] or " ", "").replace(mark, ".")
        value = float(sign + inner_sign + plain + exponent)
        return value if math.isfinite(value) else math.nan

    return read("."), read(",")


_MONTHS = {
    spelling: number
    for names in (
        "january february march april may june july august september october november december",
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre "
        "dicembre",
    )
    for number, name in enumerate(names.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_CLOCK = (
    r"(?:(?:T|,? )(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[AP]M)? ?(?:Z|UTC|(?P<zone>[-+]\d\d):?(?P<zone_minutes>\d\d)?)?)?"
)
_EITHER_ORDER, *_ONE_ORDER = (
    re.compile(day + _CLOCK, re.IGNORECASE)
    for day in (
        r"(?P<day>\d\d?)([-/])(?P<month>\d\d?)\2(?P<year>\d{4}|\d\d)",
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}|(?<=\d\d\.\d\d\.)\d\d)",
        r"(?P<day>\d\d?)[- /](?P<month>[a-z]{3,9})\.?[- /](?P<year>\d{4}|\d\d)",
        r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?),? (?P<year>\d{4})",
    )
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_CENTURY_PIVOT = 50


def read_date(text: str) -> Readings:
    """Days since 1970: with the day first, and with the month first."""
    if match := _EITHER_ORDER.fullmatch(text):
        day, month = match.group("day", "month")
        return _days(match, day, month), _days(match, month, day)
    for pattern in _ONE_ORDER:
        if match := pattern.fullmatch(text):
            return (_days(match, match["day"], match["month"]),) * 2
    return _NEITHER


def _days(match: re.Match[str], day: str, month: str) -> float:
    part = match.groupdict("0")
    year, hour = int(part["year"]), int(part["hour"])
    if len(part["year"]) == 2:
        year += 2000 if year < _CENTURY_PIVOT else 1900
    if match["half"]:
        hour = hour % 12 + 12 * (part["half"].upper() == "PM")
    try:
        number = _MONTHS.get(month.lower()) or int(month)
        moment = datetime(year, number, int(day), hour, int(part["minute"]), tzinfo=UTC)
    except ValueError:
        return math.nan
    zone = math.copysign(
        abs(int(part["zone"])) * 60 + int(part["zone_minutes"]), float(part["zone"])
    )
    since = moment - _EPOCH + timedelta(seconds=float(part["second"]), minutes=-zone)
    return since / timedelta(days=1)


@dataclass(frozen=True)
class Scale:
    """Numbers or dates. `notations` names the two readings, as the option `flag` does."""

    kind: Kind
    noun: str
    read: Callable[[str], Readings]
    notations: tuple[str, str]
    flag: str


NUMBERS = Scale(Kind.NUMERIC, "number", read_number, ("point", "comma"), "--decimal-mark")
DATES = Scale(Kind.DATE, "date", read_date, ("dmy", "mdy"), "--date-order")
SCALES = {scale.kind: scale for scale in (NUMBERS, DATES)}
