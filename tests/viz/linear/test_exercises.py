"""Published exercises, from the estimator and from the shelf's page, down to the printed digits."""

import numpy as np
import pytest

import algorithms
from tests.boards import board_of, scene_of, steps_of
from tests.reference import exercise

SHELF = {
    "batch-perceptron-4-points": "batch-perceptron",
    "cornell-cs472-or": "cs472-or",
    "cs188-binary": "cs188-binary",
    "cs188-multiclass": "cs188-multiclass",
    "fausett-and": "fausett-and",
    "hagan-hardlim-and": "hagan-and",
    "li-hang-dual": "li-hang-dual",
    "mit-through-origin": "mit-origin",
    "negnevitsky-and": "negnevitsky-and",
    "raschka-adaline-iris": "raschka-adaline",
    "sivanandam-adaline-or": "sivanandam-or",
}


def assert_as_published(traces, published):
    """A run may go on for longer than the source's."""
    epochs = published["settings"].get("max_iter", 100)
    updates = [update.after for update in traces[0] if update.epoch < epochs]
    final = np.array([trace.weights[-1] for trace in traces])
    found = {
        "updates": updates,
        "first_updates": updates[:4],
        "n_updates": len(updates),
        "final": final[0],
        "coef": final[:, 1:],
        "alpha": np.abs(final[0, 1:]),
        "intercept": final[0, 0],
    }
    for name, expected in published["expected"].items():
        assert np.array(found[name]) == pytest.approx(np.array(expected), abs=1e-6), name


@pytest.mark.parametrize("name", SHELF)
def test_in_python_and_on_the_shelf(name):
    published = exercise(name)
    frame, model = (
        published["frame"],
        getattr(algorithms, published["model"])(**published["settings"]),
    )
    model.fit(frame.iloc[:, :-1], frame.iloc[:, -1], **published.get("fit", {}))
    assert_as_published(model.trace_, published)
    assert_as_published(scene_of("lessons", lesson=SHELF[name]).run.traces, published)


@pytest.fixture(scope="module")
def screens():
    boards = [
        (board_of(scene_of("lessons", lesson=name)), {"unit": "update"}) for name in SHELF.values()
    ]
    return dict(zip(SHELF.values(), steps_of(*boards), strict=True))


def column(steps, place):
    return [line[place] for line in steps[-1]["trace"]]


def test_cornells_threshold_is_listed_last(screens):
    steps = screens["cs472-or"]
    assert [step["working"][4].rpartition("= ")[2] for step in steps[1:4]] == [
        "(0, 0, 0.5)",
        "(0, 0.5, 0)",
        "(0, 0.5, 0.5)",
    ]
    first = ["1", "1", "(0, 0, −1)", "0", "0", "1", "−1", "(0, 0, 0.5)", "(0, 0, 0.5)"]
    assert steps[1]["trace"] == [first]


def test_the_net_inputs_of_cs188(screens):
    assert column(screens["cs188-binary"], 4) == ["−1", "−1", "14", "17", "12"]
    [_start, step] = screens["cs188-multiclass"]
    assert step["trace"][0][3:8] == ["2", "11", "13", "8", "1"]
    results = [line.rpartition("= ")[2] for line in step["working"][1:7]]
    assert results == ["11", "13", "8", "1", "(−1, 7, −1)", "(2, 0, 3)"]


def test_epochs_and_last_weights(screens):
    assert (column(screens["fausett-and"], 0)[-1], column(screens["fausett-and"], -1)[-1]) == (
        "10",
        "(2, 3, −4)",
    )
    negnevitsky = screens["negnevitsky-and"]
    assert (column(negnevitsky, 0)[-1], column(negnevitsky, -1)[-1]) == ("5", "(0.1, 0.1, 0.2)")
    assert column(screens["li-hang-dual"], -1)[-1] == "(2, 0, 5, −3)"
    assert screens["li-hang-dual"][7]["working"][5].endswith("= (1, 1)")
    assert column(screens["batch-perceptron"], -1)[3::4] == ["(−2, −7, −2)", *["(0, −4, 5)"] * 2]


def test_li_hangs_gram_matrix():
    gram = board_of(scene_of("lessons", lesson="li-hang-dual"))["panels"]["gram"]["content"]["rows"]
    assert [" ".join(row["cells"][1:]) for row in gram] == ["18 21 6", "21 25 7", "6 7 2"]


def test_each_way_of_showing_adalines_loss():
    board = board_of(scene_of("lessons", lesson="sivanandam-or"))
    met = board["run"]["neurons"][0]["tracks"][0]["loss"][1:6]
    assert met == pytest.approx([3.021, 1.938, 1.549, 1.417, 1.378], abs=0.0011)
    for loss, start in {"half-mean": 0.5, "half-sum": 2, "sum": 4}.items():  # four errors of ±1
        run = board_of(scene_of(data="or-gate", algorithm="adaline", loss=loss, epochs=1))["run"]
        assert run["neurons"][0]["tracks"][0]["loss"][0] == start


def test_the_notes_further_cases():
    fausett = b"x1,x2,y\n1,1,1\n1,0,-1\n0,1,-1\n0,0,-1\n"
    assert scene_of("", fausett, book="fausett", dead_band=1).run.traces[0].weights[
        -1
    ].tolist() == [-7, 4, 5]
    mit = b"x1,x2,y\n-1,-1,1\n1,0,-1\n-1,10,1\n"
    assert len(list(scene_of("", mit, book="mit").run.traces[0])) == 6
    raschka = board_of(scene_of(algorithm="adaline", book="raschka", eta=0.01, epochs=10))
    assert raschka["run"]["badge"]["text"] == "diverged"
