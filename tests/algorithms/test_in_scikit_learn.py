"""What scikit-learn's own tools assume of an estimator, beyond `check_estimator`."""

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectFromModel
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from algorithms import (
    AdaBoostClassifier,
    Adaline,
    C45Classifier,
    CARTClassifier,
    ID3Classifier,
    Perceptron,
)
from algorithms.estimators import neuron_base

COSTS = {("rare", "low"): 5, ("high", "low"): 2}


@pytest.mark.parametrize(
    "model",
    [
        ID3Classifier(costs=COSTS),
        CARTClassifier(costs=COSTS, priors={"low": 1, "high": 1, "rare": 1}),
        AdaBoostClassifier(CARTClassifier(costs=COSTS), costs=COSTS),
    ],
    ids=["costs", "priors", "boosted"],
)
def test_a_fold_may_lack_a_class(model):
    X, y = [[1], [2], [3], [11], [12], [13], [99]], ["low"] * 3 + ["high"] * 3 + ["rare"]
    with pytest.warns(UserWarning, match=r"for \['rare'\] are passed over"):
        predicted = cross_val_predict(model, X, y, cv=LeaveOneOut())
    assert predicted.tolist() == ["low"] * 3 + ["high"] * 4


def test_the_costs_of_the_classes_that_are_there_still_count():
    with pytest.warns(UserWarning, match="rare"):
        model = CARTClassifier(costs=COSTS).fit([[0]] * 5, ["low"] * 3 + ["high"] * 2)
    assert model.predict([[0]]).tolist() == ["high"]  # 3 × 1 is less than 2 × 2.
    with pytest.warns(UserWarning, match="rare"):
        assert model.fit([[0]], ["low"]).predict([[0]]).tolist() == ["low"]


def test_columns_of_text_can_be_selected_by_a_neurons_weights():
    X = pd.DataFrame({"sky": ["sun", "rain"], "wind": [0.5, 0.5]})
    # Both rows are mistakes, so w = (1, 1, 0, 0.5) − (1, 0, 1, 0.5).
    selector = SelectFromModel(Perceptron("margin"), importance_getter="feature_importances_")
    assert selector.fit(X, [1, 0]).get_feature_names_out().tolist() == ["sky"]
    assert selector.estimator_.coef_.tolist() == [[1, -1, 0]]
    assert selector.estimator_.feature_importances_.tolist() == [1, 0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "model",
    [
        C45Classifier(variant="j48"),
        CARTClassifier(pruning="error-based"),
        AdaBoostClassifier(C45Classifier(variant="j48")),
    ],
    ids=repr,
)
def test_weights_that_add_up_to_one_are_named_with_a_cure_that_works(model):
    X, y, shares = np.arange(20)[:, None], np.arange(20) // 10, np.full(20, 1 / 20)
    with pytest.warns(UserWarning, match="20 rows count as 1,"):
        model.fit(X, y, shares)
    assert model.fit(X, y, shares / shares.mean()).tree_.n_leaves == 2
    assert CARTClassifier().fit(X, y, shares).tree_.n_leaves == 2


@pytest.mark.parametrize(
    "kind", [ID3Classifier, C45Classifier, CARTClassifier, AdaBoostClassifier], ids=repr
)
def test_the_largest_probability_is_the_predicted_class_even_on_a_tie(kind):
    random = np.random.RandomState(0)
    for _ in range(10):
        X, y = random.choice([0, 1, np.nan], (6, 2)), random.permutation(list("ccbbaa"))
        model = kind().fit(X, y)
        shares = model.predict_proba(X)
        assert model.classes_[shares.argmax(axis=1)].tolist() == model.predict(X).tolist()
        assert shares.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(
    "model",
    [
        Perceptron(rule="hebb"),
        Perceptron(eta0=0),
        Perceptron(eta0="fast"),
        Perceptron(max_iter=1.5),
        Perceptron(tolerated_mistakes=-1),
        Perceptron(pocket="yes"),
        Adaline(eta0=np.inf),
        Adaline(batch_size=0),
    ],
    ids=repr,
)
def test_a_neurons_bad_parameter_is_named(model):
    name = repr(model).partition("(")[2].partition("=")[0]
    with pytest.raises(ValueError, match=f"{name} must be"):
        model.fit([[0], [1]], [0, 1])


def test_a_column_with_too_many_values_is_named_before_it_is_spread_out():
    rows = np.arange(20_000)
    X = pd.DataFrame({"age": rows, "town": (rows % 8600).astype(str)})
    with pytest.raises(ValueError, match=r"'town' has 8,600 .* 172,000,000 cells"):
        Perceptron().fit(X, rows % 2)


def test_rows_are_predicted_a_few_at_a_time(monkeypatch):
    monkeypatch.setattr(neuron_base, "CELLS_AT_ONCE", 2)
    X = [[3, 3], [4, 3], [1, 1]]  # Li Hang's example 2.1: z = x₁ + x₂ − 3
    assert Perceptron("margin").fit(X, [1, 1, -1]).decision_function(X).tolist() == [3, 4, -1]
