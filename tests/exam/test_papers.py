"""The three documents, and the commands that write them."""

import re
from importlib.resources import files
from pathlib import Path

import pytest

import dtviz
from dtviz.exam.loading import load_exercise
from dtviz.exam.opening import open_exercise
from dtviz.exam.solving import solve
from dtviz.figures.batch import Batch
from dtviz.publishing import render_all
from tests.exam.exercises import TENNIS, page, results, solved, words, written
from tests.explain.reading import grids, text

EXAMPLES = ["tennis", "soglie", "mancanti", "regressione", "potatura"]
FORMATS = ["x.pdf", "x.html", "x.tex", "x.md"]
GIVEN = 'tree = """\nWind = Weak -> Yes\nWind = Strong -> No\n"""'


def test_the_students_files_are_the_same_bytes_whatever_the_answers(tmp_path):
    """Settings that the text does not state change every answer. So no answer can be in it."""
    questions = ['kind = "tree"', 'kind = "classify" | draw = 4 | unknown = 2', 'kind = "rules"']
    questions.append('kind = "prune" | prune = "pessimistic" | bound = "normal"')
    common = "conventions = false | answer_space = true"
    one, other = (
        solved(tmp_path, *questions, settings=f"{common} | {hidden}")
        for hidden in ("", 'force = "Temperature" | max_depth = 2')
    )
    for own, others in zip(one.answers, other.answers, strict=True):
        assert results(own) != results(others)
    # Each is made together with its own solution, whose fonts and figures must not reach it.
    first, second = (
        [*render_all([(done.solution(), ["s.html"]), (done.text(), FORMATS)])][1]
        for done in (one, other)
    )
    assert len(first.files) == len(FORMATS)
    assert first.files == second.files
    assert not one.text().figures
    assert not one.text().extras


def test_a_given_tree_is_drawn_without_what_its_rows_say(tmp_path):
    table = (files("dtviz.examples") / "tennis.csv").read_text("utf-8")
    (tmp_path / "other.csv").write_text(table.replace("Strong,Yes", "Strong,No"), "utf-8")
    one, other = (
        solved(tmp_path, 'kind = "errors"', top=f'data = "{data}"\n{GIVEN}')
        for data in ("tennis.csv", "other.csv")
    )
    assert results(one.answers[0]) != results(other.answers[0])
    drawings = []
    for done in (one, other):
        with Batch() as batch:
            batch.start(done.text().figures)
            drawings.append(batch.collect())
    assert len(drawings[0]) == 1
    assert drawings[0] == drawings[1]


def test_the_logarithms_are_those_needed_and_in_order(tmp_path):
    """Wind parts 9:5 into 6:2 and 3:3."""
    question = 'kind = "scores" | attributes = "Wind"'
    body = page(solved(tmp_path, question, settings="logarithms = true").text())
    head, values = (
        [text(cell) for cell in row][1:] for row in [*body.iter("table")][-1].iter("tr")
    )
    assert head == ["2", "3", "5", "6", "8", "9", "14"]
    assert values == ["1", "1.5850", "2.3219", "2.5850", "3", "3.1699", "3.8074"]
    by_gini = solved(tmp_path, question, settings='logarithms = true | criterion = "gini"')
    assert "logarithms" not in words(by_gini.text())


def test_binomial_limits_are_tabulated_for_a_small_table(tmp_path):
    """Quinlan (1993) has 0.750, 0.206 and 0.143 for 1, 6 and 9 rows without errors."""
    body = page(solved(tmp_path, 'kind = "tree"', settings='algorithm = "c45"').text())
    rates = grids(body, "data")[-1]
    assert [rates[n][1] for n in (1, 6, 9)] == ["0.750", "0.206", "0.143"]
    assert rates[2][2:4] == ["0.866", ""]  # 1 − U² = 0.25


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_has_a_key_of_one_page(name):
    done = open_exercise(f"{name}.toml")
    assert done.trace.fingerprint in words(done.solution())
    assert done.trace.fingerprint not in words(done.text())
    [key] = render_all([(done.key(), ["key.pdf"])])
    assert key.pages == 1


def test_the_key_lists_the_answers_with_their_ranges(tmp_path):
    [table] = grids(page(solved(tmp_path, 'kind = "impurity" | points = 1.5').key()), "key")
    assert table[1:] == [["1", "1.5", "Entropy of the table", "0.940", "0.938 to 0.942"]]


@pytest.mark.parametrize("rounds", [1, 3, 10])
def test_a_long_key_keeps_to_one_page_and_accounts_for_every_result(tmp_path, rounds):
    questions = ['kind = "tree"', 'kind = "gain-ratio"', 'kind = "classify" | draw = 6'] * rounds
    done = solved(tmp_path, *questions)
    [key] = render_all([(done.key(), ["key.pdf"])])
    assert key.pages == 1
    body = page(done.key())
    shown = sum(len(row.findall(".//strong")) for row in body.iter("tr")) - len(questions)
    left = re.findall(r"(one|\d+) more result", text(body))
    assert bool(left) == (rounds > 3)
    assert shown + sum(1 if n == "one" else int(n) for n in left) == sum(
        len(answered.answers) for answered in done.answers
    )


def test_the_key_has_the_calculators_figures_and_accepts_the_exact_ones(tmp_path):
    """Outlook gains 0.24675, and 0.940 − 0.694 on a calculator."""
    question = 'kind = "scores" | attributes = "Outlook"'
    gain = solved(tmp_path, question, settings="calculator = true").answers[0].answers[-1]
    assert (gain.value, gain.low, gain.high) == (0.246, 0.244, 0.248)


