"""The scores of a finished model, against scikit-learn's."""

import numpy as np
import pytest
from sklearn import metrics

from algorithms.evaluation import class_report, r_squared


@pytest.mark.parametrize("seed", range(30))
def test_a_class_report_equals_scikit_learns_even_where_classes_are_absent(seed):
    rng = np.random.RandomState(seed)
    labels = range(rng.randint(2, 7))
    true, predicted = rng.choice(labels, (2, rng.randint(3, 15)))
    report = class_report(true, predicted, len(labels))

    def scores(**options):
        return metrics.precision_recall_fscore_support(true, predicted, zero_division=0, **options)

    assert (report.confusion == metrics.confusion_matrix(true, predicted, labels=labels)).all()
    assert np.allclose(report.per_class, np.transpose(scores(labels=labels)))
    for name in ("micro", "macro", "weighted"):
        assert report.averages[name] == pytest.approx((*scores(average=name)[:3], len(true)))


@pytest.mark.parametrize("size", [1, 1e300, 1e-300])
def test_r_squared_equals_scikit_learns_at_any_size(size):
    true, noise = np.random.RandomState(0).normal(size=(2, 20))
    wanted = metrics.r2_score(true, true + noise / 2)
    assert r_squared(true * size, (true + noise / 2) * size) == pytest.approx(wanted)
    assert r_squared(np.full(3, size), np.zeros(3)) is None
