import json

import numpy as np
import pytest

from tests.boards import board_of, notices, refusal, said, scene_of

SLOW = b"height,mass,size\n50,25,s\n52,27,s\n54,26,s\n58,30,l\n60,29,l\n62,31,l\n"


def ending(board, neuron=0):
    return board["run"]["badge"]["text"], said(board, *board["run"]["neurons"][neuron]["verdict"])


def test_xor_is_called_inseparable():
    badge, why = ending(board_of(scene_of(data="xor")))
    assert badge == "limit reached"
    assert "No line can separate these" in why


def test_slow_data_is_called_separable_and_standardising_cures_it():
    badge, why = ending(board_of(scene_of("", SLOW)))
    assert badge == "limit reached"
    assert "separable: it needs more epochs. Try standardising" in why
    assert ending(board_of(scene_of("", SLOW, standardise=1)))[0] == "converged"


def test_many_classes_have_converged_only_when_all_have():
    badge, why = ending(board_of(scene_of(data="iris")))
    assert badge == "limit reached for 2 of 3 classes"
    assert "versicolor, virginica" in why


def test_typed_weights_start_the_run_and_wrong_ones_are_explained():
    assert board_of(scene_of(weights="−1; 0.5, 2"))["run"]["neurons"][0]["updates"]["after"][0] == [
        -1,
        0.5,
        2,
    ]
    assert "must be 3 numbers" in notices(scene_of(weights="1, two, 3"))


def test_standardising_is_fitted_on_the_training_rows():
    run = board_of(scene_of(data="wine", standardise=1))["run"]
    training = np.array(run["table"]["x"])[
        run["neurons"][0]["visits"]["row"][: run["rowsPerEpoch"]], 1:
    ]
    assert training.mean(axis=0) == pytest.approx(0, abs=1e-9)
    assert training.std(axis=0) == pytest.approx(1)


@pytest.mark.parametrize(
    ("gaps", "rows", "words"), [("fill", 17, "filled"), ("drop", 4, "left out")]
)
def test_rows_with_gaps_are_counted(gaps, rows, words):
    scene = scene_of(data="watermelon-2-missing", gaps=gaps)
    assert board_of(scene)["run"]["rowsPerEpoch"] == rows
    assert "13 rows" in notices(scene)
    assert words in notices(scene)


@pytest.mark.parametrize("batch", ["none", 8, 1])
def test_divergence_is_said(batch):
    badge, why = ending(board_of(scene_of(algorithm="adaline", eta=1000, batch=batch)))
    assert badge == "diverged"
    assert "η is too large" in why


def test_huge_values_are_explained_and_standardising_cures_them():
    huge = b"e,kind\n1.1e308,a\n1.2e308,a\n1.6e308,b\n1.7e308,b\n"
    assert "Standardise" in refusal("", huge)
    assert ending(board_of(scene_of("", huge, standardise=1)))[0] == "converged"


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
    assert len(json.dumps(board_of(scene_of(**query)), separators=(",", ":"))) < 2_600_000


def test_a_long_linear_run_is_limited_and_says_so():
    # 30,000 weights allow 30,000 / 3 inputs = 10,000 epochs of one neuron, and 833 of twelve.
    assert "833 epochs" in notices(scene_of(data="blobs", blobs=12, size=36, epochs=1000))


def test_the_first_page_opens_ready_to_play():
    board = board_of(scene_of())
    assert [label["name"] for label in board["classes"]] == ["setosa", "versicolor"]
    assert board["run"]["inputs"][1:] == ["sepal_length", "petal_length"]
    assert (board["run"]["rowsPerEpoch"], board["run"]["epochs"]) == (100, 6)


def test_a_loss_above_its_start_is_blamed_on_the_rate():
    query = {"algorithm": "adaline", "batch": 1, "standardise": 1, "eta": 0.6, "data": "iris"}
    scene = scene_of(**query, classes="setosa,versicolor", test=0)
    assert scene.run.traces[0].losses[-1] > 0.5  # which is J for zero weights
    assert "η is too large" in ending(board_of(scene))[1]


def test_a_large_loss_is_printed_alike_in_the_working_and_the_verdict():
    # After one step w = η · mean(y x) = (0, 450 · 2.5), so the errors are 1124 and 4499.
    scene = scene_of("", b"x,y\n-1,a\n4,b\n", algorithm="adaline", eta=450, epochs=1)
    neuron, loss = board_of(scene)["run"]["neurons"][0], (1124**2 + 4499**2) / 4
    assert neuron["tracks"][0]["loss"][1] == round(loss) == 5376094
    assert "5376094" in ending(board_of(scene))[1]


@pytest.mark.parametrize("algorithm", ["perceptron", "adaline"])
def test_three_irises_open_on_the_one_that_no_line_cuts_off(algorithm):
    board = board_of(scene_of(data="iris", algorithm=algorithm))
    assert board["classes"][board["run"]["focus"]]["name"] == "versicolor"
