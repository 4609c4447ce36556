"""The j48 preset against Weka's J48: its saved output, and a run of it on random tables."""

import os
import random
import re
import subprocess

import pytest

import dtviz

WEKA = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")
RANDOM_TABLES = 400
RUNNER = """
public class Trees {
    public static void main(String[] files) throws Exception {
        for (String file : files) {
            weka.core.Instances rows = new weka.core.Instances(new java.io.FileReader(file));
            rows.setClassIndex(rows.numAttributes() - 1);
            weka.classifiers.trees.J48 tree = new weka.classifiers.trees.J48();
            tree.buildClassifier(rows);
            System.out.println(tree);
            for (int i = 0; i < rows.numInstances(); i++)
                System.out.print(tree.distributionForInstance(rows.instance(i))[0] + " ");
            System.out.println("@@");
        }
    }
}
"""
LINE = re.compile(r"((?:\|   )*)(?:(\S+) (=|<=|>) (.+?))?(?:: (.+) \(([\d.]+)(?:/([\d.]+))?\))?")


def weka_lines(text):
    for line in text.split("------------------\n")[1].split("Number of Leaves")[0].splitlines():
        if line:
            bars, name, op, value, label, weight, errors = LINE.fullmatch(line).groups()
            test = (name, op, value if op in ("=", None) else pytest.approx(float(value), abs=1e-6))
            sums = label and pytest.approx((float(weight), float(errors or 0)), abs=0.00501)
            yield len(bars) // 4, *test, label, sums


def our_lines(trace):
    for node in trace.root.walk():
        test = (None, None, None)
        if condition := node.condition:
            op = "=" if condition.values else "<=" if node.branch == 0 else ">"
            value = condition.values[0] if condition.values else node.parent.split.threshold
            test = (condition.attribute.name, op, value)
        leaf = (node.prediction, (node.weight, node.errors)) if node.is_leaf else (None, None)
        if node.condition or node.is_leaf:
            yield max(node.depth - 1, 0), *test, *leaf


@pytest.mark.parametrize(
    "name", ["contact-lenses", "credit-g", "iris", "labor", "vote", "weather.numeric"]
)
def test_saved_output(shared, name):
    text = (shared / f"reference/j48/{name}.txt").read_text()
    trace = dtviz.fit(shared / f"data/{name}.arff", algorithm="j48")
    assert list(our_lines(trace)) == list(weka_lines(text))
    correct = int(re.search(r"Correctly Classified Instances\s+(\d+)", text)[1])
    assert (trace.answer(trace.table).classes == trace.table.y).sum() == correct


def random_arff(seed):
    draw = random.Random(seed)
    kinds = [draw.choice([0, 0, 2, 3, 5]) for _ in range(draw.randint(2, 6))]
    classes, gaps = draw.randint(2, 4), draw.choice([0, 0.05, 0.15, 0.3])
    lines = ["@relation random"]
    for k, count in enumerate([*kinds, classes]):
        values = "{" + ",".join(f"v{v}" for v in range(count)) + "}"
        lines.append(f"@attribute a{k} {values if count else 'numeric'}")
    lines.append("@data")
    for _ in range(draw.choice([12, 30, 80, 200, 600])):
        row = [draw.randrange(count) if count else draw.randrange(60) / 10 for count in kinds]
        y = int(row[0] + row[1] * (row[-1] > 1)) if draw.random() < 0.7 else draw.randrange(12)
        cells = [f"v{v}" if count else str(v) for v, count in zip(row, kinds, strict=True)]
        cells = ["?" if draw.random() < gaps else cell for cell in cells]
        lines.append(",".join([*cells, "?" if draw.random() < gaps / 5 else f"v{y % classes}"]))
    return "\n".join(lines)


def test_random_tables_with_missing_values(tmp_path):
    files = [tmp_path / f"{seed}.arff" for seed in range(RANDOM_TABLES)]
    for seed, file in enumerate(files):
        file.write_text(random_arff(seed))
    (tmp_path / "Trees.java").write_text(RUNNER)
    command = ["java", "-cp", WEKA, tmp_path / "Trees.java", *files]
    outputs = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split("@@")
    raised = 0
    for file, text in zip(files, outputs[:-1], strict=True):
        trace = dtviz.fit(file, algorithm="j48")
        assert list(our_lines(trace)) == list(weka_lines(text)), file.name
        first_class = [float(p) for p in text.splitlines()[-1].split()]
        assert trace.predict_proba(file)[:, 0] == pytest.approx(first_class, abs=1e-6), file.name
        raised += any(visit.outcome == "raise" for visit in trace.pruning.visits)
    assert raised > 20
