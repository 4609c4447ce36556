"""An exercise file, read and checked. docs/exercises.md describes its keys."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dtviz.exam.keys import Place
from dtviz.exam.questions import Question
from dtviz.options import Options, option


@dataclass(frozen=True)
class Heading(Options):
    university: str = option("", "The first line of the heading.")
    course: str = option("", "The second line.")
    date: str = option("", "The date of the exam.")
    logo: str | None = option(None, "A PNG, JPEG or SVG file.")
    student_lines: bool = option(True, "Lines for the student's name and matricola.")


@dataclass(frozen=True)
class PaperOptions(Options):
    """The settings that only an exercise has."""

    answer_space: bool = option(False, "Leave room for the answer below each question.")
    logarithms: bool = option(False, "Give the students the logarithms that they need.")
    conventions: bool = option(True, "Tell the students the rules for ties, thresholds and gaps.")
    tolerance: float | None = option(None, "How far from the exact one a figure may be.", low=0)


@dataclass(frozen=True)
class Exercise:
    path: Path
    title: str
    introduction: str
    heading: Heading
    logo: bytes
    data: Path | str | None
    """A file, or the text of an inline table. So are `validation` and `test`."""
    validation: Path | str | None
    test: Path | str | None
    tree: str | None
    """A given tree, as written."""
    settings: Mapping[str, Any]
    """The keys of `[settings]`, which are the Python keywords."""
    questions: tuple[Question, ...]
    variants: Mapping[str, Any] | None
    """The table `[variants]` as written, unchecked."""

    @property
    def place(self) -> Place:
        """`raise (exercise.place / "variants" / "rows").error("…")` names the file and the key."""
        return Place(self.path.name)

    @property
    def files(self) -> tuple[Path, ...]:
        """Everything that it reads. No output may replace these."""
        logo = self.path.parent / self.heading.logo if self.heading.logo else None
        named = (self.path, self.data, self.validation, self.test, logo)
        return tuple(item for item in named if isinstance(item, Path))

    def chosen(self, *groups: type[Options]) -> dict[str, Any]:
        """The settings that belong to these groups: `Style(**exercise.chosen(Style))`."""
        return belonging(self.settings, *groups)


def belonging(settings: Mapping[str, Any], *groups: type[Options]) -> dict[str, Any]:
    names = {spec.name for group in groups for spec in group.specs()}
    return {name: value for name, value in settings.items() if name in names}
