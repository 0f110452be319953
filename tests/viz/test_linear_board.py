import json

import numpy as np
import pytest

from tests.boards import board_of, notices, open_page, said, uploaded

SLOW = b"height,mass,size\n50,25,s\n52,27,s\n54,26,s\n58,30,l\n60,29,l\n62,31,l\n"


def ending(board, neuron=0):
    return board["run"]["badge"]["text"], said(board, *board["run"]["neurons"][neuron]["verdict"])


def test_xor_is_called_inseparable():
    badge, why = ending(board_of(open_page(data="xor")))
    assert badge == "limit reached"
    assert "No line can separate these" in why


def test_slow_data_is_called_separable_and_standardising_cures_it():
    badge, why = ending(board_of(uploaded("", SLOW)))
    assert badge == "limit reached"
    assert "separable: it needs more epochs. Try standardising" in why
    assert ending(board_of(uploaded("", SLOW, standardise=1)))[0] == "converged"


def test_many_classes_have_converged_only_when_all_have():
    badge, why = ending(board_of(open_page(data="iris")))
    assert badge == "limit reached for 2 of 3 classes"
    assert "versicolor, virginica" in why


def test_typed_weights_start_the_run_and_wrong_ones_are_explained():
    assert board_of(open_page(weights="−1; 0.5, 2"))["run"]["neurons"][0]["start"] == [-1, 0.5, 2]
    assert "must be 3 numbers" in notices(open_page(weights="1, two, 3"))


def test_standardising_is_fitted_on_the_training_rows():
    run = board_of(open_page(data="wine", standardise=1))["run"]
    training = np.array(run["table"]["x"])[run["visits"][: run["rowsPerEpoch"]], 1:]
    assert training.mean(axis=0) == pytest.approx(0, abs=1e-9)
    assert training.std(axis=0) == pytest.approx(1)


@pytest.mark.parametrize(
    ("gaps", "rows", "words"), [("fill", 17, "filled"), ("drop", 4, "left out")]
)
def test_rows_with_gaps_are_counted(gaps, rows, words):
    app = open_page(data="watermelon-2-missing", gaps=gaps)
    assert board_of(app)["run"]["rowsPerEpoch"] == rows
    assert "13 rows" in notices(app)
    assert words in notices(app)


@pytest.mark.parametrize("batch", ["none", 8, 1])
def test_divergence_is_said(batch):
    badge, why = ending(board_of(open_page(algorithm="adaline", eta=1000, batch=batch)))
    assert badge == "diverged"
    assert "η is too large" in why


def test_huge_values_are_explained_and_standardising_cures_them():
    huge = b"e,kind\n1.1e308,a\n1.2e308,a\n1.6e308,b\n1.7e308,b\n"
    assert "Standardise" in notices(uploaded("", huge))
    assert ending(board_of(uploaded("", huge, standardise=1)))[0] == "converged"


@pytest.mark.parametrize(
    "query",
    [
        {"data": "wisconsin"},
        {"data": "xor", "size": 20000},
        {"data": "moons", "algorithm": "adaline", "batch": 2, "size": 2000},
    ],
    ids=str,
)
def test_a_board_stays_near_two_megabytes(query):
    assert len(json.dumps(board_of(open_page(**query)), separators=(",", ":"))) < 2_600_000


def test_a_drawing_with_its_features_swapped_offers_the_way_back():
    app = open_page(data="drawn", features="x2,x1")
    assert "editor" not in board_of(app)["panels"]["plot"]
    next(button for button in app.button if button.label == "Back to drawing").click().run()
    assert "editor" in board_of(app)["panels"]["plot"]
