"""Saved traces."""

import json
from pathlib import Path

import numpy as np
import pytest

import dtviz
from dtviz import DtvizError
from dtviz.trace import saving
from tests.tables import random_case, random_table

PRUNINGS = [
    {},
    {"prune": "cost-complexity", "folds": 3},
    {"prune": "reduced-error"},
    {"max_leaves": 3, "force": "side"},
]


def through_a_file(trace, folder, **options):
    trace.save(folder / "trace.json", **options)
    return dtviz.load(folder / "trace.json")


@pytest.mark.parametrize("seed", range(60))
def test_a_trace_comes_back_whole(seed, tmp_path):
    frame, options = random_case(seed)
    options |= PRUNINGS[seed % 4] | ({"min_branch": 1, "min_leaf": 0} if seed % 4 == 3 else {})
    if seed % 5 == 0:
        frame, options = random_table(seed, gaps=0.1, rows=60), {"target": "y", "algorithm": "j48"}
    trace = dtviz.fit(frame, **options)
    for with_rows in (True, False):
        loaded = through_a_file(trace, tmp_path, with_rows=with_rows)
        assert (loaded.table is not None) == with_rows
        assert (loaded.fingerprint, loaded.pruning) == (trace.fingerprint, trace.pruning)
        assert np.array_equal(loaded.answer(frame).estimates, trace.answer(frame).estimates)
        for ours, original in zip(loaded.nodes, trace.nodes, strict=True):
            assert list(ours.candidates()) == list(original.candidates())
            assert (ours.path, ours.stop) == (original.path, original.stop)
        assert saving.to_json(loaded, with_rows) == (tmp_path / "trace.json").read_text("utf-8")


def test_the_documented_fields(caplog):
    saved = json.loads(saving.to_json(dtviz.fit("tennis.csv")))
    assert "includes the 14 rows" in caplog.text
    assert (saved["format"], saved["version"]) == ("dtviz-trace", 1)
    assert saved["summary"] == {"leaves": 5, "nodes": 8, "depth": 2}
    root = saved["nodes"][0]
    assert (root["id"], root["parent"], root["weight"], root["prediction"]) == (0, None, 14, "Yes")
    assert (root["counts"], root["impurity"]) == ({"Yes": 9, "No": 5}, pytest.approx(0.94028596))
    first = root["candidates"][0]
    assert (first["attribute"], first["threshold"], first["chosen"]) == ("Outlook", None, True)
    assert (first["gain"], first["branches"]) == (
        pytest.approx(0.24674982),
        [[3, 2], [0, 4], [2, 3]],
    )


def test_a_large_trace_leaves_its_rows_out_and_keeps_to_its_budget(tmp_path, monkeypatch):
    trace = dtviz.fit(random_table(0, rows=200), "y", algorithm="cart")
    monkeypatch.setattr(saving, "CANDIDATE_BUDGET", len(trace.root.listing()) + 1)
    loaded = through_a_file(trace, tmp_path)
    assert list(loaded.root.candidates()) == list(trace.root.candidates())
    assert all(list(n.candidates()) == trace.node(n.id).bests() for n in loaded.nodes[1:])
    with pytest.raises(DtvizError, match="--with-rows"):
        loaded.root.rows  # noqa: B018


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "newer dtviz"),
        ("dtviz-trace", "other", "not a dtviz trace"),
        (" ]\n}", "", "damaged"),
        ('"schema"', '"scheme"', "lacks 'schema'"),
        ('"No": 5', '"No": 6', "do not add up"),
        ('"parent": 1', '"parent": 2', "do not form a tree"),
        ('"y": [0, 0', '"y": [1, 0', "rows do not give its counts"),
        ('"chosen": true', '"chosen": false', "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(old, new, message, tmp_path):
    text = saving.to_json(dtviz.fit("tennis.csv"))
    assert old in text
    (tmp_path / "t.json").write_text(text.replace(old, new, 1), "utf-8")
    with pytest.raises(DtvizError, match=message):
        dtviz.load(tmp_path / "t.json")


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("version1").glob("*.json")))
def test_files_of_format_1_keep_opening(path):
    """These files are never written again: they stand for the ones that users have saved."""
    saved, trace = json.loads(path.read_text("utf-8")), dtviz.load(path)
    assert trace.fingerprint == saved["fingerprint"]
    assert [len(list(n.candidates())) for n in trace.nodes] == [
        len(node["candidates"]) for node in saved["nodes"]
    ]
