import io
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pdfplumber
import pytest

from dtviz import DtvizError
from dtviz.explain import blocks as b
from dtviz.publishing import RenderOptions, publish, render_all
from dtviz.render import press
from tests.render import documents
from tests.render.documents import document


@pytest.fixture(scope="module")
def illustrated():
    return document(*map(b.Picture, documents.figures()))


def pages_of(content):
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        return [page.extract_text() for page in pdf.pages]


def test_many_documents_come_in_order_and_as_each_would_alone(monkeypatch, caplog):
    monkeypatch.setattr(press, "CORES", 2)
    sheets = [document(*[b.Paragraph(f"n{k} \U00050000"), b.PageBreak()] * k) for k in range(1, 7)]
    many = list(render_all((sheet, ["a.pdf", "a.md"]) for sheet in sheets))
    assert [rendered.pages for rendered in many] == [1, 2, 3, 4, 5, 6]
    assert len(caplog.messages) == 1 and "U+50000" in caplog.text
    assert list(render_all([(sheets[4], ["a.pdf", "a.md"])])) == [many[4]]


def test_drafts_are_taken_until_one_is_short_enough(tmp_path):
    drafts = (document(*[b.Paragraph("x"), b.PageBreak()] * k) for k in (4, 2, 1))
    publish(drafts, tmp_path / "a.pdf", most_pages=3)
    assert len(pages_of((tmp_path / "a.pdf").read_bytes())) == 2


def test_extras_reach_the_browser_and_never_the_pdf(tmp_path):
    page = "<html><head></head><body>{{ body }}<p>{{ extras | tojson }}</p></body></html>"
    (tmp_path / "page.html").write_text(page, "utf-8")
    sheet = document(b.Section("Uno", (), "uno"), extras={"answer": 42})
    [rendered] = render_all([(sheet, ["a.pdf", "a.html"])], RenderOptions(templates=tmp_path))
    html = rendered.files[Path("a.html")].decode()
    assert '{"answer": 42}' in html and 'id="uno"' in html
    assert "42" not in pages_of(rendered.files[Path("a.pdf")])[0]


def test_an_exam_in_every_format(caplog):
    paths = [Path(f"a.{kind}") for kind in ("pdf", "html", "tex", "md")]
    [rendered] = render_all([(document(*documents.exam()), paths)])
    first, second = pages_of(rendered.files[paths[0]])
    assert first.count("Titolo") == 1 and "Matricola" in first and "(1 punto)" in first
    assert "(2,5 punti)" in second and caplog.messages == []
    for path in paths[1:]:
        assert all(word in rendered.files[path].decode() for word in ("Matricola", "2,5 punti"))
    assert rendered.files[Path("a-figure-1.svg")] == documents.LOGO
    with pdfplumber.open(io.BytesIO(rendered.files[Path("a-figure-1.pdf")])) as logo:
        assert [page.width / page.height for page in logo.pages] == [1.5]


@pytest.mark.parametrize("logo", [b"GIF89a", b"<svg><unclosed"])
def test_a_logo_that_is_no_picture_is_refused(tmp_path, logo):
    with pytest.raises(DtvizError, match="logo"):
        publish(document(*documents.exam(logo)), tmp_path / "a.tex")


def test_figures_go_beside_the_file_under_safe_names(illustrated, tmp_path):
    names = ["è 50% (a).md", "à 50% (a).md", "è 50% (a).tex"]
    publish(illustrated, *(tmp_path / name for name in names))
    sources = [(tmp_path / name).read_text("utf-8") for name in names]
    cited = [re.findall(r"[({]([\w-]+\.(?:svg|pdf))[)}]", text, re.ASCII) for text in sources]
    assert list(map(len, cited)) == [7, 7, 2] and sources[2].count(r"\begin{forest}") == 5
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(sum(cited, names))
    for name in cited[0]:
        assert "Outlook" in "".join(ElementTree.parse(tmp_path / name).getroot().itertext())


def test_nothing_is_written_if_a_figure_would_replace_an_input(illustrated, tmp_path):
    (own := tmp_path / "a-figure-1.svg").write_text("mine", "utf-8")
    with pytest.raises(DtvizError, match="is an input"):
        publish(illustrated, tmp_path / "a.md", inputs=[own])
    assert list(tmp_path.iterdir()) == [own] and own.read_text("utf-8") == "mine"


def test_without_pango_every_other_format_is_written(illustrated, tmp_path, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library')", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    with pytest.raises(DtvizError, match="Pango"):
        publish(illustrated, *(tmp_path / f"a.{kind}" for kind in ("pdf", "tex", "md")))
    assert sorted(path.name for path in tmp_path.glob("a.*")) == ["a.md", "a.tex"]
    with pytest.raises(DtvizError, match="Pango"):
        list(render_all([(document(), ["a.pdf"])] * 3))


def test_a_script_that_pdflatex_lacks_is_named(tmp_path, caplog):
    publish(document(b.Paragraph("日 Ωμέγα età")), tmp_path / "a.tex")
    assert len(caplog.messages) == 1 and "cannot set 日 (U+65E5), so" in caplog.text


@pytest.mark.parametrize(
    ("name", "template"),
    [("latex/paragraph.tex", "<< text(this.text) >>!"), ("paragraph.md", "{{ text(this.text) }}!")],
)
def test_own_templates_for_source_formats(tmp_path, name, template):
    (tmp_path / "latex").mkdir()
    (own := tmp_path / name).write_text(template, "utf-8")
    path = tmp_path / f"a{own.suffix}"
    publish(document(b.Paragraph("a&b")), path, options=RenderOptions(templates=tmp_path))
    assert "a\\&b!" in path.read_text("utf-8")
