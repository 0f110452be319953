"""Notation, mixed trees and tables of counts on the pages. The numbers are worked by hand."""

import csv
import io
from itertools import product

import pytest

from tests.boards import board_of, export, html, notices, refusal, scene_of, sentence, titles
from tests.viz.test_exports import executed

WIDE = b"sky,wind,go,stay\nsun,1,30,0\nsun,9,5,10\nrain,2,0,20\nfog,3,0,0\nrain,8,1,4\n"
LONG = (
    b"sky,wind,y,count\nsun,1,go,30\nsun,9,go,5\nsun,9,stay,10\nrain,2,stay,20\nfog,3,go,0\n"
    b"rain,8,go,1\nrain,8,stay,4\n"
)
COUNTED = [(WIDE, "go,stay"), (LONG, "count")]


def root_scores(scene):
    return [row["cells"] for row in board_of(scene)["run"]["frames"][0]["panels"]["scores"]["rows"]]


@pytest.mark.parametrize(
    ("query", "cells"),
    [
        # Outlook parts 9 : 5 into 2 : 3, 4 : 0 and 3 : 2. It gains 0.2467 of 0.9403 bits.
        ({"log": "e"}, ["0.171"]),
        ({"log": "10"}, ["0.074"]),
        ({"decimals": 4}, ["0.2467"]),
        ({"score": "after", "fractions": 1}, ["0.694"]),
        ({"score": "total"}, ["9.710"]),
        ({"algorithm": "c45", "log": "e"}, ["0.171", "1.093", "0.156"]),
        ({"algorithm": "custom", "criterion": "gini", "fractions": 1}, ["57/490"]),
        ({"algorithm": "custom", "criterion": "gini", "fractions": 1, "score": "after"}, ["12/35"]),
        (
            {"algorithm": "custom", "criterion": "gini", "ratio": 1, "log": "e"},
            ["0.116", "1.093", "0.106"],
        ),
        ({"algorithm": "custom", "criterion": "error", "score": "total"}, ["10"]),
    ],
)
def test_a_score_is_written_in_the_notation(query, cells):
    scene = scene_of("tree", data="weather", **query)
    assert root_scores(scene)[0][1:-1] == cells
    [best] = (row[-2] for row in root_scores(scene) if row[-1] == "✓ best")
    assert f", {best}," in sentence(board_of(scene), 0)
    line = next(csv.DictReader(io.StringIO(export(scene, "trace.csv").decode("utf-8-sig"))))
    if "/" in cells[-1]:
        assert line["score as a fraction"] == cells[-1]
    else:
        assert float(line["score"]) == pytest.approx(float(cells[-1]), abs=5e-4)


def test_formulas_and_compare_follow_the_base():
    board = board_of(scene_of("compare", data="weather", log="e"))
    assert "its gain, 0.171, or its gain ratio, 0.156" in sentence(board, 0)
    assert "log_2" not in str(board["templates"])


def test_the_least_gain_stays_in_bits():
    board = board_of(scene_of("tree", data="weather", log="e", min_gain=0.25))
    assert "the least gain, 0.1733 (0.25 bits)" in sentence(board, 0)


def test_adaboosts_weights_as_fractions():
    query = {"data": "li-hang-boosting", "rounds": 3, "criterion": "error", "fractions": 1}
    board = board_of(scene_of("boosting", **query))
    assert "3/14 of the weight" in sentence(board, 2)
    assert "2/11 of the weight" in sentence(board, 3)


def test_entropy_beside_stumps_still_changes_nothing():
    scene = scene_of("boosting", data="weather", criterion="entropy")
    assert scene.run.model.rounds[0].tree.rules.criterion == "gini"
    assert "no effect" in notices(scene)


def test_an_own_split_is_listed_once():
    rows = root_scores(scene_of("tree", data="weather", choices="r=windy"))
    assert [row[0] for row in rows] == ["windy", "outlook", "temperature", "humidity"]


def test_a_criterion_that_cannot_measure_the_target_is_refused():
    assert "measures classes" in refusal("tree", data="curve", algorithm="custom", criterion="gini")
    for page in ("tree", "compare", "boosting"):
        query = {"data": "weather", "algorithm": "cart", "criterion": "std"}
        assert "measures a quantity" in refusal(page, **query)


