"""Exercise files as teachers write them, and the key that each mistake is laid on."""

from pathlib import Path

import pytest

import dtviz
from dtviz.exam.loading import load_exercise
from dtviz.exam.opening import open_exercise
from dtviz.exam.questions import KINDS
from tests.exam.exercises import TENNIS, page, solved, words, written

FORMAT_1 = Path(__file__).parent / "format1" / "every-kind.toml"
TREE = 'kind = "tree"'


def test_a_file_of_format_1_still_opens_and_has_every_kind():
    done = open_exercise(FORMAT_1)
    assert {answered.question.kind for answered in done.answers} == set(KINDS)
    assert done.trace.root.chosen.attribute == "Outlook"
    for answered in done.answers:
        for answers in (answered.answers, answered.gaps):
            assert sum(answer.points for answer in answers) == pytest.approx(answered.points)
    for document in (done.text(), done.solution()):
        anchors = [section.get("id") for section in page(document).iter("section")]
        assert [*filter(None, anchors)] == [f"question-{k}" for k in range(1, 20)]
    assert "First paragraph, on two lines. Second" in words(done.text())
    assert "15/06/2027" in words(done.key())


@pytest.mark.parametrize(
    ("top", "settings", "question", "message"),
    [
        ("", "", TREE, "data: This key is missing"),
        ('data = "nowhere.csv"', "", TREE, "data: There is no file"),
        ("data = 3", "", TREE, "data: This takes a text"),
        (f'{TENNIS} | titel = "x"', "", TREE, 'titel: .* Did you mean "title"'),
        (f"{TENNIS} | max_depth = 2", "", TREE, r"max_depth: .* below \[settings\]"),
        (f"{TENNIS} | title = “x”", "", TREE, "This is not valid TOML: .*line 3"),
        (f'{TENNIS} | [heading] | logo = "exercise.toml"', "", TREE, "heading.logo: The logo"),
        (TENNIS, 'test = "x.csv"', TREE, "settings.test: Move this key above"),
        (TENNIS, 'criterion = "ginni"', TREE, 'settings.criterion: .* Did you mean "gini"'),
        (TENNIS, "max-depth = 2", TREE, 'settings.max-depth: .* Did you mean "max_depth"'),
        (TENNIS, "max_depth = -1", TREE, "settings.max_depth: max_depth must be at least 0"),
        (TENNIS, "max_depth = true", TREE, "settings.max_depth: This cannot be true"),
        (TENNIS, 'templates = "."', TREE, "settings.templates: There is no such key"),
        (TENNIS, 'target = "Nope"', TREE, 'data: tennis.csv: There is no column "Nope"'),
        (TENNIS, "", 'kind = "trees"', r'question\[1\].kind: .* Did you mean "tree"'),
        (TENNIS, "", "points = 2", r"question\[1\].kind: This key is missing"),
        (TENNIS, "", f'{TREE} | points = "2"', r"question\[1\].points: .* a number"),
        (TENNIS, "", f'{TREE} | target = "Wind"', r"question\[1\].target: .* whole exercise"),
        (TENNIS, "", f'{TREE} | symbols = "E"', r"question\[1\]: symbols takes two"),
        (TENNIS, "", 'kind = "rules" | levels = 1', r"question\[1\].levels: There is no such"),
        (TENNIS, "", 'kind = "scores" | attributes = ["Wnd"]', r"question\[1\].attributes: "),
        (TENNIS, "", 'kind = "thresholds"', r"question\[1\].attribute: Name a numeric"),
        (TENNIS, "", 'kind = "force"', r"question\[1\].force: Name the test"),
        (TENNIS, "", 'kind = "prune"', r"question\[1\].prune: Name the method"),
        (TENNIS, "", 'kind = "evaluate"', r'question\[1\]: This needs the key "test"'),
        (TENNIS, 'prune = "reduced-error"', TREE, r'question\[1\]: .* key "validation"'),
        (TENNIS, "", 'kind = "classify"', r"question\[1\].instances: Either list"),
        (TENNIS, "", 'kind = "classify" | instances = "tennis.csv"', r".*instances: Cannot class"),
    ],
)
def test_a_mistake_names_its_key(tmp_path, top, settings, question, message):
    with pytest.raises(dtviz.DtvizError, match=f"^exercise.toml: {message}"):
        solved(tmp_path, question, top=top, settings=settings).answers  # noqa: B018


@pytest.mark.parametrize(("first", "message"), [("", "starts with"), ("format = 2", "newer dtviz")])
def test_the_format_is_checked(tmp_path, first, message):
    path = written(tmp_path, TREE)
    path.write_text(path.read_text().replace("format = 1", first))
    with pytest.raises(dtviz.DtvizError, match=f"format: .*{message}"):
        load_exercise(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    path = written(tmp_path, TREE, top=f'{TENNIS} | title = "Università e umidità"')
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert load_exercise(path).title == "Università e umidità"


def test_paths_start_from_the_file_and_not_from_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "course").mkdir()
    (tmp_path / "course/t.csv").write_text("near,class\na,x\nb,y\na,x\n")
    for decoy in ("t.csv", "tennis.csv"):
        (tmp_path / decoy).write_text("far,class\na,x\nb,y\na,x\n")
    monkeypatch.chdir(tmp_path)
    for data, root in (("t.csv", "near"), ("tennis.csv", "Outlook")):
        path = written(Path("course"), TREE, top=f'data = "{data}"')
        assert dtviz.fit(path).root.chosen.attribute == root


def test_an_exercise_gives_the_tree_of_its_table_and_settings(tmp_path):
    path = written(tmp_path, TREE, settings='algorithm = "cart" | max_depth = 2')
    for more in ({}, {"max_depth": 1}):
        plain = dtviz.fit("tennis.csv", **{"algorithm": "cart", "max_depth": 2} | more)
        assert dtviz.fit(path, **more).fingerprint == plain.fingerprint
