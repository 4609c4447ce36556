"""Give a document what its page needs in a browser. Other formats ignore it."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from dtviz.explain.blocks import Document
from dtviz.explain.context import Context
from dtviz.trace.trace import Trace
from dtviz.wording.options import Style

_KEYS = ("views", "data")


@dataclass(frozen=True, eq=False)
class _Extras(Mapping[str, Any]):
    """The data are built when a page first reads them, so that other formats pay nothing."""

    build: Callable[[], dict[str, Any]]
    views: tuple[str, ...]
    """Besides the document itself. Each is named after its script."""

    @cached_property
    def data(self) -> str:
        """JSON that is safe inside a script element."""
        text = json.dumps(self.build(), ensure_ascii=False, separators=(",", ":"), allow_nan=False)
        return text.replace("<", "\\u003c")

    def __getitem__(self, key: str) -> Any:
        if key not in _KEYS:
            raise KeyError(key)
        return getattr(self, key)

    def __iter__(self) -> Iterator[str]:
        return iter(_KEYS)

    def __len__(self) -> int:
        return len(_KEYS)


def interactive(document: Document, context: Context) -> Document:
    """A solution sheet that can be stepped through, explored and practised on."""

    def build() -> dict[str, Any]:
        from dtviz.interactive.page import sheet_data

        return sheet_data(context, document)

    views = ("steps", "explorer", "instance", *["practice"] * context.options.practice)
    return replace(document, extras=_Extras(build, views))


def explorable(document: Document, trace: Trace, style: Style) -> Document:
    """A document with the explorer and the instance form, which hold no training row."""

    def build() -> dict[str, Any]:
        from dtviz.interactive.page import tree_data

        return tree_data(Context(style, trace))

    return replace(document, extras=_Extras(build, ("explorer", "instance")))
