"""Many PDFs as one, to print on both sides."""

import io
from collections.abc import Mapping

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject


def merged(pdfs: Mapping[str, bytes]) -> bytes:
    """By their codes, in ASCII. Each starts on an odd page, and has a bookmark."""
    writer = PdfWriter()
    for code, content in pdfs.items():
        first = len(writer.pages)
        for page in PdfReader(io.BytesIO(content)).pages:
            # Every variant has a formula (1): a link would lead to another's.
            writer.add_page(page, excluded_keys=["/Annots"])
        writer.add_outline_item(title=code, page_number=first)
        if len(writer.pages) % 2:
            _add_back(writer, code)
    writer.metadata = {"/Creator": "dtviz"}
    writer.write(output := io.BytesIO())
    return output.getvalue()


def _add_back(writer: PdfWriter, code: str) -> None:
    """A page that is blank but for the code, in a font that every printer has."""
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Times-Roman"}
    face = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    fonts = DictionaryObject({NameObject("/Code"): face})
    page = writer.add_blank_page()
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    stream = ContentStream(None, writer)
    stream.set_data(f"0.29 g BT /Code 8 Tf 51 20 Td ({code}) Tj ET".encode("ascii"))
    page.replace_contents(stream)
