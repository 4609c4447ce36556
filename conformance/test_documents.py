"""Model documentation of public data sets."""

import re
import subprocess

import numpy as np
import pytest
from sklearn import metrics

import dtviz
from dtviz.analysis.decision import Decision
from dtviz.analysis.review import Review
from dtviz.documenting import document
from dtviz.engine.fit import fit_table
from dtviz.preparing import settings_for
from dtviz.table.read import read_table

LEAK = "Una colonna rivela la risposta"


@pytest.mark.parametrize(
    ("name", "target", "ignore"),
    [
        ("heart", "output", ()),
        ("titanic", "survived", ()),
        ("titanic", "survived", ("alive",)),
        ("penguins", "species", ()),
        ("adult", "class", ()),
        ("Hitters", "Salary", ()),
    ],
)
def test_a_document_of_at_most_15_pages(shared, tmp_path, caplog, name, target, ignore):
    trace = dtviz.fit(shared / "data" / f"{name}.csv", target, ignore=ignore)
    document(trace, tmp_path / "d.pdf", tmp_path / "d.html")
    read = subprocess.run(["pdftotext", tmp_path / "d.pdf", "-"], capture_output=True, check=True)
    pages = [" ".join(page.split()) for page in read.stdout.decode().split("\f")[:-1]]
    assert 4 <= len(pages) <= 15
    assert "Scopo e responsabilità" in pages[1] and "Riproducibilità" in " ".join(pages[-2:])
    assert trace.fingerprint in pages[0]
    assert (LEAK in pages[0]) == (name == "titanic" and not ignore)
    assert not re.search(r"\bnan\b", " ".join(pages))
    assert not [record for record in caplog.records if record.name.startswith("weasyprint")]
    if name == "Hitters":
        source = (tmp_path / "d.html").read_text("utf-8")
        assert not [player for player in trace.table.labels if player.lstrip("-") in source]


@pytest.mark.parametrize("seed", range(10))
def test_credit_with_one_bad_in_ten_ranks_risk_better_than_chance(shared, seed):
    """The bad customers that the resampling leaves out, and a tenth of the good ones, judge."""
    table, random = read_table(shared / "data" / "credit-g.arff"), np.random.default_rng(seed)
    code = table.schema.classes.index("bad")
    good, bad = (
        random.permutation(np.flatnonzero(side)) for side in (table.y != code, table.y == code)
    )
    training, test = (
        table.take(np.r_[good[:630], bad[:70]]),
        table.take(np.r_[good[630:], bad[70:]]),
    )
    trace = fit_table(training, settings_for(training, {}))
    auc = Review(trace, Decision.of(trace, None, None), test).unseen.scores["auc"]
    risk = trace.answer(test).estimates[:, code]
    assert auc.value == pytest.approx(metrics.roc_auc_score(test.y == code, risk))
    assert auc.low > 0.5
