import random
from itertools import combinations

import pytest

from dtviz import DtvizError
from dtviz.figures.batch import Batch, draw_all
from dtviz.figures.figure import PAGE_HEIGHT, PAGE_WIDTH
from dtviz.figures.pages import paginate
from dtviz.figures.scene import Box, Text
from dtviz.figures.tree import TreeFigure
from tests.figures.reading import groups, texts

LONG = "A name that goes on and on, as the questions of a survey do, for eighty letters."


def noise(seed, rows, values, classes, name="v"):
    rng = random.Random(seed)

    def column(kinds):
        return [f"{name} {rng.randrange(kinds)}" for _ in range(rows)]

    numbers = [rng.randrange(1000) for _ in range(rows)]
    return {f"{name} a": column(values), "b": column(3), "c": numbers, "y": column(classes)}


TREES = {
    "200 leaves": (noise(1, 600, 4, 2), {"algorithm": "cart"}),
    "40 branches": (noise(2, 400, 40, 12), {"algorithm": "id3", "max_depth": 1}),
    "50 classes": (noise(3, 300, 6, 50), {"algorithm": "id3", "max_depth": 2}),
    "long names": (noise(4, 90, 9, 5, LONG), {"algorithm": "cart", "max_depth": 4}),
    "deep": ({"x": [n / 2 for n in range(60)], "y": "pq" * 30}, {"algorithm": "cart"}),
}


@pytest.fixture(params=TREES)
def trace(request, grow):
    columns, options = TREES[request.param]
    return grow(columns, **options)


def extent(group):
    """Left, top, right and bottom of a card's boxes and texts."""
    spans = [
        (s.x, s.y, s.x + s.width, s.y + s.height)
        if isinstance(s, Box)
        else (s.x - s.width / 2, s.y - 0.7 * s.size, s.x + s.width / 2, s.y)
        for s in group.shapes
        if isinstance(s, Box | Text)
    ]
    left, top, right, bottom = zip(*spans, strict=True)
    return group.x + min(left), group.y + min(top), group.x + max(right), group.y + max(bottom)


@pytest.mark.parametrize("compact", [False, True])
def test_parts_are_legible_on_the_page_and_together_hold_every_edge_once(trace, compact):
    pages = paginate(TreeFigure(trace.root, compact=compact), most=1000)
    edges = []
    for part, drawing in zip(pages.parts, draw_all(pages.parts), strict=True):
        scale = drawing.page_width / drawing.width
        assert 8 * scale >= 7
        assert drawing.page_width <= PAGE_WIDTH + 1e-9
        assert drawing.height * scale <= PAGE_HEIGHT + 1e-9
        edges += [node for node in groups(drawing) if node != part.root.id]
    assert sorted(edges) == list(range(1, trace.summary.nodes))
    assert not pages.left_out


def test_no_card_touches_another_or_leaves_the_drawing(trace):
    with Batch() as batch:
        batch.start(paginate(TreeFigure(trace.root)).parts)
        scenes = batch.scenes()
    for scene in scenes:
        cards = [extent(group) for group in scene.groups[1:]]
        for left, top, right, bottom in cards:
            assert 0 <= left < right <= scene.width
            assert 0 <= top < bottom <= scene.height
        for a, b in combinations(cards, 2):
            assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def test_references_lead_to_the_part_that_goes_on_and_the_rest_is_reported(grow):
    columns, options = TREES["200 leaves"]
    trace = grow(columns, **options)
    assert trace.summary.leaves >= 200
    pages = paginate(TreeFigure(trace.root), most=3)
    assert [part.name for part in pages.parts] == ["A", "B", "C"]
    lines = [(n, texts(g)) for drawing in draw_all(pages.parts) for n, g in groups(drawing).items()]
    for part in pages.parts[1:]:
        assert [n for n, own in lines if f"segue in {part.name}" in own] == [part.root.id]
    omitted = sorted(n for n, own in lines if "⋯ omesso" in own)
    assert omitted == [node.id for node in pages.left_out] != []


def test_a_tree_that_fits_is_one_part_without_a_name(tennis):
    [part] = paginate(TreeFigure(tennis.root)).parts
    assert (part.name, len(list(part.nodes()))) == ("", 8)


def test_a_marked_path_is_kept_even_among_40_branches(grow):
    columns, options = TREES["40 branches"]
    root = grow(columns, **options).root
    [part] = paginate(TreeFigure(root, path={0, 39}), most=1).parts
    assert 39 in {node.id for node in part.nodes()}
    assert len(part.branches) + part.later_branches == 40


def test_a_huge_tree_that_was_not_paginated_is_refused(grow):
    trace = grow({"x": [n / 2 for n in range(300)], "y": "pq" * 150}, algorithm="cart")
    with pytest.raises(DtvizError, match="400 nodes"):
        draw_all([TreeFigure(trace.root)])
