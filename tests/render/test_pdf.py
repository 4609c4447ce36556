import io

import pdfplumber

from dtviz.explain import blocks as b
from dtviz.formula.equation import equate
from dtviz.formula.expression import Sqrt, Symbol
from dtviz.publishing import render_all
from dtviz.render.pdf import typeset
from dtviz.render.print_source import print_source
from dtviz.render.templates import environment
from tests.render.documents import document


def test_a_line_that_is_just_full_does_not_break_early():
    text = "La tabella contiene molti esempi e si vuole prevedere la classe <strong>Esito</strong>"
    body = "".join(f'<p style="width:{width}pt">{text}</p>' for width in range(220, 420))
    page = f"<html><head></head><body>{body}</body></html>"
    content = typeset(print_source(page, environment())).content
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        lines = [line for page in pdf.pages for line in page.extract_text().splitlines()]
    assert sum(line.startswith("La tabella") for line in lines) == 200


def words_and_letters(*blocks):
    [rendered] = render_all([(document(*blocks), ["a.pdf"])])
    with pdfplumber.open(io.BytesIO(*rendered.files.values())) as pdf:
        return [word["text"] for page in pdf.pages for word in page.extract_words()], pdf.chars


def test_a_crowded_table_breaks_only_a_very_long_word():
    head = ("Nodo", "Una intestazione piuttosto prolissa", "Condizione", "Codice")
    rows = [b.Row(("1", "2", "parola " * 20 * k, "x" * 150)) for k in range(1, 5)]
    words, letters = words_and_letters(*(b.Grid(head, (row,), "rrll") for row in rows))
    assert [words.count(word) for word in ("Nodo", "intestazione", "parola")] == [4, 4, 200]
    assert max(letter["x1"] for letter in letters) < 546


def test_nested_fractions_and_scripts_are_legible():
    z, n = Symbol("z"), Symbol("N", Symbol("t"))
    wilson = (z**2 / (2 * n) + Sqrt(z**2 / n**2)) / (1 + z**2 / n)
    table = b.Grid((n,), (b.Row((wilson,)),), "c")
    _, letters = words_and_letters(b.Formula((equate(wilson),)), b.Paragraph(wilson, "note"), table)
    assert min(letter["size"] for letter in letters) > 6.99


def lines_by_page(gap, block):
    """The block, after filling all but `gap` pt of the first page."""
    filler = (b.AnswerSpace(300), b.AnswerSpace(360 - gap))
    [rendered] = render_all([(document(*filler, block), ["a.pdf"])])
    with pdfplumber.open(io.BytesIO(*rendered.files.values())) as pdf:
        return [page.extract_text().count("riga") for page in pdf.pages]


def test_a_table_leaves_no_row_alone_on_a_page():
    table = b.Grid(("A",), (b.Row(("riga",)),) * 12, "l")
    breaks = [lines_by_page(gap, table) for gap in range(130, 200, 10)]
    assert [10, 2] in breaks
    assert [11, 1] not in breaks


def test_a_short_program_is_not_split():
    assert lines_by_page(150, b.Code("riga\n" * 25)) == [0, 25]
