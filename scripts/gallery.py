"""Rebuild the samples in reports/gallery/. The same version of dtviz gives the same bytes."""

import logging
from pathlib import Path

import pdfplumber
from PIL import Image
from sklearn.datasets import load_wine

import dtviz

GALLERY = Path(__file__).parents[1] / "reports" / "gallery"
DAYS = ["Sunny,Cool,High,Strong", "Rain,Hot,Normal,Weak", "Overcast,Cool,High,Strong"]
SHOWN_PAGES = (1, 4)
GUTTER = 8


def spread(pdf: Path, picture: Path) -> None:
    """Two pages side by side, for the README."""
    with pdfplumber.open(pdf) as document:
        pages = [document.pages[n].to_image(110, antialias=True).original for n in SHOWN_PAGES]
    width, height = pages[0].size
    sheet = Image.new("RGB", (2 * width + 3 * GUTTER, height + 2 * GUTTER), "lightgrey")
    for place, page in enumerate(pages):
        sheet.paste(page, (GUTTER + place * (width + GUTTER), GUTTER))
    sheet.quantize(64, Image.Quantize.FASTOCTREE).save(picture, optimize=True)


logging.getLogger("dtviz").setLevel(logging.ERROR)
dtviz.report(dtviz.fit("tennis.csv"), GALLERY / "tennis.pdf", classify=DAYS)
spread(GALLERY / "tennis.pdf", GALLERY / "tennis.png")
for part in ("text", "solution"):
    dtviz.report("potatura.toml", GALLERY / f"potatura-{part}.pdf", part=part)
wine = load_wine(as_frame=True).frame
about = {"data": "UCI Wine, by M. Forina et al. (PARVUS), as scikit-learn ships it."}
dtviz.document(dtviz.fit(wine, "target"), GALLERY / "wine-model.pdf", lang="en", about=about)
