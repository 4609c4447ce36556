import tomllib
from importlib.resources import files
from string import Formatter

import pytest

from dtviz.trace.reasons import Stop
from dtviz.wording.language import Language

WORDING = files("dtviz.templates") / "wording"
TOPICS = {path.name for language in WORDING.iterdir() for path in language.iterdir()}


def gaps(entry, key=""):
    if isinstance(entry, str):
        return {key: {name for _, name, _, _ in Formatter().parse(entry) if name} - {"count"}}
    return {k: v for name, own in entry.items() for k, v in gaps(own, f"{key}.{name}").items()}


@pytest.mark.parametrize("topic", sorted(TOPICS))
def test_both_languages_have_the_same_keys_and_gaps(topic):
    italian, english = (
        gaps(tomllib.loads((WORDING / code / topic).read_text("utf-8"))) for code in ("it", "en")
    )
    # Hints are for the command line, which speaks English.
    assert italian == {key: own for key, own in english.items() if not key.startswith(".hints.")}


def test_every_reason_to_stop_growing_is_worded():
    reasons = {stop.key for stop in Stop} - {"none", "pruned", "raised", "given"}
    assert reasons <= set(Language("it").entry("stopping.reason"))
    assert reasons == set(Language("it").entry("stopping.brief"))
