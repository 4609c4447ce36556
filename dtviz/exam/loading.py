"""Read an exercise file, and refuse a mistake with the name of its key."""

import datetime
import os
from collections.abc import Mapping
from pathlib import Path
from textwrap import dedent
from typing import Any

from dtviz.errors import DtvizError, suggest
from dtviz.exam.exercise import Exercise, Heading, PaperOptions, belonging
from dtviz.exam.files import read_bytes, read_toml
from dtviz.exam.keys import Place
from dtviz.exam.questions import KINDS, Question
from dtviz.examples import find_example
from dtviz.explain.blocks import ExamHeading
from dtviz.explain.options import WorkingOptions
from dtviz.output import PathLike
from dtviz.progress import notify
from dtviz.settings import Settings
from dtviz.table.options import ReadOptions
from dtviz.wording.language import Language
from dtviz.wording.options import Style

FORMAT = 1
SETTINGS = (ReadOptions, Settings, Style, WorkingOptions, PaperOptions)
"""What `[settings]` takes."""

_TEXTS = ("title", "introduction", "data", "validation", "test", "tree")
_TABLES = ("heading", "settings", "question", "variants")
_WHOLE_PAPER = {"lang", "answer_space", "logarithms", "conventions"}
_OF_PRUNING = ("prune", "alpha", "cp", "collapse")
_MOST_QUESTIONS = 30


def load_exercise(path: PathLike, **overrides: Any) -> Exercise:
    """A file, or a bundled example by its bare name. `overrides` replace keys of `[settings]`."""
    if not os.path.exists(path):  # noqa: PTH110
        path = find_example(os.fspath(path))
        notify(f'Using the bundled example "{path.name}".')
    path = Path(path)
    top = Place(path.name)
    saved = _parsed(path, top)
    texts = {key: _text(saved.get(key), top / key) for key in _TEXTS}
    settings = (top / "settings").options(saved.get("settings", {}), *SETTINGS)
    with (top / "settings").blamed():
        WorkingOptions(**belonging(settings, WorkingOptions))
    settings |= Place("").options({k: v for k, v in overrides.items() if v is not None}, *SETTINGS)
    variants = (top / "variants").table(saved["variants"]) if "variants" in saved else None
    if texts["data"] is None and texts["tree"] is None and variants is None:
        raise (top / "data").error(
            'This key is missing. Above the first [table], write data = "table.csv", or a tree.'
        )
    heading = _heading(saved.get("heading", {}), top / "heading", settings)
    data, validation, test = (
        _table(texts[key], path.parent, top / key) for key in ("data", "validation", "test")
    )
    return Exercise(
        path=path,
        title=texts["title"] or "",
        introduction=texts["introduction"] or "",
        heading=heading,
        logo=_logo(path.parent / heading.logo, top / "heading.logo") if heading.logo else b"",
        data=data,
        validation=validation,
        test=test,
        tree=texts["tree"],
        settings=settings,
        questions=_questions(saved.get("question"), top),
        variants=variants,
    )


def _parsed(path: Path, top: Place) -> dict[str, Any]:
    saved = read_toml(path, top)
    version = saved.get("format")
    if type(version) is not int or version < 1:
        raise (top / "format").error(f"An exercise file starts with the line: format = {FORMAT}")
    if version > FORMAT:
        raise (top / "format").error(
            f"Format {version} is of a newer dtviz. This one reads up to {FORMAT}: upgrade it."
        )
    _refuse_misplaced(saved, top)
    return top.table(saved, ["format", *_TEXTS, *_TABLES])


def _refuse_misplaced(saved: Mapping[str, Any], top: Place) -> None:
    """TOML puts a key into whichever table was opened last, which surprises people."""
    for key in belonging(saved, *SETTINGS):
        raise (top / key).error("This is a setting: move it below [settings].")
    questions = saved.get("question")
    tables = {name: saved.get(name) for name in ("heading", "settings")}
    if isinstance(questions, list):
        tables |= {f"question[{k}]": table for k, table in enumerate(questions, 1)}
    for name, table in tables.items():
        for key in _TEXTS:
            if isinstance(table, dict) and key in table:
                raise (top / name / key).error("Move this key above the first [table].")


def _text(value: Any, place: Place) -> str | None:
    if value is not None and not isinstance(value, str):
        raise place.error('This takes a text in quotes; """triple ones""" for several lines.')
    return None if value is None else dedent(value).strip("\n")


def _table(text: str | None, folder: Path, place: Place) -> Path | str | None:
    if text is None or "\n" in text.strip():
        return text
    path = folder / text.strip()
    if os.path.isfile(path):  # noqa: PTH113
        return path
    try:
        example = find_example(text.strip())
    except DtvizError:
        raise place.error(
            f'There is no file "{path}". A path starts from the folder of the exercise file.'
        ) from None
    notify(f'Using the bundled example "{example.name}".')
    return example


def _heading(value: Any, place: Place, settings: Mapping[str, Any]) -> Heading:
    given = place.table(value)
    if isinstance(date := given.get("date"), datetime.date):
        form = "minutes" if isinstance(date, datetime.datetime) else "day"
        language = Language(Style(**belonging(settings, Style)).lang)
        given["date"] = date.strftime(language.entry(f"common.date.{form}"))
    return Heading(**place.options(given, Heading))


def _logo(path: Path, place: Place) -> bytes:
    content = read_bytes(path, place)
    with place.blamed():
        return ExamHeading(logo=content or b"empty").logo


def _questions(value: Any, top: Place) -> tuple[Question, ...]:
    if not isinstance(value, list) or not value:
        raise (top / "question").error(
            'Start each question with the line [[question]], followed by kind = "tree" or another.'
        )
    if len(value) > _MOST_QUESTIONS:
        raise (top / "question").error(f"An exercise has at most {_MOST_QUESTIONS} questions.")
    return tuple(_question(k, item, top / f"question[{k}]") for k, item in enumerate(value, 1))


def _question(number: int, value: Any, place: Place) -> Question:
    given = place.table(value)
    kind = given.pop("kind", None)
    if not isinstance(kind, str) or kind not in KINDS:
        cause = "This key is missing." if kind is None else f'There is no kind "{kind}".'
        raise (place / "kind").error(f"{cause} {suggest(str(kind or ''), KINDS)}")
    for key in given:
        if key in _WHOLE_PAPER or belonging({key: None}, ReadOptions):
            raise (place / key).error("This holds for the whole exercise: move it to [settings].")
    given = place.options(given, KINDS[kind], Settings, Style, WorkingOptions, PaperOptions)
    own = belonging(given, KINDS[kind])
    settings = {key: item for key, item in given.items() if key not in own}
    if kind not in ("tree", "prune") and (named := [key for key in _OF_PRUNING if key in settings]):
        raise (place / named[0]).error('Pruning belongs to a question of kind "prune" or "tree".')
    return Question(number, kind, KINDS[kind](**own), settings, place)
