"""Any label comes back as typed from every format, read by another library."""

import io
import unicodedata

import pdfplumber
import pytest
import tinyhtml5
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pylatexenc import latexwalker, macrospec

from dtviz.figures.batch import Batch
from dtviz.publishing import RenderOptions, render_all
from tests.render.documents import AWKWARD, TIMES_IN_RUNNING_TEXT, document, formula, running_text

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(dollarmath_plugin)
SIGNS = "".join(c for c in map(chr, range(33, 127)) if not c.isalnum())
LABELS = st.lists(
    st.sampled_from([*SIGNS, *"ab1 èÀß«€", *(label for label in AWKWARD if label.isascii())]),
    max_size=4,
).map(lambda parts: "".join(parts) + "Q")

_MACROS = {"textquotedbl": '"', "textquotesingle": "'", "textasciigrave": "`", "kern": ""}
_MACROS |= {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "penalty": ""}


@pytest.fixture(scope="module")
def render():
    def render(sheet, *kinds):
        paths = [f"a.{kind}" for kind in kinds]
        [rendered] = render_all([(sheet, paths)], RenderOptions(fragment=True), batch)
        return {path.suffix[1:]: content for path, content in rendered.files.items()}

    with Batch() as batch:
        yield render


def squeezed(text):
    return "".join(unicodedata.normalize("NFC", text).split())


def read_html(source):
    """Its text, and the shape of its markup."""
    body = tinyhtml5.parse(source, namespace_html_elements=False).find("body")
    return "".join(body.itertext()), [e.tag for e in body.iter() if e.tag != "span"]


def read_latex(source):
    """Its text, and the commands that are not escapes."""
    body = source.partition("\\dtsetup\n\n")[2].replace("\\kern0pt ", "{}")
    context = macrospec.LatexContextDb()
    context.add_context_category("none")
    context.set_unknown_macro_spec(macrospec.MacroSpec(""))
    context.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
    body = body.replace("\\penalty900 ", "")
    nodes, *_ = latexwalker.LatexWalker(body, context, tolerant_parsing=False).get_latex_nodes()
    text, commands = [], []

    def walk(nodes):
        for node in nodes:
            name = getattr(node, "macroname", None)
            if name in _MACROS or name in set("#$%&_{}"):
                text.append(_MACROS.get(name, name))
            elif isinstance(node, latexwalker.LatexCharsNode):
                text.append(node.chars)
            elif not isinstance(node, latexwalker.LatexGroupNode):
                commands.append(name or node.nodeType().__name__)
            walk(getattr(node, "nodelist", ()))

    walk(nodes)
    return "".join(text), commands


READERS = {
    "html": read_html,
    "md": lambda source: read_html(MARKDOWN.render(source)),
    "tex": read_latex,
}


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(LABELS)
@example("1. Q")
@example("- Q")
@example("    $a$ **b** <b>Q")
@example("```Q")
def test_a_label_stays_text_in_every_format(render, label):
    files = render(document(running_text(label)), "pdf", *READERS)
    harmless = render(document(running_text("Q")), *READERS)
    for kind, read in READERS.items():
        text, markup = read(files[kind].decode())
        assert squeezed(text).count(squeezed(label)) == TIMES_IN_RUNNING_TEXT, kind
        assert markup == read(harmless[kind].decode())[1], kind
    with pdfplumber.open(io.BytesIO(files["pdf"])) as pdf:
        printed = "".join(c["text"] for c in pdf.pages[0].chars)
    assert squeezed(printed).count(squeezed(label)) == TIMES_IN_RUNNING_TEXT


@pytest.mark.parametrize("label", AWKWARD)
def test_a_label_never_leaves_its_formula_in_markdown(render, label):
    source = render(document(formula(label)), "md")["md"].decode()
    tokens = [child for token in MARKDOWN.parse(source) for child in token.children or ()]
    maths = [token.content for token in tokens if token.type == "math_inline"]
    outside = "".join(token.content for token in tokens if token.type == "text")
    assert squeezed(outside) == squeezed(f"Titolo{label}")
    assert maths and not set("<>|") & set("".join(maths))
