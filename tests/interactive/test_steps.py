import pytest

import dtviz
from tests.interactive.pages import data_of, sheet
from tests.tables import GOLF, random_table, table


def steps_of(trace):
    return data_of(sheet(trace, lang="en", nodes=1))["steps"]


def test_a_step_names_its_rows_and_only_a_section_that_exists():
    _, root, sunny, rain, _ = steps_of(dtviz.fit("tennis.csv"))
    assert root["anchor"] == "node-0" and "anchor" not in sunny
    assert list(sunny["rows"]) == ["0", "1", "7", "8", "10"]
    assert rain["title"] == "Node 3: Outlook = Rain"


def test_a_row_without_the_value_is_lit_with_its_share():
    trace = dtviz.fit(table(GOLF), target="class", force=["outlook"])
    assert steps_of(trace)[2]["rows"]["5"] == "0.38"  # 5/13


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("options", [{"algorithm": "j48"}, {"prune": "reduced-error"}])
def test_the_cuts_and_raises_turn_the_grown_tree_into_the_final_one(seed, options):
    trace = dtviz.fit(random_table(seed, rows=40), target="y", **options)
    steps = steps_of(trace)
    cut = {node for step in steps for node in step.get("cut", ())}
    raised = {step["current"][0]: step["raised"] for step in steps if "raised" in step}

    def left(node):
        if node.id in raised:
            return left(trace.node(raised[node.id]))
        return [node.id, *(k for child in node.children if node.id not in cut for k in left(child))]

    assert left(trace.node(0)) == [node.id for node in trace.root.walk()]
