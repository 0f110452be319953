import numpy as np
import pandas as pd
import pytest
from sklearn import datasets, ensemble
from sklearn.model_selection import train_test_split
from sklearn.utils.estimator_checks import check_estimator

from algorithms import CARTClassifier, CARTRegressor, RandomForestClassifier, RandomForestRegressor
from algorithms.trees import predict
from data import load_sample

WINE = datasets.load_wine(return_X_y=True)
FRIEDMAN = datasets.make_friedman1(200, noise=0.5, random_state=0)


def shapes(model):
    return [tree.to_dict() for tree in model.trees_]


@pytest.mark.parametrize("kind", [RandomForestClassifier, RandomForestRegressor])
def test_it_is_a_scikit_learn_estimator(kind):
    check_estimator(kind(n_estimators=3), on_skip=None)


def test_scores_are_scikit_learns_on_average():
    gaps = []
    for (X, y), ours in [
        (WINE, RandomForestClassifier),
        (datasets.load_iris(return_X_y=True), RandomForestClassifier),
        (datasets.load_breast_cancer(return_X_y=True), RandomForestClassifier),
        (FRIEDMAN, RandomForestRegressor),
    ]:
        for seed in range(2):
            X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=seed)
            a = ours(n_estimators=30, random_state=seed).fit(X_train, y_train)
            b = getattr(ensemble, ours.__name__)(30, random_state=seed, oob_score=True)
            b.fit(X_train, y_train)
            test = a.score(X_test, y_test) - b.score(X_test, y_test)
            gaps.append([test, a.oob_score_ - b.oob_score_])
    assert np.abs(np.mean(gaps, axis=0)).max() < 0.02


def test_one_tree_with_all_rows_and_features_is_cart():
    melons = load_sample("watermelon-2-missing")
    X, y = melons.frame.drop(columns=melons.target), melons.frame[melons.target]
    assert X.isna().any(axis=None)
    for forest, cart, rows in [
        (RandomForestClassifier, CARTClassifier, (X, y)),
        (RandomForestClassifier, CARTClassifier, WINE),
        (RandomForestRegressor, CARTRegressor, FRIEDMAN),
    ]:
        model = forest(n_estimators=1, max_features=None, bootstrap=False).fit(*rows)
        assert shapes(model) == [cart().fit(*rows).tree_.to_dict()]
        with pytest.raises(AttributeError, match="left out"):
            _ = model.oob_score_


def test_a_seed_fixes_the_forest_and_more_trees_keep_the_earlier_ones():
    few, more, other = (
        shapes(RandomForestClassifier(n_estimators=n, random_state=seed).fit(*WINE))
        for n, seed in [(3, 5), (6, 5), (3, 6)]
    )
    assert few == more[:3] != other


def test_each_node_is_offered_the_root_of_the_features_and_all_come_up_alike():
    model = RandomForestClassifier(n_estimators=60, max_depth=2).fit(*WINE)
    offers = [list(n.decision.proposals) for t in model.trees_ for n in t.nodes if n.split]
    assert {len(each) for each in offers} == {3}  # √13
    counts = np.bincount(np.ravel(offers))
    assert len(counts) == 13
    assert counts.max() < 2.2 * counts.min()
    left_out = np.mean([bag.left_out for bag in model.trace_.bags])
    assert left_out == pytest.approx((1 - 1 / 178) ** 178, abs=0.015)


def test_more_features_are_drawn_when_none_gains():
    X = np.zeros((8, 9))
    X[:, 4] = range(8)
    model = RandomForestClassifier(max_features=2, bootstrap=False).fit(X, list("++++----"))
    assert {tree.root.split.feature for tree in model.trees_} == {4}


def test_the_out_of_bag_score_counted_row_by_row():
    X, y = WINE
    model, right = RandomForestClassifier(n_estimators=4).fit(X, y), []
    for i, row in enumerate(X):
        votes = [predict(b.tree, row[None])[0] for b in model.trace_.bags if not b.counts[i]]
        if votes:
            right.append(max(range(3), key=votes.count) == y[i])
    assert len(right) < len(X)
    assert model.oob_score_ == pytest.approx(np.mean(right))


def test_an_id_column_misleads_the_impurity_and_not_the_permutation():
    random = np.random.RandomState(0)
    signal = random.randint(2, size=400)
    frame = pd.DataFrame({"signal": signal, "id": random.permutation(400)})
    model = RandomForestClassifier(n_estimators=30).fit(frame, signal ^ (random.rand(400) < 0.2))
    assert model.feature_importances_[1] > model.feature_importances_[0]
    useful, useless = model.permutation_importances_
    assert useful > 0.1
    assert abs(useless) < 0.03


@pytest.mark.parametrize(
    ("name", "value"),
    [("n_estimators", 0), ("max_features", "half"), ("max_features", 1.5), ("max_features", 0)],
)
def test_a_bad_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        RandomForestClassifier(**{name: value}).fit(*WINE)
