"""The one error that a user can fix."""

from collections.abc import Iterable
from difflib import get_close_matches

_LISTED = 16


class DtvizError(ValueError):
    """A mistake in the data or the options. The message names the cause and the remedy."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest known name, or else lists the names."""
    names = list(known)
    by_folded = {name.casefold(): name for name in names}
    if close := get_close_matches(word.casefold(), by_folded, n=1):
        return f'Did you mean "{by_folded[close[0]]}"?'
    listed = ", ".join(f'"{name}"' for name in names[:_LISTED])
    return f"Choose from {listed}{', …' if len(names) > _LISTED else '.'}"
