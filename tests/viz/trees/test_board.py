import re

import pytest

from data.samples import SAMPLES
from tests.boards import board_of, scene_of, sentence
from viz.core import recorded
from viz.trees.board import tree_board


def run_on(name, algorithm, depth):
    return scene_of("tree", data=name, algorithm=algorithm, depth=depth, test=0).run


def scores(board, step=0):
    return [row["cells"] for row in board["run"]["frames"][step]["panels"]["scores"]["rows"]]


def number(text):
    return float(text.replace("−", "-"))


def test_id3_on_the_job_offers():
    board = board_of(scene_of("tree", data="job-offers", algorithm="id3"))
    assert scores(board) == [["salary", "0.610", ""], ["benefits", "0.725", "✓ best"]]
    assert board["panels"]["tree"]["sheets"]["0"]["nodes"][0]["title"] == "benefits"


def test_c45_on_the_job_offers():
    board = board_of(scene_of("tree", data="job-offers", algorithm="c45"))
    assert scores(board) == [
        ["salary", "0.610", "0.971", "0.628", "✓ best"],
        ["benefits", "0.725", "1.571", "0.461", ""],
    ]


def test_cart_on_the_job_offers_shows_the_tie():
    board = board_of(scene_of("tree", data="job-offers", algorithm="cart"))
    assert [row[-2:] for row in scores(board)] == [["0.333", "✓ best"], ["0.333", "tie"]]
    assert "tie" in sentence(board, 0)


def test_the_play_tennis_tree():
    nodes = board_of(scene_of("tree", data="weather"))["panels"]["tree"]["sheets"]["0"]["nodes"]
    assert [(node["edge"], node["title"]) for node in nodes] == [
        ("", "outlook"),
        ("sunny", "humidity"),
        ("high", "no"),
        ("normal", "yes"),
        ("overcast", "yes"),
        ("rainy", "windy"),
        ("FALSE", "yes"),
        ("TRUE", "no"),
    ]


@pytest.mark.parametrize(
    ("name", "algorithm"),
    [
        ("watermelon-2-missing", "c45"),
        ("watermelon-3", "id3"),
        ("iris", "cart"),
        ("diabetes-progression", "cart"),
    ],
)
def test_the_numbers_displayed_are_the_numbers_recorded(name, algorithm):
    run = run_on(name, algorithm, depth=4)
    frames = tree_board(run, {})["run"]["frames"]
    compared = 0
    for node, frame in zip(run.tree.nodes, frames, strict=True):
        recorded = {run.task.features[each.feature]: each for each in node.candidates}
        for row, pick in zip(
            frame["panels"]["scores"]["rows"], frame.get("picks", []), strict=True
        ):
            candidate = recorded[row["cells"][0]]
            if candidate.split is None:
                continue
            shown = row["cells"][-2]
            half_a_digit = 0.5001 * 10 ** -len(shown.partition(".")[2])
            assert number(shown) == pytest.approx(candidate.score, abs=half_a_digit)
            results = [
                values["value"] for _, values in pick["working"]["lines"] if "value" in values
            ]
            assert results[-1] == shown
            assert number(results[0]) == pytest.approx(candidate.known.impurity, abs=half_a_digit)
            compared += 1
    assert compared > 10


@pytest.mark.parametrize("name", SAMPLES)
def test_no_node_overlaps_another_and_no_number_is_raw(name):
    board = tree_board(run_on(name, "cart", depth=6), {})
    for sheet in board["panels"]["tree"]["sheets"].values():
        right_edge = {}
        for node in sheet["nodes"]:
            half = max(node["width"], node["edgeWidth"]) / 2
            assert node["x"] - half >= right_edge.get(node["y"], -0.1)
            right_edge[node["y"]] = node["x"] + half
    assert not re.search(r"np\.|\bnan\b|\binf\b|−0\.0+'|\d{13}", str(board["run"]))


def test_a_long_run_is_sent_in_parts(monkeypatch):
    monkeypatch.setattr(recorded, "BOARD_BYTES", 60_000)
    run = run_on("diabetes-progression", "cart", depth=7)
    for step in (0, 100, len(run.tree.nodes) - 1):
        board = tree_board(run, {"step": str(step)})
        part = board["run"]
        assert len(part["frames"]) < part["steps"] == len(run.tree.nodes)
        shown = part["frames"][step - part["first"]]["panels"]["tree"]
        nodes = board["panels"]["tree"]["sheets"][shown["sheet"]]["nodes"]
        is_last = step == part["steps"] - 1  # which shows the top of the tree again
        assert (0 if is_last else step) in [node["step"] for node in nodes]
