"""Every mix of criterion, branching, ratio and limits, against `plain.py` in fractions."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from algorithms import (
    AdaBoostClassifier,
    C45Classifier,
    CARTClassifier,
    GradientBoostingRegressor,
    ID3Classifier,
    TreeClassifier,
    TreeRegressor,
)
from algorithms.trees import Limits, Verdict, custom, grow, rivals, rows_at
from tests.algorithms.trees import plain

CRITERIA = ["entropy", "gini", "error", "variance", "std"]


def table_for(criterion, seed, **options):
    classes = 0 if criterion in ("variance", "std") else 2 + seed % 2
    dataset = plain.random_table(seed, classes, **options)
    dataset = dataset.take(~np.isnan(dataset.X).all(axis=1))
    return dataset, plain.in_fractions(plain.rows_of(dataset))


@pytest.mark.parametrize("branches", ["multiway", "binary"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_every_mix(criterion, branches):
    variations = [0, 0.5] if criterion in ("variance", "std") else [0, 0]
    mixes = product([False, True], [None, 3, 5], variations, [False, True])
    for seed, (ratio, max_leaves, variation, weighted) in enumerate(mixes):
        dataset, rows = table_for(criterion, seed, weighted=weighted, gaps=seed % 5 == 0)
        limits = Limits(max_leaves=max_leaves, min_variation=variation)
        tree = grow(dataset, custom(criterion, branches, ratio), limits)
        impurity = getattr(plain, criterion)
        expected = plain.learn_mix(dataset, rows, impurity, branches, ratio, max_leaves, variation)
        assert [(node.split, node.weight) for node in tree.nodes] == [
            (split, pytest.approx(float(weight))) for split, weight in expected
        ], seed


@pytest.mark.parametrize("criterion", CRITERIA)
def test_every_losing_split_is_listed_with_its_gain(criterion):
    for seed in range(8):
        dataset, rows = table_for(criterion, seed, gaps=seed % 2, categories=5)
        tree = grow(dataset, custom(criterion, "binary"), Limits(1))
        sample = tree.sample(dataset, *rows_at(tree, dataset, 0))
        for best in tree.root.candidates:
            every = plain.every_threshold if best.feature in dataset.numeric else plain.every_subset
            gains = {
                split: float(plain.gain(split, rows, getattr(plain, criterion)))
                for split in every(rows, best.feature)
            }
            listed, in_all = rivals(tree, sample, tree.root.decision, best.feature, 99)
            assert {each.split: each.gain for each in listed} == pytest.approx(gains)
            assert in_all == len(gains)
            few = rivals(tree, sample, tree.root.decision, best.feature, 1).listed
            assert [(each.split, each.verdict) for each in few] == [(best.split, Verdict.CHOSEN)][
                :in_all
            ]


def test_each_stump_has_the_least_weighted_error():
    differs = 0
    for seed in range(30):
        random = np.random.default_rng(seed)
        X, y = random.integers(5, size=(12, 2)), random.permutation([0, 1] * 6)
        answers = [
            (X[:, j] > cut) ^ flip for j, cut, flip in product((0, 1), range(-1, 5), (False, True))
        ]
        model = AdaBoostClassifier(CARTClassifier(max_depth=1, criterion="error"), 4).fit(X, y)
        for each in model.trace_.rounds:
            assert each.error == pytest.approx(min(each.before @ (said != y) for said in answers))
        by_gini = AdaBoostClassifier(n_estimators=4).fit(X, y).estimator_errors_
        differs += by_gini.round(9).tolist() != model.estimator_errors_.round(9).tolist()
    assert differs


def test_equal_targets_have_no_deviation_however_they_round():
    X = pd.DataFrame({"x": range(6), "same": range(6)})
    model = TreeRegressor(criterion="std").fit(X, [0.7] * 3 + [0.1] * 3, [0.3, 0.1, 0.7] * 2)
    assert model.tree_.root.gain == pytest.approx(0.3, abs=1e-12)


@pytest.mark.parametrize(
    "model",
    [ID3Classifier(), C45Classifier(), CARTClassifier(), GradientBoostingRegressor()],
    ids=repr,
)
def test_every_tree_takes_a_greatest_number_of_leaves(model):
    X, y = np.arange(8)[:, None], [0, 1] * 4
    assert model.set_params(max_leaves=3).fit(X, y).tree_.n_leaves == 3


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        (TreeClassifier(criterion="std"), "To measure classes"),
        (TreeRegressor(criterion="gini"), "To measure a quantity"),
        (TreeClassifier(branches="three"), "branches must be"),
        (TreeClassifier(ratio="yes"), "ratio must be"),
        (TreeClassifier(max_leaves=0), "max_leaves must be"),
        (TreeClassifier(priors={0: 1, 1: 3}), "binary splits"),
        (TreeRegressor(min_variation=-1), "min_variation must be"),
        (GradientBoostingRegressor(init="median"), "init must be"),
    ],
    ids=repr,
)
def test_a_mix_that_means_nothing_is_refused(model, reason):
    with pytest.raises(ValueError, match=reason):
        model.fit([[0], [1]], [0, 1])


def test_classes_have_no_variation():
    with pytest.raises(ValueError, match="needs a quantity"):
        grow(plain.random_table(0, 2), custom("gini", "binary"), Limits(min_variation=0.1))
