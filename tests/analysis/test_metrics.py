import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics as sk

from dtviz.analysis.decision import Decision
from dtviz.analysis.intervals import Units, student, wilson
from dtviz.analysis.metrics import Outcomes, scores
from dtviz.analysis.ranking import rank
from dtviz.analysis.review import Review


def plain(rows, clusters=None):
    return Units(np.ones(rows), np.ones(rows), clusters)


def unseen(trace, cutoff=None):
    return Review(trace, Decision.of(trace, None, cutoff)).unseen


@pytest.mark.parametrize("options", [{}, {"weight": "w"}, {"counts": "w"}])
@pytest.mark.parametrize(("target", "cutoff"), [("bad", None), ("bad", 0.2), ("grade", None)])
def test_class_metrics_equal_scikit_learns(fit, target, cutoff, options):
    found = unseen(fit(target, max_depth=3, prune="none", **options), cutoff)
    o, ours = found.outcomes, {name: own.value for name, own in found.scores.items()}
    y, said, p, w = o.y.astype(int), o.classes, o.estimates, {"sample_weight": o.units.weights}
    expected = {
        "accuracy": sk.accuracy_score(y, said, **w),
        "balanced": sk.balanced_accuracy_score(y, said, **w),
        "brier": sk.brier_score_loss(y, p, scale_by_half=False, **w),
    }
    if (k := o.positive) is None:
        expected["macro_auc"] = sk.roc_auc_score(y, p, multi_class="ovr", **w)
    else:
        assert found.answers.rows.schema.classes[k] == "yes"
        assert cutoff is None or ((said == k) == (p[:, k] >= cutoff)).all()
        expected |= {
            "auc": sk.roc_auc_score(y == k, p[:, k], **w),
            "average_precision": sk.average_precision_score(y == k, p[:, k], **w),
            "recall": sk.recall_score(y, said, pos_label=k, **w),
            "precision": sk.precision_score(y, said, pos_label=k, **w),
        }
        false_rate, recall, _ = sk.roc_curve(y == k, p[:, k], drop_intermediate=False, **w)
        assert found.curves[k][0].false_rate == approx(false_rate[1:])
        assert found.curves[k][0].recall == approx(recall[1:])
    assert ours == approx(expected)
    assert found.confusion[:-1] == approx(sk.confusion_matrix(y, said, **w))
    by_class = [[c.precision.value, c.recall.value, c.f1.value] for c in found.by_class]
    assert np.transpose(by_class) == approx(
        np.array(sk.precision_recall_fscore_support(y, said, **w)[:3])
    )


@pytest.mark.parametrize("options", [{}, {"weight": "w"}])
def test_regression_metrics_equal_scikit_learns(fit, options):
    found = unseen(fit("loss", max_depth=3, prune="none", **options))
    pair, w = (found.outcomes.y, found.outcomes.estimates[:, 0]), found.outcomes.units.weights
    theirs = {"rmse": sk.root_mean_squared_error, "mae": sk.mean_absolute_error, "r2": sk.r2_score}
    for name, metric in theirs.items():
        assert found.scores[name].value == approx(metric(*pair, sample_weight=w))


@pytest.mark.parametrize(
    ("hits", "rows", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_wilson_as_in_newcombe_1998_and_scipy(hits, rows, low, high):
    found = plain(rows).share(np.arange(rows) < hits)
    assert (found.low, found.high) == approx((low, high), abs=5e-5)
    assert (found.low, found.high) == approx(
        stats.binomtest(hits, rows).proportion_ci(method="wilson")
    )


def test_a_leafs_mean_has_students_interval():
    values = np.array([3.0, 4.5, 9, 1, 7])
    found = student(values.mean(), values.var(), 5)
    assert (found.low, found.high) == approx(stats.ttest_1samp(values, 0).confidence_interval())


def test_auc_and_its_error_on_the_ratings_of_hanley_and_mcneil_1982():
    """They print 0.893 and a standard error of 0.032; DeLong's estimate differs slightly."""
    ratings = np.repeat([*range(5)] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33]).astype(float)
    ill = np.arange(109) >= 58
    found = rank(ratings, ill, plain(109))
    assert found.auc.value == approx(0.893, abs=5e-4)
    pairs = np.sign(ratings[ill][:, None] - ratings[~ill]) / 2
    variance = pairs.mean(axis=1).var() / 51 + pairs.mean(axis=0).var() / 58
    assert plain(109).variance(found.influence) == approx(variance)
    assert variance**0.5 == approx(0.032, abs=2e-3)


def test_copies_of_one_customer_add_no_certainty():
    hits = np.arange(40) < 30
    copied = plain(200, np.repeat(np.arange(40), 5)).share(np.repeat(hits, 5))
    assert copied.low == approx(wilson(0.75, 40).low)


def test_intervals_cover_the_truth_about_95_times_in_100():
    def measured(random, rows):
        signal, units = random.normal(size=rows), plain(rows)
        y, p = signal + random.normal(size=rows), stats.norm.cdf(signal)
        classes = Outcomes((y > 0) * 1.0, np.c_[1 - p, p], (p > 0.5) * 1, units, 1)
        return scores(classes) | scores(Outcomes(y, signal[:, None], None, units))

    random = np.random.default_rng(1)
    truth = measured(random, 400_000)
    samples = [measured(random, 300) for _ in range(400)]
    for name, true in truth.items():
        covered = np.mean([own[name].low <= true.value <= own[name].high for own in samples])
        assert 0.91 <= covered <= (1 if name == "average_precision" else 0.985), name
