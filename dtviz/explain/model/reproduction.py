"""What it takes to get the same tree and the same figures again."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dtviz.analysis.profile import digest
from dtviz.explain.blocks import Block, Code, Fact, Facts, Section, Text
from dtviz.explain.model.author import Author
from dtviz.explain.writer import joined
from dtviz.settings import Settings

_ALWAYS = ("algorithm", "criterion", "splits", "missing_rule", "prune")


@dataclass(frozen=True)
class Origin:
    """What the caller knows of the run."""

    versions: Mapping[str, str] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of each input, by its name."""
    command: str = ""


def reproduction_section(a: Author, origin: Origin) -> Section:
    trace, table = a.trace, a.review.table
    facts: list[tuple[str, Text]] = [
        ("model", trace.imported),
        ("settings", _settings(trace.settings)),
        ("seed", str(trace.settings.seed)),
        ("versions", ", ".join(f"{name} {version}" for name, version in origin.versions.items())),
        ("fingerprint", trace.fingerprint),
        ("table", "" if table is None else digest(table)),
    ]
    lines = [Fact(a.words(f"reproduction.{key}"), value) for key, value in facts if value]
    lines += [
        Fact(a.words("reproduction.file", name=name), code) for name, code in origin.files.items()
    ]
    blocks: list[Block] = [Facts(tuple(lines))]
    if origin.command:
        blocks += [a.lead("reproduction.command"), Code(origin.command)]
    return a.section("reproduction", *blocks)


def _settings(settings: Settings) -> Text:
    """Under their own names, which are the same in every language."""
    shown = [
        f"{spec.name}={','.join(value) if spec.repeats else value}"
        for spec in settings.specs()
        for value in [getattr(settings, spec.name)]
        if spec.name in _ALWAYS or (value != spec.default and spec.name != "seed")
    ]
    return joined(shown, ", ")
