import io

import pdfplumber

from dtviz.render.pdf import print_source, typeset
from dtviz.render.templates import environment


def test_a_line_that_is_just_full_does_not_break_early():
    text = "La tabella contiene molti esempi e si vuole prevedere la classe <strong>Esito</strong>"
    body = "".join(f'<p style="width:{width}pt">{text}</p>' for width in range(220, 420))
    page = f"<html><head></head><body>{body}</body></html>"
    content = typeset(print_source(page, environment())).content
    with pdfplumber.open(io.BytesIO(content)) as document:
        lines = [line for page in document.pages for line in page.extract_text().splitlines()]
    assert sum(line.startswith("La tabella") for line in lines) == 200
