"""From an exercise file to a folder of variants, their solutions and their key."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from dtviz.errors import DtvizError
from dtviz.exam.exercise import Exercise
from dtviz.exam.loading import load_exercise
from dtviz.exam.options import is_exercise
from dtviz.exam.solving import Solved, solve
from dtviz.exam.variants.generate import series, settled_recipe
from dtviz.exam.variants.options import ExamOptions
from dtviz.exam.variants.sheets import csv_text, reading
from dtviz.explain.blocks import Document
from dtviz.figures.batch import Batch
from dtviz.folder import earlier_run, replace_run
from dtviz.options import sort_keywords
from dtviz.output import PathLike, refuse_overwriting
from dtviz.progress import notify, progress, report_progress
from dtviz.publishing import RenderOptions, render_all
from dtviz.render.workbook import key_workbook
from dtviz.wording.options import Style

_Files = dict[str, bytes]


@dataclass(frozen=True)
class _Paper:
    name: str
    """The stem of its files."""
    solved: Solved
    text: Document
    solution: Document

    @classmethod
    def of(cls, name: str, solved: Solved) -> "_Paper":
        return cls(name, solved, solved.text(), solved.solution())

    @property
    def code(self) -> str:
        return self.solved.code or self.name


def exam(exercise: PathLike, folder: PathLike, **options: Any) -> dict[str, Any]:
    """Write an exam to the folder, in place of any that dtviz wrote there. Returns its manifest.

    `options` are those of the command line, such as `variants=30`, `seed=1` or
    `format=["pdf", "moodle"]`.
    """
    own, rendering, style = sort_keywords(options, ExamOptions, RenderOptions, Style)
    chosen, folder = ExamOptions(**own), Path(folder)
    if not is_exercise(exercise):
        raise DtvizError(f'"{exercise}" is no exercise file (.toml). `dtviz new DATA` starts one.')
    loaded, earlier = load_exercise(exercise, **style), earlier_run(folder)
    refuse_overwriting((folder / name for name in earlier["files"]), loaded.files)
    with Batch(charts=True) as batch:
        count = chosen.variants
        papers, facts = _variants(loaded, count, chosen.seed) if count else _as_written(loaded)
        files = _documents(papers, chosen, RenderOptions(**rendering), batch)
        if "moodle" in chosen.format:
            files["moodle.xml"] = _moodle(papers, loaded, batch)
    if chosen.variants:
        files |= _tables(papers)
    files["key.xlsx"] = _key(papers)
    codes = [paper.code for paper in papers]
    run = {"dtviz": version("dtviz-reports"), "exercise": loaded.path.name}
    replace_run(folder, files, run | facts | {"variants": codes})
    if any(old != new for old, new in zip(earlier["variants"], codes, strict=False)):
        notify(f'These variants differ from those that "{folder}" held: discard any printed ones.')
    return earlier_run(folder)


def _as_written(exercise: Exercise) -> tuple[list[_Paper], dict[str, Any]]:
    if exercise.data is None and exercise.tree is None:
        raise DtvizError(f'"{exercise.path.name}" has only a schema: give --variants, such as 30.')
    return [_Paper.of("exam", solve(exercise))], {}


@contextmanager
def _step(message: str) -> Iterator[None]:
    """The many fits inside it keep their own progress to themselves."""
    report_progress(message)
    disabled, progress.disabled = progress.disabled, True
    try:
        yield
    finally:
        progress.disabled = disabled


def _variants(exercise: Exercise, count: int, seed: int) -> tuple[list[_Paper], dict[str, Any]]:
    with _step("Trying the constraints"):
        recipe = settled_recipe(exercise)
    items, papers, digits = series(recipe, seed), [], max(len(str(count)), 2)
    for number in range(1, count + 1):
        with _step(f"Making variant {number} of {count}"):
            item = next(items)
            solved = solve(exercise, item.table, item.validation, item.test, item.code)
            papers.append(_Paper.of(f"{number:0{digits}}", solved))
    return papers, {
        "seed": seed,
        "constraints": asdict(recipe.constraints),
        "reading": reading(recipe.columns.schema),
    }


def _documents(
    papers: Sequence[_Paper], chosen: ExamOptions, rendering: RenderOptions, batch: Batch
) -> _Files:
    formats = [kind for kind in dict.fromkeys(chosen.format) if kind != "moodle"]
    documents = {}
    for paper in papers if formats else ():
        documents[f"students/{paper.name}"] = paper.text
        documents[f"solutions/{paper.name}-solution"] = paper.solution
        if chosen.key_sheets:
            documents[f"solutions/{paper.name}-key"] = paper.solved.key()
    jobs = [(item, [f"{stem}.{kind}" for kind in formats]) for stem, item in documents.items()]
    files: _Files = {}
    for done, rendered in enumerate(render_all(jobs, rendering, batch), 1):
        report_progress(f"Typeset {done} of {len(jobs)} documents")
        files |= {path.as_posix(): content for path, content in rendered.files.items()}
    if "pdf" in formats and chosen.variants:
        from dtviz.render.merging import merged

        report_progress("Merging the PDFs")
        for name, suffix in (("students", ""), ("solutions", "-solution")):
            parts = {paper.code: files[f"{name}/{paper.name}{suffix}.pdf"] for paper in papers}
            files[f"{name}.pdf"] = merged(parts)
    return files


def _tables(papers: Sequence[_Paper]) -> _Files:
    """With a byte-order mark, or Excel would garble accents."""
    return {
        f"students/{paper.name}{suffix}.csv": csv_text(table).encode("utf-8-sig")
        for paper in papers
        for material in [paper.solved.material]
        for suffix, table in (
            ("", material.table),
            ("-validation", material.validation),
            ("-test", material.test),
        )
        if table
    }


def _key(papers: Sequence[_Paper]) -> bytes:
    entries = (
        (paper.code, answered.question.number, answer)
        for paper in papers
        for answered in paper.solved.answers
        for answer in answered.answers
    )
    return key_workbook(entries, papers[0].text.language)


def _moodle(papers: Sequence[_Paper], exercise: Exercise, batch: Batch) -> bytes:
    from dtviz.render.moodle import Cloze, moodle_xml

    title = exercise.title or exercise.path.stem

    def questions() -> Iterator[Cloze]:
        for done, paper in enumerate(papers, 1):
            report_progress(f"Writing Moodle question {done} of {len(papers)}")
            gaps = {f"question-{a.question.number}": a.gaps for a in paper.solved.answers}
            yield Cloze(f"{title} {paper.solved.code}".strip(), paper.text, gaps, paper.solution)

    return moodle_xml(title, questions(), batch)
