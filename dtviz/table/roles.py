"""Decide what each column is for: the target, an attribute, or neither."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from dtviz.arrays import Array
from dtviz.errors import DtvizError
from dtviz.table.grid import UNNAMED, Grid, Texts
from dtviz.table.model import EXAM_ROWS
from dtviz.table.options import ReadOptions
from dtviz.table.spelling import find_name, match_name, name_key, quoted

_TARGET = re.compile(r"class|classe|target|label|etichetta|output|outcome|esito|decisione?")
_COUNT = re.compile(r"counts?|conteggio|freq|frequency|frequenza|frequenze|n|occorrenze")
_KEY = re.compile(r"(.+[ .-])?id|id[ .-].+|[rtu]id|uuid|identifier|identificativo|matricola")
_CAMEL_KEY = re.compile(r".*[a-z](Id|ID)|(Id|ID)[A-Z][a-z].*")
_SERIAL = re.compile(
    r"#|n[or°º]?\.?|num\.?|index|indice|row|riga|record|day|giorno|instance|istanza|example|"
    r"esempio|case|caso|sample|campione|obs|patient|paziente|customer|cliente|student|studente"
)
_NAME = re.compile(r"(first |last |full |sur)?name|(cog)?nome|nominativo|codice( fiscale)?|e-?mail")
_NUMBERING = re.compile(r"(.+ )?(code|cod\.?|codice|n[or]\.?|num|number|numero|progressivo)( .+)?")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_REMARK = re.compile(r"notes?|nota|comments?|comment[oi]|remarks?|descri(ption|zione)")
_NUMBERED = re.compile(r"(\D+)\d+")
_FEW_ROWS = 8
_SENTENCE_WORDS = 4
_MANY_VALUES, _ROWS_A_VALUE = 50, 5
"""A key with more values names customers, not shops. Fewer rows teach nothing about a value."""


class NoTarget(DtvizError):
    """The table is readable, but the user must say what to predict."""


def resolve_names(options: ReadOptions, names: Sequence[str]) -> ReadOptions:
    """The options with every column spelt as the table spells it."""

    def setting(text: str) -> str:
        splits = [match.start() for match in re.finditer("=", text)]
        at = next((at for at in splits if match_name(text[:at], names)), splits[0] if splits else 0)
        if not at or not text[at + 1 :].strip():
            raise DtvizError(f'"{text}" must name a column and its values, as in "Size=S,M,L".')
        return find_name(text[:at], names) + text[at:]

    changes: dict[str, Any] = {}
    for spec in options.specs():
        value = getattr(options, spec.name)
        # With a column per class, the target is not a column but the name to give to one.
        named_target = spec.name == "target" and len(options.counts) > 1
        if value and (spec.metavar or "").startswith("COLUMN") and not named_target:
            find = setting if "=" in (spec.metavar or "") else lambda name: find_name(name, names)
            changes[spec.name] = tuple(map(find, value)) if spec.repeats else find(value)
    options = replace(options, **changes)
    roles = [*filter(None, [options.target]), *set(options.ignore), *bookkeeping(options)]
    if twice := [name for name in roles if roles.count(name) > 1]:
        raise DtvizError(
            f'Column "{twice[0]}" is given two roles. It can stand under only one of --target, '
            "--ignore, --counts, --weight and --fold-column."
        )
    return options


def bookkeeping(options: ReadOptions) -> list[str]:
    """The columns that say how much a row counts, or in which fold."""
    return [*options.counts, *filter(None, [options.weight, options.fold_column])]


def is_count(name: str) -> bool:
    return bool(_COUNT.fullmatch(name_key(name)))


def choose_target(grid: Grid, names: Sequence[str]) -> str:
    """The last of the named columns, where that is safe to assume."""
    last = grid.columns[names[-1]]
    likely = [name for name in names if _TARGET.fullmatch(name_key(name))]
    if grid.target_last or last.name in likely or last.name in ("y", "Y"):
        return last.name
    if is_count(last.name):
        raise NoTarget(
            f'The last column, "{last.name}", looks like a count. If this is a count table, give '
            f'--counts "{last.name}"; otherwise say which column to predict with --target.'
        )
    unfit = last.blank.all() or (
        isinstance(last, Texts) and text_role(last, len(grid), first=False)
    )
    if len(grid) <= EXAM_ROWS and not likely and not unfit and not is_key(last.name):
        return last.name
    hint = f"Perhaps {quoted(likely)}? " if likely else ""
    raise NoTarget(
        f"Say which column to predict with --target. {hint}The columns are {quoted(names, 30)}."
    )


def is_key(name: str) -> bool:
    return bool(_KEY.fullmatch(name_key(name)) or _CAMEL_KEY.fullmatch(name))


def text_role(column: Texts, size: int, *, first: bool) -> str | None:
    """Why a column of texts is no attribute, as the key of a note. `size` is the count of rows."""
    is_count_table = size > len(column.codes)
    if is_count_table:
        return None
    tally, key = column.tally, name_key(column.name)
    filled, distinct = int(tally.sum()), np.count_nonzero(tally)
    texts = list(compress(column.texts[:EXAM_ROWS], column.filled))
    wordy = sum(len(text.split()) for text in texts) >= _SENTENCE_WORDS * len(texts)
    addresses = bool(texts) and all(map(_EMAIL.fullmatch, texts))
    naming = is_key(column.name) or _NAME.fullmatch(key) or addresses
    if naming and distinct >= 0.8 * size > 1:
        return "identifier"
    if addresses or (naming and distinct > _MANY_VALUES):
        return "further_identifier"  # It repeats, so it cannot label the rows.
    if distinct >= 0.8 * filled and (_REMARK.fullmatch(key) or (wordy and filled >= _FEW_ROWS)):
        return "identifier" if first and distinct == size else "free_text"
    if distinct == size > 1:
        stems = {match and match[1] for match in map(_NUMBERED.fullmatch, texts)}
        numbered = first and size > 3 and len(stems) == 1 and None not in stems
        if numbered or _SERIAL.fullmatch(key) or size >= _FEW_ROWS:
            return "identifier"
    scattered = distinct > max(_MANY_VALUES, filled / _ROWS_A_VALUE)
    single = distinct > _FEW_ROWS and tally[tally <= 2].sum() > filled / 2
    return "rare" if size > EXAM_ROWS and (scattered or single) else None


def number_role(name: str, values: Array) -> str | None:
    """Distinct values alone make no identifier: x = 1, 2, 3, … is a fine attribute."""
    key, serial = is_key(name), _SERIAL.fullmatch(name_key(name))
    serial = serial or (_NUMBERING.fullmatch(name_key(name)) if len(values) > EXAM_ROWS else None)
    if not (key or serial) or len(values) < 2 or (values % 1 > 0).any():
        return None
    if name == UNNAMED:
        return "index"
    if key:
        distinct = len(np.unique(values))
        if distinct > len(values) / 2:
            return "identifier"
        return "further_identifier" if distinct > _MANY_VALUES else None
    steps = np.diff(np.sort(values))
    return "identifier" if (steps > 0).all() and np.median(steps) == 1 else None
