"""Documents with every kind of block, around labels that are markup in some format."""

from dataclasses import dataclass

import pandas as pd

import dtviz
from dtviz.explain import blocks as b
from dtviz.figures.gains import GainChart
from dtviz.figures.layout import Room
from dtviz.figures.pages import paginate
from dtviz.figures.tree import TreeFigure
from dtviz.formula.equation import equate
from dtviz.formula.expression import Bars, Symbol, literal
from dtviz.wording.language import Language

AWKWARD = [
    *("R&D", "<=30", "<vuoto>", '15"', "a\\", "08:30", "50%", "a_b", "{{x}}", "$5-$9", "l'età"),
    *("[a, b]", "*x*", "a|b", "`c`", "#1", "1. a", "- b", "~^", "--", "<<a>>", "!`", "a]", "&amp;"),
    *(r"\end{document}", "^^5c", "www.a.it", ":ok:", "![a](b)", "</style>", "<% x %>", "Ωμέγα"),
]
LOGO = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 4"><circle r="2" cx="3" cy="2"/></svg>'
)


@dataclass(frozen=True, eq=False)
class OtherTree(TreeFigure):
    """A figure that no format knows."""


def document(*blocks, title="Titolo", **more):
    return b.Document(Language("it"), title, "", "", blocks, **more)


def running_text(label):
    """The label, once in each block that holds text."""
    tones = ("plain", "lead", "result", "note", "finding", "warning")
    rows = tuple(b.Row((label, "z"), tone) for tone in ("plain", "chosen", "muted", "total"))
    facts = (b.Fact(label, "z"), b.Fact("z", label), b.Fact("z", "z", label))
    blocks = (
        *(b.Paragraph(label, tone) for tone in tones),
        b.Paragraph(("z ", b.Strong(label), " z ", b.ClassName(label, "#0072b2"))),
        b.Items((b.Item(label, b.Items((b.Item(label),), "none")),), "number"),
        b.Grid((label, "z"), rows, "lr"),
        b.Facts(facts),
        b.Facts(facts, prominent=True),
        b.Beside((b.Stack((b.Paragraph(label),)),)),
        b.Code(label),
    )
    return b.Section(label, blocks, points=1.5)


TIMES_IN_RUNNING_TEXT = 6 + 2 + 2 + 5 + 3 + 3 + 1 + 1 + 1


def formula(label):
    rows = Symbol("S")
    share = Bars(rows.sub(label)) / Bars(rows)
    return b.Formula((equate(Symbol(label)(rows, label), share, literal(0.5)),), "", label)


def exam(logo=LOGO, label="R&D"):
    heading = b.ExamHeading(label, label, label, logo, (label, "Matricola"))
    question = b.Section("Domanda", (b.AnswerSpace(100), b.PageBreak()), points=1)
    return [heading, question, b.Section("Altra", (b.AnswerSpace(5000),), points=2.5)]


def trace_of(labels, name="R&D <b>", **settings):
    """A tree with a branch for each label."""
    classes = ["<i>sì</i>", "5% & $"] * len(labels)
    frame = pd.DataFrame({name: labels * 2, "{y}": classes[: len(labels)] * 2})
    return dtviz.fit(frame, "{y}", use=name, **settings)


def figures():
    """A tree in each of its states, a chart, and a figure of an unknown kind."""
    root = dtviz.fit("tennis.csv").root
    return [
        TreeFigure(root, cutting={1}, remarks={1: "g = 5%"}, path={0, 3, 6}),
        TreeFigure(root, expanded={0}, current=1, compact=True),
        TreeFigure(root, pruned={1}, dropped={3}),
        *paginate(TreeFigure(root), 2, Room(200, 700, 400)).parts,
        GainChart(root),
        OtherTree(root),
    ]
