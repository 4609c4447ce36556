"""Write small exercise files, and read what they give."""

from dtviz.exam.opening import open_exercise
from dtviz.explain.exam.answers import Choice
from dtviz.figures.figure import Drawing
from dtviz.render.html import render_html
from tests.explain.reading import TEMPLATES, text, tinyhtml5

TENNIS = 'data = "tennis.csv"'


def written(folder, *questions, top=TENNIS, settings=""):
    """Each question is its keys, parted by " | "."""
    blocks = [f"[[question]]\n{question}" for question in questions]
    source = "\n".join(["format = 1", top, "[settings]", 'lang = "en"', settings, *blocks])
    path = folder / "exercise.toml"
    path.write_text(source.replace(" | ", "\n"), encoding="utf-8")
    return path


def solved(folder, *questions, **parts):
    return open_exercise(written(folder, *questions, **parts))


def results(answered):
    """By label: a number, or the accepted choices."""
    return {a.label: a.accepted if isinstance(a, Choice) else a.value for a in answered.answers}


def page(document):
    blanks = [Drawing("<svg></svg>", 10, 10) for _ in document.figures]
    html = render_html(document, blanks, TEMPLATES)
    return tinyhtml5.parse(html, namespace_html_elements=False).find("body")


def words(document):
    return text(page(document))
