import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from algorithms import Perceptron
from data import load_sample
from tests.boards import board_of, notices, refusal, scene_of


@pytest.mark.parametrize(
    ("table", "derived"), [("xor-gate", "product"), ("xor", "product"), ("circles", "square")]
)
def test_one_click_makes_it_separable(table, derived):
    assert board_of(scene_of(data=table))["run"]["badge"]["text"] == "limit reached"
    assert board_of(scene_of(data=table, derived=derived))["run"]["badge"]["text"] == "converged"


def test_the_inputs_are_named_and_worked_out():
    run = board_of(scene_of(data="li-hang", derived="log,product,square,sin"))["run"]
    assert run["names"][3:] == ["x1²", "x2²", "x1·x2", "sin x1", "sin x2", "log x1", "log x2"]
    by_hand = [1, 4, 3, 16, 9, 12, -0.7568, 0.1411, 1.3863, 1.0986]
    assert run["table"]["x"][1] == pytest.approx(by_hand, abs=1e-4)


def test_squares_and_products_are_scikit_learns_polynomial_features():
    X, y = load_sample("iris").frame.iloc[:, :4], load_sample("iris").frame["species"]
    ours = Perceptron(max_iter=1, derived=["square", "product"]).fit(X, y).trace_[0].X
    assert np.sort(ours) == pytest.approx(np.sort(PolynomialFeatures().fit_transform(X)))


def test_what_cannot_be_derived_is_named():
    assert "In row 2, “b” is −1" in refusal("", b"a,b,y\n5,2,p\n3,-1,q\n", derived="log")
    assert "too large to multiply" in refusal("", b"a,y\n1e200,p\n3,q\n", derived="square")
    assert "It can be: square" in notices(scene_of(derived="x**9"))
    with pytest.raises(ValueError, match="holds 0, which has no logarithm"):
        Perceptron(derived=["log"]).fit([[1], [0]], [0, 1])
