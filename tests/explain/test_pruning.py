"""The pruning section, read back from the page and held against published figures."""

import re

import pytest

import dtviz
from tests.explain.reading import grids, part, sheet_of, text
from tests.tables import random_table, table

# ML Wiki, "Cost-Complexity Pruning", example 1.
SHAPES = "a b c y n \n L L L sq 4 \n R L L ci 6 \n R R L sq 4 \n R R R ci 2"


def pruning_of(trace, lang="en", **options):
    return part(sheet_of(trace, lang, **options), "pruning")


def test_the_tree_is_drawn_before_pruning_only_if_it_changes():
    for alpha, drawn in ((0.0, False), (0.2, True)):
        trace = dtviz.fit(table(SHAPES), "y", counts="n", force=["a", "2:b"], alpha=alpha)
        assert ("The tree before pruning" in text(pruning_of(trace))) == drawn


def test_weakest_links():
    trace = dtviz.fit(
        table(SHAPES), "y", counts="n", force=["a", "2:b"], alpha=0.2, tied_links="singly"
    )
    section = pruning_of(trace)
    strengths = [
        [re.split("[=≈]", row[-1])[-1] for row in grid[1:]] for grid in grids(section, "links")
    ]
    assert strengths == [["0.167", "0.125", "0.125"], ["0.188", "0.125"], ["0.25"]]
    assert grids(section, "sequence")[0][1:] == [
        ["0", "0", "4", "0", "0.8"],
        ["1", "0.125", "3", "0.125", "0.725"],
        ["2", "0.125", "2", "0.25", "0.65"],
        ["3", "0.25", "1", "0.5", "0.7"],
    ]
    assert "node 4 (the deepest of those that tie)" in text(section)
    assert "choose T2, with 2 leaves" in text(section)


@pytest.mark.parametrize(
    ("counts", "options", "rates", "sums"),
    [
        (  # Quinlan (1993), chapter 4, with the exact binomial limit for one error in 16
            "6 0 \n y 9 0 \n z 0 1",
            {},
            ["0,160", "0,206", "0,143", "0,75"],
            "L≈2,554 e T≈3,273",
        ),
        (  # Witten and Frank's labour contracts
            "4 2 \n y 1 1 \n z 4 2",
            {"bound": "normal", "z": 0.69},
            ["0,449", "0,474", "0,719", "0,474"],
            "L≈6,284 e T≈7,126",
        ),
        (  # Weka's estimates for the same counts
            "4 2 \n y 1 1 \n z 4 2",
            {"bound": "corrected"},
            ["0,483", "0,554", "0,896", "0,554"],
            "L≈6,761 e T≈8,434",
        ),
        ("6 0 \n y 9 0 \n z 0 1", {"bound": "penalty"}, ["1", "0", "0", "0"], "L=1,5 e T=1,5"),
    ],
)
def test_pessimistic_estimates(counts, options, rates, sums):
    frame = table("a p q \n x " + counts)
    section = pruning_of(dtviz.fit(frame, counts=["p", "q"], prune="pessimistic", **options), "it")
    assert [row[-2] for row in grids(section, "estimates")[0][1:]] == rates
    assert sums in text(section)
    assert "il nodo 0 diventa una foglia" in text(section)


def test_reduced_error():
    """Counted by hand: below Sunny the subtree errs twice and the leaf never."""
    days = table(
        """Outlook Temperature Humidity Wind PlayTennis
        Sunny Hot Normal Weak No \n Sunny Mild Normal Weak No \n Rain Mild High Strong No
        Overcast Cool High Weak Yes"""
    )
    section = pruning_of(dtviz.fit("tennis.csv", prune="reduced-error", validation=days))
    assert grids(section, "trials")[0][1:] == [
        ["1", "Humidity", "2 (1, 2)", "2", "No", "0", "prune", "0"],
        ["3", "Wind", "1 (3)", "0", "Yes", "1", "keep", "0"],
        ["0", "Outlook", "4 (1, 2, 3, 4)", "0", "Yes", "3", "keep", "0"],
    ]


@pytest.mark.parametrize("seed", range(24))
def test_the_worked_figures_are_the_engines(seed):
    """The page works each figure again from the counts, so the two can disagree."""
    frame = random_table(seed, regression=seed % 8 == 0, gaps=0.1 * (seed % 3), rows=30)
    options = [
        {"prune": "cost-complexity", "risk": "impurity", "folds": 3},
        {"algorithm": "cart", "cp": 0.05, "collapse": True},
        {"algorithm": "j48"},
        {"algorithm": "c45", "bound": "normal"},
    ][seed % 4]
    trace = dtviz.fit(frame, "y", **options)
    section = pruning_of(trace, ["en", "it"][seed // 4 % 2], decimals=6, detail="full", nodes=0)

    def number(cell):
        return float(re.split("[=≈]", cell)[-1].replace(",", "."))

    if trace.settings.prune == "pessimistic":
        printed = [number(row[-1]) for grid in grids(section, "estimates") for row in grid[1:]]
        lists = [leaves for v in trace.pruning.visits for leaves in ([v.leaf], v.subtree, v.raised)]
        expected = [leaf.expected for leaves in lists if len(leaves) <= 10 for leaf in leaves]
    else:
        printed = [min(number(row[-1]) for row in grid[1:]) for grid in grids(section, "links")]
        expected = [step.alpha for step in trace.pruning.steps[1:]]
    assert expected
    assert printed == pytest.approx(expected, abs=5.1e-7)
