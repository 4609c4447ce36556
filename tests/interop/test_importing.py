import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_diabetes, load_iris
from sklearn.decomposition import PCA
from sklearn.ensemble import ExtraTreesRegressor, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import LabelEncoder, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz
from dtviz.examples import find_example
from dtviz.trace.reasons import Verdict
from tests.interop.models import data, fitted
from tests.tables import shape

pytestmark = pytest.mark.filterwarnings("ignore:Found unknown categories")
IRIS = load_iris(return_X_y=True, as_frame=True)
DIABETES = load_diabetes(return_X_y=True, as_frame=True)


def same_answers(trace, model, rows):
    assert trace.predict(rows).tolist() == model.predict(rows).tolist()
    if hasattr(model, "predict_proba"):
        assert (trace.predict_proba(rows) == model.predict_proba(rows)).all()


@pytest.mark.parametrize("seed", range(30))
def test_a_pipeline_and_its_trace_answer_alike_also_after_saving(seed, tmp_path):
    model, x, y, weights = fitted(seed)
    trace = dtviz.from_sklearn(model, x, y, sample_weight=weights)
    trace.save(tmp_path / "t.json", with_rows=bool(seed % 2))
    loaded = dtviz.load(tmp_path / "t.json")
    new, _ = data(seed + 1000, 600, gaps=0.1, strangers=True)
    for own in (trace, loaded):
        same_answers(own, model, pd.concat([x, new], ignore_index=True))
    assert (loaded.fingerprint, loaded.imported) == (trace.fingerprint, trace.imported)
    assert dtviz.rules(loaded) == dtviz.rules(trace)
    assert loaded.refit is None
    assert not trace.forced
    assert all(n.chosen.verdict is Verdict.BEST for n in trace.nodes if not n.is_leaf)


@pytest.mark.parametrize("seed", range(16))
def test_rivals_are_the_best_that_scikit_learn_finds_on_each_column_alone(seed):
    model, x, y, weights = fitted(seed)
    trace = dtviz.from_sklearn(model, x, y, sample_weight=weights)
    features, names = (
        model[0].transform(x).astype(float),
        pd.Series(model[0].get_feature_names_out()),
    )
    positions = np.array([int(trace.table.label(row)) - 1 for row in range(len(trace.table))])
    stump = clone(model[-1]).set_params(max_depth=1, ccp_alpha=0)
    stump.set_params(min_samples_leaf=max(trace.settings.min_leaf, 1))
    if not trace.schema.regression:
        stump.set_params(class_weight=None)
    for node in [node for node in trace.nodes if not node.is_leaf][:5]:
        rows, own = positions[node.rows], trace.sample.weigh(trace.table)[node.rows]
        for name in x.columns:
            block = features[rows][:, names.str.contains(f"__{name}")]
            tree = stump.fit(block, y.iloc[rows], sample_weight=own).tree_
            cost = tree.impurity * tree.weighted_n_node_samples
            expected = (cost[0] - cost[1:].sum()) / own.sum() if tree.node_count > 1 else 0
            found = [c.gain for c in node.bests() if c.attribute == name and c.admissible]
            assert max(found, default=0) == pytest.approx(expected, abs=1e-9)
        listed = list(node.candidates())
        assert len(listed) == len(node.listing())
        assert sum(candidate.chosen for candidate in listed) == 1


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_thresholds_are_exact_to_the_last_bit_and_printed_ones_are_short(scaled, dtype):
    x, y = (IRIS[0] - 3).round(1).astype(dtype), IRIS[1]
    model = make_pipeline(*[StandardScaler()] * scaled, DecisionTreeClassifier(random_state=0))
    trace = dtviz.from_sklearn(model.fit(x, y), x, y)
    for node in (node for node in trace.nodes if node.split):
        edge, shown = node.split.threshold, node.split.shown
        assert len(repr(shown)) <= 8
        values = np.array([edge, np.nextafter(edge, np.inf), shown, shown + 1e-4], dtype)
        rows = x.iloc[[node.rows[0]] * 4].assign(**{node.split.attribute.name: values})
        same_answers(trace, model, rows)
        leaves = model[-1].apply(model[0].transform(rows) if scaled else rows)
        if dtype is np.float64:
            assert leaves[0] == leaves[2] != leaves[1]


def test_a_midpoint_that_the_model_sends_right_is_not_printed_as_going_left():
    model = DecisionTreeClassifier().fit([[0.1], [0.2]], ["a", "b"])
    trace = dtviz.from_sklearn(model, [[0.1], [0.2]], ["a", "b"])
    assert model.predict([[0.15]]) == trace.predict(np.array([[0.15]])) == ["b"]
    assert shape(trace.root) == {"x0 ≤ 0.14999": "a", "x0 > 0.14999": "b"}


