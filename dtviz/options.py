"""Options declared once, for Python keywords and the command line alike.

This module and the classes built on it import no third-party library, so `--help` is quick.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from dtviz.errors import DtvizError, suggest


def option(
    default: Any,
    help: str,
    *,
    metavar: str | None = None,
    low: float = -math.inf,
    high: float = math.inf,
) -> Any:
    """A field of an `Options` class. `low` and `high` bound a number, both included."""
    facts = {"help": help, "metavar": metavar, "low": low, "high": high}
    return field(default=default, metadata=facts)


@dataclass(frozen=True)
class Spec:
    """What one option accepts. `kind` is bool, int, float or str."""

    name: str
    kind: type
    choices: tuple[str, ...]
    repeats: bool
    default: Any
    help: str
    metavar: str | None
    low: float
    high: float

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def check(self, value: Any) -> Any:
        """The value in its stored form. A repeatable option takes one item, a list or a mapping."""
        if value is None:
            return self.default
        if not self.repeats:
            return self._check_item(value)
        if isinstance(value, Mapping):
            value = [f"{key}={_joined(item)}" for key, item in value.items()]
        return tuple(self._check_item(item) for item in (value if _is_list(value) else [value]))

    def _check_item(self, value: Any) -> Any:
        if self.kind is str:
            if self.choices and value not in self.choices:
                hint = suggest(str(value), self.choices)
                raise DtvizError(f'{self.flag} cannot be "{value}". {hint}')
            return str(value)
        accepted, noun = _KINDS[self.kind]
        if not isinstance(value, accepted) or not math.isfinite(value):
            raise DtvizError(f"{self.flag} takes {noun}, not {value!r}.")
        if value < self.low:
            raise DtvizError(f"{self.flag} must be at least {self.low:g}, not {value}.")
        if value > self.high:
            raise DtvizError(f"{self.flag} must be at most {self.high:g}, not {value}.")
        return self.kind(value)


_KINDS: dict[type, tuple[Any, str]] = {
    bool: (bool, "true or false"),
    int: (Integral, "a whole number"),
    float: (Real, "a number"),
}


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _joined(value: Any) -> str:
    return ",".join(map(str, value)) if _is_list(value) else str(value)


@dataclass(frozen=True)
class Options:
    """A group of options that checks its values against their annotations."""

    def __post_init__(self) -> None:
        for spec in self.specs():
            object.__setattr__(self, spec.name, spec.check(getattr(self, spec.name)))

    @classmethod
    @cache
    def specs(cls) -> tuple[Spec, ...]:
        hints = get_type_hints(cls)
        return tuple(
            Spec(item.name, *_unpack(hints[item.name]), item.default, **item.metadata)
            for item in fields(cls)
        )


def _unpack(hint: Any) -> tuple[type, tuple[str, ...], bool]:
    """The kind, the choices and whether it repeats, for `T`, `T | None` or `tuple[T, ...]`."""
    repeats = get_origin(hint) is tuple
    if repeats or get_origin(hint) in (Union, UnionType):
        hint = next(item for item in get_args(hint) if item is not NoneType)
    if get_origin(hint) is Literal:
        return str, get_args(hint), repeats
    return hint, (), repeats


def sort_keywords(keywords: Mapping[str, Any], *groups: type[Options]) -> list[dict[str, Any]]:
    """Hand each keyword to the group that declares it. `None` counts as not given."""
    names = [{spec.name for spec in group.specs()} for group in groups]
    known = sorted(set().union(*names))
    for name in keywords:
        if name not in known:
            raise DtvizError(f'There is no option "{name}". {suggest(name, known)}')
    given = {name: value for name, value in keywords.items() if value is not None}
    return [{name: value for name, value in given.items() if name in own} for own in names]
