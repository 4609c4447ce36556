"""Every printed figure is the exact value rounded half up, with = only where it is exact."""

import random
from importlib.resources import files

import pytest

import dtviz
from tests.explain.audit import Audit, Contest, Rows
from tests.explain.reading import grids, part, sheet_of, text

BUNDLED = {"tennis": "PlayTennis", "abbigliamento": "Abbigliamento", "pazienti": "Malattia"}
SETTINGS = [
    {"criterion": "entropy"},
    {"criterion": "gini", "splits": "both"},
    {"criterion": "error", "operator": "<"},
    {"criterion": "gain-ratio"},
    {"algorithm": "c45", "prune": "none"},
    {"algorithm": "cart", "criterion": "gini"},
    {"algorithm": "cart", "criterion": "mse"},
    {"algorithm": "id3", "criterion": "sdr"},
]


def measure_of(trace):
    return trace.settings.criterion.replace("gain-ratio", "entropy")


def random_table(path, seed, numeric_target):
    rng = random.Random(seed)
    gaps, classes = rng.choice([0, 0.12]), rng.choice(["NY", "ABC"])
    lines = ["a,b,x,w,y"]
    for _ in range(rng.randint(8, 16)):
        cells = [rng.choice("pqr"), rng.choice("st"), str(rng.randint(0, 12) / 2)]
        target = str(rng.randint(-20, 99) / 10) if numeric_target else rng.choice(classes)
        cells = ["" if rng.random() < gaps else cell for cell in cells]
        lines.append(",".join([*cells, rng.choice(["1", "2", "0.5"]), target]))
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def audited(path, settings, lang, weight=None, decimals=3):
    aside = {"weight": "w"} if weight else {"ignore": "w"}
    trace = dtviz.fit(path, "y", use=["a", "b", "x"], **aside, **settings)
    spread = trace.settings.missing_rule == "fractional"
    rows = Rows.read(path, "y", measure_of(trace), spread, weight)
    page = sheet_of(trace, lang, decimals, detail="full")
    return page, rows, Audit(page, rows, decimals)


def printed_by(page):
    """Run the sheet's own program."""
    lines = []
    exec("".join(page.find(".//code").itertext()), {"print": lambda *line: lines.append(line)})
    return lines


@pytest.mark.parametrize(
    ("criterion", "lang"),
    [("entropy", "it"), ("gini", "en"), ("gain-ratio", "it"), ("error", "en")],
)
@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_sheets(name, criterion, lang):
    path = files("dtviz.examples") / f"{name}.csv"
    trace = dtviz.fit(path, criterion=criterion)
    audit = Audit(sheet_of(trace, lang), Rows.read(path, BUNDLED[name], measure_of(trace)))
    assert audit.checked > 30


@pytest.mark.parametrize("seed", range(32))
def test_random_sheets_and_their_programs(tmp_path, seed):
    settings = SETTINGS[seed % len(SETTINGS)]
    path = random_table(tmp_path / "t.csv", seed, settings.get("criterion") in ("mse", "sdr"))
    weight, decimals = "w" if seed % 3 == 0 else None, 3 + (seed % 5 == 0)
    page, rows, audit = audited(path, settings, ["it", "en"][seed // 8 % 2], weight, decimals)
    assert audit.checked > 20

    (_, impurity), *tests = printed_by(page)
    assert impurity == pytest.approx(rows.impurity, abs=1e-6)
    assert tests
    for name, *figures in tests:
        for symbol, figure in zip(figures[::2], figures[1::2], strict=True):
            assert figure == pytest.approx(Contest(rows, name).figure(symbol), abs=1e-6)


@pytest.mark.parametrize(
    ("right", "wrong"), [("0,247", "0,246"), ("0,637", "0,638"), ("≈", "="), ("0,811", "0,81")]
)
def test_the_audit_notices_a_wrong_figure(right, wrong):
    path = files("dtviz.examples") / "tennis.csv"
    page = sheet_of(dtviz.fit(path))
    token = next(e for e in part(page, "node-0").iter() if e.text == right and "Math" in e.tag)
    token.text = wrong
    with pytest.raises((AssertionError, ValueError)):
        Audit(page, Rows.read(path, "PlayTennis", "entropy"))


def test_published_figures_of_the_tennis_root():
    """Witten and Frank, Data Mining, table 4.7."""
    page = sheet_of(dtviz.fit("tennis.csv", criterion="gain-ratio"), "en")
    assert grids(part(page, "node-0"), "scores")[0][1:] == [
        ["Outlook", "0.694", "0.247", "1.577", "0.156"],
        ["Humidity", "0.788", "0.152", "1", "0.152"],
        ["Wind", "0.892", "0.048", "0.985", "0.049"],
        ["Temperature", "0.911", "0.029", "1.557", "0.019"],
    ]


def test_a_gain_of_exactly_zero_is_not_approximate():
    assert "IG(S,Genere) ≈0,918−0,918 =0 " in text(
        part(sheet_of(dtviz.fit("pazienti.csv")), "node-0")
    )