def test_encoded_columns_read_in_their_own_names_and_units():
    x = pd.DataFrame({"colore": ["rosso", "verde", "blu"] * 4, "età": [20] * 6 + [60] * 6})
    y = np.where(x.colore == "rosso", "a", np.where(x["età"] > 40, "b", "c"))
    columns = make_column_transformer((OneHotEncoder(), ["colore"]), (StandardScaler(), ["età"]))
    model = make_pipeline(columns, DecisionTreeClassifier(criterion="entropy")).fit(x, y)
    assert shape(dtviz.from_sklearn(model, x, y).root) == {
        "colore = rosso": "a",
        "colore ≠ rosso": {"età ≤ 40": "c", "età > 40": "b"},
    }


def test_label_encoders_give_the_names_back():
    words = pd.read_csv(find_example("abbigliamento.csv"))
    encoders = {name: LabelEncoder().fit(words[name]) for name in words}
    x = words.apply(lambda column: encoders[column.name].transform(column))
    y = x.pop("Abbigliamento")
    model = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(x, y)
    trace = dtviz.from_sklearn(model, x, y, encoders=encoders)
    expected = encoders["Abbigliamento"].inverse_transform(model.predict(x)).tolist()
    assert trace.predict(x).tolist() == trace.predict(words).tolist() == expected
    assert list(shape(trace.root)) == ["Umidità = Alta", "Umidità ∈ {Bassa, Normale}"]


@pytest.mark.parametrize(
    "options",
    [
        {"criterion": "absolute_error"},
        {"criterion": "poisson"},
        {"monotonic_cst": [1] * 10},
        {"splitter": "random"},
        {"max_features": 2},
    ],
)
def test_the_models_own_values_are_kept_and_its_other_ways_are_noted(options, tmp_path):
    model = DecisionTreeRegressor(max_leaf_nodes=30, random_state=0, **options).fit(*DIABETES)
    trace = dtviz.from_sklearn(model, *DIABETES)
    trace.save(tmp_path / "t.json", with_rows=True)
    same_answers(dtviz.load(tmp_path / "t.json"), model, DIABETES[0])
    assert trace.forced and len(trace.notes) == 2
    for node in map(trace.node, trace.forced):
        assert node.best.gain > node.chosen.gain
    with pytest.raises(dtviz.DtvizError, match="do not match"):
        dtviz.from_sklearn(model, DIABETES[0], DIABETES[1][::-1])


@pytest.mark.parametrize("class_weight", [None, "balanced", "balanced_subsample", {0: 0, 1: 2}])
@pytest.mark.parametrize("bootstrap", [True, False])
def test_a_tree_of_a_forest_has_its_bootstrap_weights(class_weight, bootstrap):
    x, y = IRIS[0][20:], IRIS[1][20:]
    forest = RandomForestClassifier(
        3, class_weight=class_weight, bootstrap=bootstrap, random_state=0
    )
    weights = np.arange(len(y)) % 3 + 1.0
    forest.fit(x, y, sample_weight=weights)
    trace, tree = dtviz.from_sklearn(forest, x, y, tree=2, sample_weight=weights), forest[2]
    assert (trace.predict_proba(x) == tree.predict_proba(x.to_numpy())).all()
    assert trace.root.size == tree.tree_.n_node_samples[0]
    assert trace.root.weight == pytest.approx(tree.tree_.weighted_n_node_samples[0])


def test_a_refit_of_a_forests_tree_is_that_of_the_whole_forest():
    forest = ExtraTreesRegressor(4, max_depth=3, random_state=0).fit(*DIABETES)
    trace = dtviz.from_sklearn(forest, *DIABETES, tree=1)
    assert trace.refit(trace.table).fingerprint == trace.fingerprint


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_refit_is_a_clone_that_answers_for_held_out_rows(seed):
    model, x, y, _ = fitted(seed)
    x.loc[100:, ["colour", "size"]] = "black", "N"
    trace = dtviz.from_sklearn(model.fit(x, y), x, y)
    train, test = np.arange(5, 100), np.arange(100, 120)
    again, copy = trace.refit(trace.table.take(train)), clone(model).fit(x.iloc[train], y[train])
    assert again.predict(trace.table.take(test)).tolist() == copy.predict(x.iloc[test]).tolist()


