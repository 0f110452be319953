import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.datasets import load_iris

from data import TableError, load_sample
from data.samples import SAMPLES

# Rows, columns, target, and the size of each class in order of appearance, as published.
PUBLISHED = {
    "job-offers": (10, 3, "offer", {"accept": 5, "refuse": 5}),
    "weather": (14, 5, "play", {"no": 5, "yes": 9}),
    "weather-numeric": (14, 5, "play", {"no": 5, "yes": 9}),
    "contact-lenses": (24, 5, "contact-lenses", {"none": 15, "soft": 5, "hard": 4}),
    "watermelon-2": (17, 7, "好瓜", {"是": 8, "否": 9}),
    "watermelon-2-missing": (17, 7, "好瓜", {"是": 8, "否": 9}),
    "watermelon-3": (17, 9, "好瓜", {"是": 8, "否": 9}),
    "loans": (15, 5, "类别", {"否": 6, "是": 9}),
    "restaurant": (12, 11, "Wait", {"Yes": 6, "No": 6}),
    "buys-computer": (14, 5, "buys_computer", {"no": 5, "yes": 9}),
    "and-gate": (4, 3, "y", {0: 3, 1: 1}),
    "or-gate": (4, 3, "y", {0: 1, 1: 3}),
    "xor-gate": (4, 3, "y", {0: 2, 1: 2}),
    "li-hang": (3, 3, "class", {"positive": 2, "negative": 1}),
    "li-hang-boosting": (10, 2, "class", {"positive": 6, "negative": 4}),
    "iris": (150, 5, "species", {"setosa": 50, "versicolor": 50, "virginica": 50}),
    "wine": (178, 14, "cultivar", {"class_0": 59, "class_1": 71, "class_2": 48}),
    "wisconsin": (569, 31, "diagnosis", {"malignant": 212, "benign": 357}),
    "diabetes-progression": (442, 11, "progression", None),
}


def test_the_menu_order():
    assert list(SAMPLES) == list(PUBLISHED)


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_sample_is_the_published_table(name):
    rows, columns, target, classes = PUBLISHED[name]
    table = load_sample(name)
    assert (table.frame.shape, table.target, table.notes) == ((rows, columns), target, ())
    assert table.frame.isna().sum().sum() == (13 if name == "watermelon-2-missing" else 0)
    if classes:
        assert list(table.frame[target].value_counts(sort=False).items()) == list(classes.items())


def test_iris_is_scikit_learns():
    assert (load_sample("iris").frame.iloc[:, :4].to_numpy() == load_iris().data).all()


def test_diabetes_is_unscaled():
    first = load_sample("diabetes-progression").frame.iloc[0]
    assert first[["age", "bmi", "progression"]].tolist() == [59, 32.1, 151]


def test_true_and_false_are_categories():
    assert list(load_sample("weather").frame["windy"].cat.categories) == ["FALSE", "TRUE"]


def test_an_unknown_name_lists_the_known():
    with pytest.raises(TableError, match=r"“irises”.*job-offers.*moons"):
        load_sample("irises")


def test_small_samples_do_not_wait_for_scikit_learn_or_scipy():
    program = (
        "import sys, data\n"
        f"for name in {[*list(PUBLISHED)[:10], 'blobs']}: data.load_sample(name)\n"
        "assert not {'sklearn', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True)
