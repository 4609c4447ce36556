"""Places in an exercise file, so that every mistake is reported with its key."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from dtviz.errors import DtvizError, suggest
from dtviz.options import Options, Spec

_FLAG = re.compile(r"(?<![\w\"-])--([a-z]+(?:-[a-z]+)*)")


class KeyMistake(DtvizError):
    """A mistake whose message already says where it is."""


@dataclass(frozen=True)
class Place:
    """`place / "rows"` is the key `rows` of the table at `place`."""

    file: str
    key: str = ""

    def __truediv__(self, key: str) -> "Place":
        return Place(self.file, f"{self.key}.{key}" if self.key else key)

    def error(self, message: str) -> DtvizError:
        """Command-line flags in the message become the keys of the same name."""
        message = _FLAG.sub(lambda flag: flag[1].replace("-", "_"), message)
        return KeyMistake(": ".join(filter(None, [self.file, self.key, message])))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Lay any mistake found inside on this key."""
        try:
            yield
        except KeyMistake:
            raise
        except DtvizError as error:
            raise self.error(str(error)) from error

    def table(self, value: Any, known: Iterable[str] | None = None) -> dict[str, Any]:
        """The value, which must be a table with no other keys than the known ones."""
        if not isinstance(value, Mapping):
            raise self.error(f"This must be a table: write [{self.key}] above its keys.")
        names = list(value if known is None else known)
        for key in value:
            if key not in names:
                raise (self / key).error(f"There is no such key here. {suggest(key, names)}")
        return dict(value)

    def options(self, value: Any, *groups: type[Options]) -> dict[str, Any]:
        """The keys that a table gives, each checked by the group that declares it."""
        specs = {spec.name: spec for group in groups for spec in group.specs()}
        given = self.table(value, specs)
        return {key: (self / key).checked(item, specs[key]) for key, item in given.items()}

    def checked(self, value: Any, spec: Spec) -> Any:
        if not spec.repeats and isinstance(value, list | dict):
            raise self.error("This takes a single value.")
        if isinstance(value, bool) and spec.kind is not bool:
            raise self.error("This cannot be true or false. If it is a name, put it in quotes.")
        with self.blamed():
            return spec.check(value)