def test_a_search_gives_its_best_tree_and_is_searched_again():
    search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": [1, 2]}, cv=3).fit(*IRIS)
    trace = dtviz.from_sklearn(search, *IRIS)
    same_answers(trace, search, IRIS[0])
    assert trace.settings.max_depth == 2
    two_classes = trace.refit(trace.table.take(np.r_[:50, 100:150]))
    assert two_classes.settings.max_depth == 1
    assert two_classes.predict_proba(IRIS[0][-1:]).tolist() == [[0, 0, 1]]


def test_arrays_sparse_matrices_and_question_marks():
    x, y = IRIS[0].to_numpy(), IRIS[1].to_numpy()
    model = make_pipeline(StandardScaler(with_mean=False), DecisionTreeClassifier())
    same_answers(
        dtviz.from_sklearn(model.fit(sparse.csr_array(x), y), sparse.csr_array(x), y), model, x
    )
    words = np.array([["a"], ["?"], ["b"], ["?"]])
    model = make_pipeline(OneHotEncoder(), DecisionTreeClassifier()).fit(words, [0, 1, 0, 1])
    trace = dtviz.from_sklearn(model, words, [0, 1, 0, 1], feature_names=["job"])
    same_answers(trace, model, words)
    assert shape(trace.root) == {"job is known": "0", "job is missing": "1"}


def test_data_that_do_not_match_are_refused():
    x, y = IRIS
    model = DecisionTreeClassifier(random_state=0).fit(x, y)
    for other_x, other_y, message in [
        (x[1:], y[1:], "rows at node 0 come to 149, not 150"),
        (x * 2, y, "rows at node 1"),
        (x, y.replace({1: 2, 2: 1}), "values of y"),
        (x, y + 1, 'no class "3"'),
        (x.iloc[:, ::-1], y, "took the column"),
        (x.iloc[:, :3], y, "took 4 columns"),
        (x, y[1:], "one y"),
        (x.assign(**{x.columns[0]: "a"}), y, "took numbers"),
    ]:
        with pytest.raises(dtviz.DtvizError, match=message):
            dtviz.from_sklearn(model, other_x, other_y)
    with pytest.raises(dtviz.DtvizError, match="weight at node 0"):
        dtviz.from_sklearn(model, x, y, sample_weight=y + 1)
    model, x, y, _ = fitted(2)
    strict = make_pipeline(OneHotEncoder(), DecisionTreeClassifier()).fit(x[["size"]], y)
    with pytest.raises(dtviz.DtvizError, match="do not match"):
        dtviz.from_sklearn(strict, x[["size"]].replace("S", "XS"), y)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([PCA(), DecisionTreeClassifier()], "after PCA"),
        ([SimpleImputer(add_indicator=True), DecisionTreeClassifier()], "add_indicator"),
        ([LogisticRegression(max_iter=500)], "not a decision tree"),
        ([RandomForestClassifier(2)], "tree=0 to tree=1"),
        (
            [make_column_transformer(*[(StandardScaler(), [0])] * 2), DecisionTreeClassifier()],
            "twice",
        ),
    ],
)
def test_unsupported_models_are_refused(steps, message):
    with pytest.raises(dtviz.DtvizError, match=message):
        dtviz.from_sklearn(make_pipeline(*steps).fit(*IRIS), *IRIS)


@pytest.mark.parametrize(
    "model", [DecisionTreeClassifier(), GridSearchCV(DecisionTreeClassifier(), {})]
)
def test_a_model_must_be_fitted(model):
    with pytest.raises(dtviz.DtvizError, match=r"fit (it )?first"):
        dtviz.from_sklearn(model, *IRIS)


@pytest.mark.parametrize("kinds", ["category", "nullable", "numbered", "objects", "pandas output"])
def test_frames_as_people_have_them(kinds):
    x, y = data(4, gaps=0.1)
    x = x[["colour", "age", "size", "member"]]
    columns = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), [0, 2]),
        (make_pipeline(SimpleImputer(), StandardScaler()), [1]),
        remainder="passthrough",
    )
    x = {
        "category": x.astype({"colour": "category", "size": "category"}),
        "nullable": x.astype({"age": "Int64", "member": "boolean"}),
        "numbered": x.set_axis(range(4), axis=1).set_axis(range(500, 380, -1)),
        "objects": x.to_numpy(),
    }.get(kinds, x)
    if kinds == "pandas output":
        columns.set_output(transform="pandas")
    model = make_pipeline(columns, DecisionTreeClassifier(random_state=0)).fit(x, y)
    trace = pickle.loads(pickle.dumps(dtviz.from_sklearn(model, x, y)))
    same_answers(trace, model, x)
    assert not trace.forced
    assert trace.refit(trace.table).fingerprint == trace.fingerprint
