"""Every chart of seeded random tables, under random settings."""

import math

import pytest

import dtviz
from dtviz.figures.complexity import CostChart, LossChart
from dtviz.figures.figure import PAGE_HEIGHT, PAGE_WIDTH
from dtviz.figures.fonts import measure
from dtviz.figures.gains import GainChart
from dtviz.figures.thresholds import ThresholdChart
from dtviz.wording.options import Style
from tests.tables import random_case


def charts(trace, style):
    for node in trace.nodes[:6]:
        if node.bests():
            yield GainChart(node, style=style)
        names = tuple({c.attribute: 0 for c in node.bests() if c.split.threshold is not None})
        if names:
            yield ThresholdChart(node, names, style=style)
    yield CostChart(trace, style=style)
    if trace.pruning.best is not None:
        yield LossChart(trace, style=style)


@pytest.mark.parametrize("seed", range(30))
def test_every_word_and_point_of_a_chart_lies_inside_it(seed):
    frame, options = random_case(seed)
    trace = dtviz.fit(frame, **options | {"prune": "cost-complexity", "folds": 2})
    style = Style(["it", "en"][seed % 2])
    for chart in charts(trace, style):
        plot = chart.plot
        assert chart.alt
        assert plot.width <= PAGE_WIDTH
        assert plot.height <= PAGE_HEIGHT
        for panel in plot.panels:
            (left, bottom, width, height), x, y = panel.frame, panel.x, panel.y
            for note in panel.notes:
                size = measure(note.text, bold=note.bold)
                start = left + (note.x - x.low) / (x.high - x.low) * width + note.right
                start -= size * {"left": 0, "center": 0.5, "right": 1}[note.align]
                baseline = bottom + (note.y - y.low) / (y.high - y.low) * height + note.up
                assert 0 <= start <= plot.width - size
                assert 1.5 <= baseline <= plot.height - 6
            for series in panel.series:
                heights = [(at - y.low) / (y.high - y.low) for at in series.y if not math.isnan(at)]
                assert all(-1e-6 <= share <= 1 + 1e-6 for share in heights)
