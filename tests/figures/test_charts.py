"""The gains of the tennis table are those of Quinlan, Induction of Decision Trees (1986)."""

import math
import random
from datetime import date, timedelta

import numpy as np
import pytest
from matplotlib.figure import Figure

import dtviz
from dtviz.figures import scales
from dtviz.figures.batch import draw_all
from dtviz.figures.complexity import CostChart, LossChart
from dtviz.figures.gains import GainChart
from dtviz.figures.thresholds import ThresholdChart
from dtviz.wording.language import Language
from dtviz.wording.options import Style
from tests.figures.reading import texts


def axes(chart, panel=0):
    ax = Figure().add_subplot()
    chart.draw(ax, panel)
    return ax


def words(chart, panel=0):
    return [text.get_text() for text in axes(chart, panel).texts]


def ticks(chart):
    return [label.get_text() for label in axes(chart).get_xticklabels()]


def line(ax, label):
    [found] = (each for each in ax.lines if each.get_label().startswith(label))
    return found.get_xydata()


def test_bars_are_as_long_as_the_gains(tennis):
    ax = axes(GainChart(tennis.root))
    lengths = [bar.get_width() for bar in ax.patches]
    assert lengths == pytest.approx([0.246, 0.151, 0.048, 0.029], abs=1e-3)
    assert [text.get_text() for text in ax.texts] == [
        *("IG", "0,247 (scelto)", "0,152", "0,048", "0,029"),
        *("Outlook", "Humidity", "Wind", "Temperature"),
    ]


def test_a_tie_is_announced(grow):
    trace = grow({"a": "uuvv", "b": "uuvv", "y": "ppqq"})
    assert words(GainChart(trace.root))[1:3] == ["1,000 (scelto)", "1,000 (a pari merito)"]


def test_a_near_tie_gets_the_digits_that_show_the_winner(tennis):
    chart = GainChart(tennis.root, style=Style("en", decimals=1))
    assert words(chart)[1:3] == ["0.25 (chosen)", "0.15"]


def test_a_forced_split_is_shown_beside_the_best_even_beyond_the_cap():
    chart = GainChart(dtviz.fit("tennis.csv", force="Temperature").root, most=1)
    assert words(chart)[1:] == [
        *("0,247 (il migliore)", "0,029 (imposto)", "Outlook", "Temperature"),
        "altri 2 candidati non sono mostrati",
    ]


def test_an_inadmissible_split_is_named():
    chart = GainChart(dtviz.fit("tennis.csv", min_leaf=5).root)
    assert "0,247 (non ammissibile)" in words(chart)


def test_the_gain_ratio_comes_with_the_average_gain():
    chart = GainChart(dtviz.fit("tennis.csv", algorithm="c45").root)
    [average] = axes(chart).lines
    assert average.get_xdata()[0] == pytest.approx((0.246 + 0.151 + 0.048 + 0.029) / 4, abs=1e-3)
    assert words(chart, 1)[:4] == [
        "GR",
        "0,156 (scelto)",
        "0,152",
        "0,049 (guadagno sotto la media)",
    ]


def test_the_curve_has_every_threshold_and_decimal_commas(grow):
    trace = grow({"x": [0.1, 0.2, 0.3, 0.4], "y": "ppqq"}, criterion="gini")
    chart = ThresholdChart(trace.root, ("x",))
    expected = [[0.15, 1 / 6], [0.25, 1 / 2], [0.35, 1 / 6]]
    assert axes(chart).lines[0].get_xydata() == pytest.approx(np.array(expected))
    assert words(chart) == ["x ≤ 0,25: ΔGini = 0,5"]
    assert "0,2" in ticks(chart)


def test_dates_and_ordinals_are_written_as_such(grow):
    days = [date(2024, 1, 1) + timedelta(10 * n) for n in range(6)]
    trace = grow(
        {"day": days, "size": "SMLSML", "y": "ppqpqq"},
        ordinal="size=S,M,L",
        use="day",
        algorithm="cart",
    )
    assert ticks(ThresholdChart(trace.root, ("size",))) == ["≤ S", "≤ M"]
    assert {tick[-5:] for tick in ticks(ThresholdChart(trace.root, ("day",)))} == {"/2024"}


def test_a_long_curve_is_thinned_but_keeps_its_extremes():
    x, y = np.arange(200_000.0), np.random.default_rng(0).normal(size=200_000)
    kept = scales.outline(x, y)
    assert len(kept) < 310
    assert {0, y.argmin(), y.argmax(), len(x) - 1} <= set(kept)


@pytest.mark.parametrize("seed", range(30))
def test_ticks_say_where_they_stand(seed):
    rng = random.Random(seed)
    span = 10 ** rng.uniform(-4, 6)
    low = span * rng.uniform(-20, 20)
    axis = scales.Ruler(Language("it"), low, low + span, 250).linear()
    assert len(axis.ticks) >= 2
    for at, text in axis.ticks:
        assert low <= at <= low + span
        assert float(text.replace(",", ".").replace("−", "-")) == at


def test_the_envelope_is_the_lowest_of_the_lines():
    trace = dtviz.fit("tennis.csv", algorithm="cart", alpha=0.05)
    ax, steps = axes(CostChart(trace)), trace.pruning.steps
    for alpha, cost in line(ax, "costo minimo"):
        assert cost == pytest.approx(min(step.risk + alpha * step.leaves for step in steps))
    (left, low), (right, high) = line(ax, "albero scelto")
    assert (high - low) / (right - left) == pytest.approx(trace.summary.leaves)
    assert line(ax, "𝛼 = 0,05")[0, 0] == 0.05


def test_the_one_standard_error_line_and_the_chosen_tree():
    trace = dtviz.fit("tennis.csv", algorithm="cart", prune="cost-complexity")
    ax = axes(LossChart(trace))
    least = min(step.loss for step in trace.pruning.steps)
    limit = least + math.sqrt(least * (1 - least) / 14)
    assert line(ax, "minimo + 1")[:, 1] == pytest.approx([limit, limit])
    assert line(ax, "albero scelto")[0, 0] == trace.summary.leaves


def test_a_long_pruning_sequence_makes_a_small_chart(grow):
    rng = random.Random(0)
    x = [rng.random() for _ in range(2500)]
    columns = {"x": x, "y": [value + rng.random() for value in x]}
    trace = grow(columns, algorithm="cart", prune="cost-complexity", folds=2)
    assert len(trace.pruning.steps) > 1000
    for drawing in draw_all([CostChart(trace), LossChart(trace)]):
        assert len(drawing.svg) < 30_000
        assert f"albero scelto: {trace.summary.leaves} foglie" in texts(drawing.svg)


def test_charts_without_their_data_say_what_is_lacking(tennis):
    for chart, cause in [
        (GainChart(tennis.node(2)), "no gains"),
        (ThresholdChart(tennis.root, ("Wind",)), "no threshold"),
        (CostChart(tennis), "--prune cost-complexity"),
        (LossChart(dtviz.fit("tennis.csv", alpha=0.1)), "held-out"),
    ]:
        with pytest.raises(dtviz.DtvizError, match=cause):
            draw_all([chart])
