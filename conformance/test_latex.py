"""pdflatex compiles what dtviz writes, as a document and as a fragment, and prints its text.

Debian: texlive-latex-extra, texlive-pictures, texlive-lang-italian and lmodern.
"""

import io
import re
import subprocess
from importlib.resources import files

import pdfplumber
import pytest
from PIL import Image

import dtviz
from dtviz import documenting
from dtviz.exam.loading import load_exercise
from dtviz.exam.solving import solve
from dtviz.exam.variants.generate import variant
from dtviz.explain import blocks as b
from dtviz.publishing import RenderOptions, publish
from dtviz.render.latex_text import coded, escaped
from tests.render import documents
from tests.render.documents import AWKWARD, document

EXAMPLES = sorted(path.name for path in files("dtviz.examples").iterdir())
LONG = "una colonna dal nome davvero molto lungo, che da sola riempie quasi tutta una riga"

both_ways = pytest.mark.parametrize("fragment", [False, True], ids=["document", "fragment"])


def compiled(path, fragment):
    """The text of the PDF. A fragment goes into a plain article, with the packages it names."""
    if fragment:
        packages = re.findall(r"^%\s+(\\usepackage.*)", path.read_text("utf-8"), re.MULTILINE)
        body = rf"\begin{{document}}\input{{{path.name}}}\end{{document}}"
        path = path.with_name("host.tex")
        path.write_text("\n".join([r"\documentclass{article}", *packages, body]), "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    for _ in range(2):
        run = subprocess.run([*command, path.name], cwd=path.parent, capture_output=True)
        log = path.with_suffix(".log").read_text("latin-1")
        assert run.returncode == 0, log[-2000:]
        if "Rerun" not in log:  # a long table settles its columns in the second run
            break
    assert re.findall(r"^(?:Overfull|Missing character|LaTeX Font Warning).*", log, re.M) == []
    with pdfplumber.open(path.with_suffix(".pdf")) as pdf:
        assert all(c["x1"] <= page.width - 45 for page in pdf.pages for c in page.chars)
        return "".join(c["text"] for page in pdf.pages for c in page.chars)


def printed(folder, fragment, *blocks):
    publish(document(*blocks), folder / "a.tex", options=RenderOptions(fragment=fragment))
    return compiled(folder / "a.tex", fragment)


@both_ways
@pytest.mark.parametrize("name", [name for name in EXAMPLES if name.endswith(".csv")])
def test_the_sheet_of_each_table(tmp_path, name, fragment):
    trace = dtviz.fit(name)
    dtviz.report(trace, tmp_path / "a.tex", fragment=fragment)
    assert trace.root.split.attribute.name in compiled(tmp_path / "a.tex", fragment)


@both_ways
@pytest.mark.parametrize("paper", ["text", "solution"])
@pytest.mark.parametrize("name", [name for name in EXAMPLES if name.endswith(".toml")])
def test_the_papers_of_each_exercise(tmp_path, name, paper, fragment):
    exercise = load_exercise(name)
    tables = variant(exercise, seed=1, number=1).tables if exercise.variants else {}
    sheet = getattr(solve(exercise, **tables), paper)()
    publish(sheet, tmp_path / "a.tex", options=RenderOptions(fragment=fragment))
    questions = [block for block in sheet.blocks if getattr(block, "points", None) is not None]
    text = compiled(tmp_path / "a.tex", fragment)
    assert len(re.findall(r"\([\d,.]+p(?:unt[oi]|oints?)\)", text)) >= len(questions) > 0


@both_ways
@pytest.mark.parametrize(
    ("name", "settings", "lang"),
    [
        ("labor.arff", {"algorithm": "j48"}, "it"),
        ("Hitters.csv", {"target": "Salary"}, "en"),
    ],
)
def test_the_sheet_of_public_data(shared, tmp_path, name, settings, lang, fragment):
    trace = dtviz.fit(shared / "data" / name, **settings)
    dtviz.report(trace, tmp_path / "a.tex", fragment=fragment, lang=lang, nodes=1)
    assert trace.root.split.attribute.name in compiled(tmp_path / "a.tex", fragment)


@both_ways
def test_the_documentation_of_a_model(shared, tmp_path, fragment):
    trace = dtviz.fit(shared / "data" / "heart.csv", "output")
    documenting.document(trace, tmp_path / "a.tex", fragment=fragment)
    assert trace.fingerprint in compiled(tmp_path / "a.tex", fragment)


@both_ways
@pytest.mark.parametrize(
    ("labels", "name"),
    [(AWKWARD, "R&D <b>"), ([LONG, LONG.replace(" ", "_"), "日本語のラベル"], LONG.upper())],
    ids=["markup", "long"],
)
def test_the_sheet_of_awkward_labels(tmp_path, labels, name, fragment):
    dtviz.report(documents.trace_of(labels, name), tmp_path / "a.tex", fragment=fragment)
    assert "<i>sì</i>" in compiled(tmp_path / "a.tex", fragment)


@both_ways
def test_awkward_labels_print_as_typed_in_every_block(tmp_path, fragment):
    labels = [f"{label}Q" for label in AWKWARD if label.isascii()]
    blocks = [make(x) for x in labels for make in (documents.running_text, documents.formula)]
    text = printed(tmp_path, fragment, *blocks)
    counts = {label: text.count(label.replace(" ", "")) for label in labels}
    assert counts == dict.fromkeys(labels, documents.TIMES_IN_RUNNING_TEXT + 4)


def test_every_character_that_is_not_coded_has_a_glyph(tmp_path):
    characters = [c for c in map(chr, range(0x20000)) if c.isprintable() and not coded(escaped(c))]
    lines = ["".join(characters[at : at + 20]) for at in range(0, len(characters), 20)]
    blocks = [block for line in lines for block in (b.Paragraph(line), documents.formula(line))]
    assert "àáâã" in printed(tmp_path, False, *blocks, b.Code("\n".join(lines)))


@both_ways
def test_trees_in_every_state_and_other_figures(tmp_path, fragment):
    text = printed(tmp_path, fragment, *map(b.Picture, documents.figures()))
    assert all(words in text for words in ("g=5%", "?", "ParteB", "segueinB", "altri2rami"))
    assert text.count("Outlook") == len(documents.figures())


@both_ways
@pytest.mark.parametrize("kind", ["SVG", "PNG", "JPEG"])
def test_an_exam_with_a_logo(tmp_path, kind, fragment):
    logo = io.BytesIO(documents.LOGO if kind == "SVG" else b"")
    if kind != "SVG":
        Image.new("RGB", (900, 100), "navy").save(logo, kind)
    text = printed(tmp_path, fragment, *documents.exam(logo.getvalue()))
    assert text.count("Titolo") == 1 and "(1punto)" in text and "(2,5punti)" in text


@both_ways
def test_a_long_wide_table_and_a_deep_list(tmp_path, fragment):
    rows = tuple(b.Row((f"riga{k}", LONG, *["123456,789"] * 7)) for k in range(60))
    items = None
    for depth in range(30):
        items = b.Items((b.Item(f"livello{depth}", items),))
    text = printed(tmp_path, fragment, b.Grid(("Testa", *"abcdefgh"), rows, "llrrrrrrr"), items)
    assert text.count("Testa") > 1 and "riga59" in text and "livello0" in text
