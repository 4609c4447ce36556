"""Find a column's categories, and give each cell the code of its own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtviz.arrays import Floats
from dtviz.errors import DtvizError, suggest
from dtviz.table.grid import Grid, Texts
from dtviz.table.model import UNSEEN, Attribute, Kind
from dtviz.table.options import ReadOptions
from dtviz.table.spelling import Stored, clean, value_key


def categories_of(column: Texts, grid: Grid, options: ReadOptions) -> Attribute:
    """In declared order or as first seen, each under its commonest spelling."""
    exact = column.name in options.keep_exact
    spellings = defaultdict(list)
    for code in range(len(column.texts)) if column.declared else _as_first_seen(column):
        if text := column.texts[code]:
            spellings[text if exact or column.declared else value_key(text)].append(code)
    values = []
    for codes in spellings.values():
        best = max(codes, key=lambda code: column.tally[code]) if codes[1:] else codes[0]
        values.append(str(column.texts[best]))
    if merged := [codes for codes in spellings.values() if codes[1:]]:
        one, other, *_ = (column.texts[code] for code in merged[0])
        grid.note("merged", column=column.name, one=one, other=other, count=len(merged))
    if not exact and not column.declared:
        _note_cased_codes(column.name, values, grid)
    exact = exact or len(set(map(value_key, values))) < len(values)
    attribute = Attribute(column.name, column.declared or Kind.NOMINAL, tuple(values), exact=exact)
    if pairs := listed(options.names, column.name):
        attribute = _named(attribute, pairs)
    if order := listed(options.ordinal, column.name):
        attribute = _ordered(attribute, order, column, grid)
    return attribute


def _as_first_seen(column: Texts) -> list[int]:
    """Most columns show all their values early, which spares sorting all their rows."""
    codes, first = np.unique(column.codes[:2000], return_index=True)
    if len(codes) < len(column.texts):
        codes, first = np.unique(column.codes, return_index=True)
    return codes[np.argsort(first)].tolist()


def _note_cased_codes(name: str, values: Sequence[str], grid: Grid) -> None:
    by_letters = defaultdict(list)
    for value in values:
        by_letters[value.casefold()].append(value)
    if alike := next((group for group in by_letters.values() if group[1:]), None):
        grid.note("apart", column=name, one=alike[0], other=alike[1])


def listed(settings: Sequence[str], name: str) -> list[str]:
    """The items of the setting "NAME=a,b,c". Semicolons allow items with commas."""
    items: list[str] = []
    for setting in settings:
        if setting.startswith(f"{name}="):
            text = setting.removeprefix(f"{name}=")
            items += map(clean, text.split(";" if ";" in text else ","))
    return items


def _named(attribute: Attribute, pairs: Sequence[str]) -> Attribute:
    parts = [pair.partition(":" if ":" in pair else "=") for pair in pairs]
    codes = tuple((code.strip(), name.strip()) for code, _, name in parts)
    if not all(code and name for code, name in codes):
        raise DtvizError(f'--names takes pairs, as in "{attribute.name}=0:no,1:yes".')
    places = places_of([code for code, _ in codes], attribute)
    if set(places) == {UNSEEN}:
        hint = suggest(codes[0][0], attribute.values)
        raise DtvizError(f'--names: column "{attribute.name}" has no value "{codes[0][0]}". {hint}')
    names = {place: name for place, (_, name) in zip(places, codes, strict=True)}
    values = dict.fromkeys(names.get(place, value) for place, value in enumerate(attribute.values))
    return replace(attribute, values=tuple(values), codes=codes)


def _ordered(attribute: Attribute, order: Sequence[str], column: Texts, grid: Grid) -> Attribute:
    """The order may list values that no row has, but must list all that occur."""
    places = places_of(order, attribute)
    values = tuple(
        text if place == UNSEEN else attribute.values[place]
        for text, place in zip(order, places, strict=True)
    )
    if len(set(values)) < len(values) or "" in values:
        raise DtvizError(f'--ordinal must list each value of "{attribute.name}" once.')
    attribute = replace(attribute, kind=Kind.ORDINAL, values=values)
    unlisted = (np.array(places_of(column.texts, attribute)) == UNSEEN) & (column.tally > 0)
    if unlisted.any():
        row, text = column.first(unlisted)
        raise DtvizError(
            f'{grid.place(row, column.name)}: --ordinal does not list "{text}". '
            + suggest(text, values)
        )
    return attribute


def places_of(texts: Sequence[str], attribute: Attribute) -> list[int]:
    """Each text's index in `attribute.values`, or `UNSEEN`."""
    known = {value: place for place, value in enumerate(attribute.values)}
    known |= {code: known[name] for code, name in attribute.codes if name in known}
    alike = {} if attribute.exact else {value_key(text): place for text, place in known.items()}
    # A spreadsheet or pandas turns the code 01 into the number 1.
    unpadded = {text.lstrip("0") or "0": place for text, place in known.items() if text.isdigit()}

    def place(text: str) -> int:
        if text in known:
            return known[text]
        stored = unpadded.get(text, UNSEEN) if isinstance(text, Stored) else UNSEEN
        return alike.get(value_key(text), stored)

    return list(map(place, texts))


def codes_of(column: Texts, attribute: Attribute) -> Floats:
    """By text of the column: its category's code, `UNSEEN`, or NaN if it is missing."""
    return np.where(column.filled, places_of(column.texts, attribute), np.nan)
