import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial.distance import cdist

from data import TableError, load_sample
from data.generators import GENERATORS, generate

SHAPES = ["blobs", "xor", "moons", "circles"]
ROUNDING = 0.015  # Two points, each moved by up to 0.005 along both axes.


def two_classes(table):
    points = table.frame[["x1", "x2"]].to_numpy()
    is_a = (table.frame["class"] == "A").to_numpy()
    return points[is_a], points[~is_a]


def is_separable(table):
    a, b = (np.c_[np.ones(len(points)), points] for points in two_classes(table))
    signed = np.r_[a, -b]
    return linprog(np.zeros(3), -signed, -np.ones(len(signed)), bounds=(None, None)).success


@pytest.mark.parametrize("name", GENERATORS)
def test_points_are_small_round_and_repeatable(name):
    table = load_sample(name)
    values = table.frame.iloc[:, :2].to_numpy()
    assert list(table.frame.columns) == (["x", "y"] if name == "curve" else ["x1", "x2", "class"])
    assert (len(values), table.target) == (100, table.frame.columns[-1])
    assert np.abs(values).max() <= 5
    assert (values == values.round(2)).all()
    assert table.frame.equals(generate(name).frame)
    assert not table.frame.equals(generate(name, seed=1).frame)


# RandomState(0) draws 0.5488, 0.7152, 0.6028, 0.5449. By hand, for the first of two rows:
@pytest.mark.parametrize(
    ("name", "point"),
    [
        ("blobs", [-2.52, -2.31]),  # 1.075·√(−2 ln 0.6099) at 217.0°, from −(1.662, 1.662)
        ("xor", [2.56, 3.28]),  # 0.2 + 4.3·(0.5488, 0.7152)
        ("moons", [-2.38, 1.79]),  # 2.944 at 108.5°, less (1.45, 1)
        ("circles", [-1.36, -1.03]),  # 2.3·√0.5488 at 217.0°
        ("curve", [0.44, 1.28]),  # x = −4.5 + 9·0.5488
    ],
)
def test_links_keep_their_points(name, point):
    assert generate(name, size=2, noise=0).frame.iloc[0, :2].tolist() == point


def test_links_keep_their_noise():
    random = np.random.RandomState(0)
    expected = 0.2 + 4.3 * random.random_sample(4)[:2] + 0.15 * random.standard_normal(2)
    assert generate("xor", size=2).frame.iloc[0, :2].tolist() == expected.round(2).tolist()


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("margin", [0, 0.2, 0.6, 1])
def test_margin_is_the_gap_between_classes(name, margin):
    gap = cdist(*two_classes(generate(name, size=3000, noise=0, margin=margin))).min()
    assert 2 * margin - ROUNDING <= gap <= 2 * margin + 0.3


def test_only_blobs_are_separable_and_only_with_little_noise():
    assert all(is_separable(generate("blobs", seed=seed)) for seed in range(20))
    assert not is_separable(generate("blobs", noise=1))
    assert not any(is_separable(generate(name)) for name in SHAPES[1:])


def test_twelve_even_classes_in_order():
    counts = generate("blobs", size=120, classes=12).frame["class"].value_counts(sort=False)
    assert list(counts.items()) == [(letter, 10) for letter in "ABCDEFGHIJKL"]


def test_the_curve_ignores_margin():
    assert generate("curve", margin=0).frame.equals(generate("curve", margin=1).frame)


@pytest.mark.parametrize(
    "setting",
    [{"size": 1}, {"noise": float("nan")}, {"margin": 1.1}, {"seed": -1}, {"classes": 13}],
)
def test_a_setting_out_of_range_is_named(setting):
    with pytest.raises(TableError, match=next(iter(setting))):
        generate("blobs", **setting)


def test_an_unknown_name_lists_the_known():
    with pytest.raises(TableError, match="blobs, xor, moons, circles, curve"):
        generate("spirals")