@pytest.mark.parametrize(
    ("criterion", "branches"), [*product(["error", "std"], ["multiway", "binary"])]
)
def test_mixed_trees_are_pruned_and_their_scripts_agree(criterion, branches, tmp_path, monkeypatch):
    rows = [
        f"{'pqrs'[n % 4] if n % 9 else ''},{n * 7 % 11 or ''},{'uvw'[n % 5 % 3]},{n * n % 7 % 3}"
        + (".5" if criterion == "std" else "c")
        for n in range(30)
    ]
    content = "\n".join(["a,b,c,y", *rows]).encode()
    prunings = ["none", "validation", "reduced-error", "error-based", "cost-complexity"]
    for n, pruning in enumerate(prunings):
        query = {"algorithm": "custom", "criterion": criterion, "branches": branches, "row": 1}
        query |= {"ratio": n % 2, "max_leaves": 7, "score": "total", "all_splits": n < 2}
        query |= {"costs": "0,1,3,1,0,1,2,1,0", "min_variation": 0.2, "choices": "r=c"}
        scene = scene_of("tree", content, pruning=pruning, fractions=1, **query)
        assert board_of(scene)
        model = executed(scene, tmp_path, monkeypatch)["model"]
        assert model.tree_.to_dict() == scene.run.tree.to_dict()


@pytest.mark.parametrize(("content", "counts"), COUNTED)
def test_a_line_stands_for_its_count_of_rows(content, counts):
    scene = scene_of("tree", content, counts=counts, features="sky", min_leaf=25)
    board = board_of(scene)
    assert titles(board) == ["sky", "go", "stay", "go"]
    assert "(59 of 70)" in html(scene)
    listed = board["run"]["frames"][1]["panels"]["rows"]["rows"]
    assert [row["cells"] for row in listed if "cells" in row] == [["30"], ["5"], ["10"]]
    assert titles(
        board_of(scene_of("tree", content, counts=counts, features="sky", min_leaf=26))
    ) == ["go"]


@pytest.mark.parametrize(("content", "counts"), COUNTED)
@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("tree", {"pruning": "reduced-error", "min_leaf": 3}),
        ("tree", {"pruning": "validation", "validation_rows": "2"}),
        ("boosting", {"criterion": "error", "rounds": 2}),
    ],
)
def test_the_script_counts_too(content, counts, page, query, tmp_path, monkeypatch):
    scene = scene_of(page, content, counts=counts, test=0.3, **query)
    (tmp_path / "splitstep_table.csv").write_bytes(export(scene, "table.csv"))
    monkeypatch.chdir(tmp_path)
    exec(export(scene, ".py"), names := {})
    assert len(names["X_test"]) == 21
    tree = scene.run.tree if page == "tree" else scene.run.model.rounds[0].tree
    assert names["model"].tree_.to_dict() == tree.to_dict()


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("-1", "Row 2 has −1"),
        ("0.5", "whole number"),
        ("many", "holds text"),
        ("", "Row 2 has no"),
        ("1e9", "add up to more"),
        ("0", "Every count is 0"),
    ],
)
def test_bad_counts_are_named(cell, words):
    assert words in refusal("tree", f"a,y,n\np,u,0\nq,v,{cell}\n".encode(), counts="n")


def test_boosting_lists_the_rows_of_one_count_once():
    board = board_of(scene_of("boosting", WIDE, counts="go,stay"))
    names = [row["cells"][0] for row in board["run"]["frames"][1]["panels"]["rows"]["rows"]]
    assert names == ["1 (×30)", "2 (×5)", "2 (×10)", "3 (×20)", "5 (×1)", "5 (×4)"]


def test_counts_are_offered_and_never_guessed():
    [offer] = (each for each in scene_of("tree", LONG).notices if "each line" in each.text)
    scene = scene_of("tree", LONG, counts=offer.answers[0][1]["counts"])
    assert (scene.settings.target, scene.settings.features) == ("y", ("sky", "wind"))
    assert "each line" not in notices(scene_of("tree", LONG, counts=""))
    assert "does not use the counts" in notices(scene_of("", LONG, counts="count", target="y"))
