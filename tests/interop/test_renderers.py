import pytest

import dtviz
from dtviz.wording.language import Language, _catalogue
from tests.interop.models import data, fitted

pytestmark = pytest.mark.filterwarnings("ignore:Found unknown categories")


@pytest.mark.parametrize("seed", [1, 3, 5])
def test_every_renderer_takes_an_imported_tree(seed, tmp_path):
    model, x, y, weights = fitted(seed)
    trace = dtviz.from_sklearn(model, x, y, sample_weight=weights)
    new = data(7, 6, gaps=0.3, strangers=True)[0]
    dtviz.report(trace, tmp_path / "s.html", classify=new, compare_splits=True, nodes=3)
    dtviz.document(trace, tmp_path / "d.html")
    dtviz.tree(trace, tmp_path / "t.svg")
    dtviz.gains(trace, tmp_path / "g.svg")
    assert "scikit-learn" in (tmp_path / "s.html").read_text("utf-8")
    for name in ("s.html", "d.html", "t.svg", "g.svg"):
        assert trace.fingerprint in (tmp_path / name).read_text("utf-8")


def test_every_sentence_for_imported_trees_replaces_a_usual_one():
    for key, sentence in _catalogue("it", "imported").items():
        assert Language("it", "imported").entry(key) == sentence != Language("it").entry(key)