def test_thresholds_that_compete_by_gain_are_asked_and_marked_by_gain(tmp_path):
    """x ≤ 3.5 parts 3:3 into two pure halves; x ≤ 1.5 gains 1 − 4/6 · H(1, 3)."""
    (tmp_path / "t.csv").write_text("x,c\n0.5,a\n1.5,a\n3.5,a\n4.5,b\n7.5,b\n8.5,b\n")
    settings = 'algorithm = "c45"'
    done = solved(tmp_path, 'kind = "thresholds"', top='data = "t.csv"', settings=settings)
    assert "For the best threshold, compute the gain ratio too." in words(done.text())
    marked = results(done.answers[0])
    assert [value for label, value in marked.items() if "ratio" in label] == [1]
    assert [value for label, value in marked.items() if "1.5" in label] == [0.459]


def test_thresholds_that_tie_by_gain_are_not_said_to_tie_by_ratio(tmp_path):
    rows = "".join(f"{k}.5,{name}\n" for k, name in enumerate("aabbaa"))
    (tmp_path / "t.csv").write_text(f"x,c\n{rows}")
    questions = 'kind = "thresholds"', 'kind = "root"'
    done = solved(tmp_path, *questions, top='data = "t.csv"', settings='algorithm = "c45"')
    assert words(done.solution()).count("same gain comes from") == 2


def test_the_teacher_is_told_of_a_bound_that_students_cannot_work(tmp_path, caplog):
    (tmp_path / "t.csv").write_text("x,c\n" + "p,a\nq,b\n" * 3 + "?,a\n")
    for data, told in (("tennis.csv", False), ("t.csv", True)):
        top = f'data = "{data}"'
        solved(tmp_path, 'kind = "tree"', top=top, settings='algorithm = "c45"').text()
        assert ("cannot work the binomial" in caplog.text) == told


def test_the_title_is_written_once(tmp_path):
    assert len([*page(solved(tmp_path, 'kind = "root"').text()).iter("h1")]) == 1


def test_every_document_carries_the_code():
    done = solve(load_exercise("tennis.toml"), code="07-KXM")
    assert all(
        "07-KXM" in document.footer for document in (done.text(), done.solution(), done.key())
    )


def test_the_teachers_text_stays_text(tmp_path):
    markup = "<b>R&D</b> {target} {{x}} $5 *a*"
    top = f"{TENNIS} | title = X | introduction = X | [heading] | course = X"
    top = top.replace("X", f'"{markup}"')
    done = solved(tmp_path, f'kind = "root" | text = "{markup}"', top=top)
    assert words(done.text()).count(markup) >= 4
    assert page(done.solution()).find(".//b") is None


def test_symbols_are_the_exercises_until_the_impurity_changes(tmp_path):
    done = solved(tmp_path, 'kind = "root"', 'kind = "compare"', settings='symbols = "Info,Gain,D"')
    first, second = (text(page(done.solution()).find(f".//*[@id='question-{k}']")) for k in (1, 2))
    assert "Gain(D" in first
    assert "Gini(D" in second
    assert "Info(" not in second


def test_new_writes_a_file_that_works_and_never_replaces_one(run):
    Path("t.csv").write_text('x,"a ""b"""\n1,p\n2,q\n3,q\n4,p\n')
    assert run("new", "t.csv", "-o", "course/e.toml", "--max-depth", "1", "--lang", "en")[0] == 0
    done = open_exercise("course/e.toml")
    assert (done.trace.summary.depth, done.trace.schema.target.name) == (1, 'a "b"')
    assert "Grow and draw" in words(done.text())
    source = Path("course/e.toml").read_text("utf-8")
    uncommented = re.sub(r"(?m)^# (title|university|course|date|levels) ", r"\1 ", source)
    Path("course/e.toml").write_text(uncommented, "utf-8")
    assert "Your university" in words(open_exercise("course/e.toml").text())
    code, _, message = run("new", "t.csv", "-o", "course/e.toml")
    assert (code, "exists already" in message) == (2, True)
    assert Path("course/e.toml").read_text("utf-8") == uncommented


def test_new_copies_a_bundled_exercise(run):
    assert run("new", "tennis.toml", "-o", "mine.toml")[0] == 0
    assert dtviz.fit("mine.toml").fingerprint == dtviz.fit("tennis.csv").fingerprint


def test_an_exercise_with_only_a_schema_opens_on_its_first_variant():
    done = open_exercise("prestiti.toml")
    assert (done.code[:3], len(done.text().blocks) > 2) == ("01-", True)


def test_commands_take_an_exercise_in_its_own_language(run, tmp_path):
    written(tmp_path, 'kind = "tree"', settings="max_depth = 1")
    assert (
        run("rules", "exercise.toml")[1]
        == run("rules", "tennis.csv", "--max-depth=1", "--lang=en")[1]
    )
    for part, sign in (("text", "Student number"), ("key", "Marking key"), ("solution", "0.247")):
        assert run("report", "exercise.toml", "--part", part, "-o", "out.md")[0] == 0
        assert sign in Path("out.md").read_text("utf-8")
    assert "Only an exercise file" in run("report", "tennis.csv", "--part=text", "-o", "x.md")[2]


def test_no_output_replaces_a_file_of_the_exercise(tmp_path):
    source = "|a|class|\n|-|-|\n|p|x|\n|q|y|\n|p|x|\n"
    (tmp_path / "table.md").write_text(source)
    (tmp_path / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    path = written(
        tmp_path, 'kind = "tree"', top='data = "table.md" | [heading] | logo = "logo.svg"'
    )
    with pytest.raises(dtviz.DtvizError, match="is an input"):
        dtviz.report(path, tmp_path / "table.md", part="text")
    with pytest.raises(dtviz.DtvizError, match="is an input"):
        dtviz.tree(dtviz.fit(path), tmp_path / "logo.svg")
    assert (tmp_path / "table.md").read_text() == source
