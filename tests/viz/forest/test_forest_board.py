"""The Forest page's numbers, counted again from its exported trace and from the estimators."""

import csv
import io
import re
from collections import Counter

import pytest

from algorithms import RandomForestClassifier
from data import load_sample
from tests.boards import board_of, export, refusal, scene_of, sentence
from viz.exercise import exercise
from viz.forest import run as forest
from viz.view import show

WINE = load_sample("wine").frame


def frame_at(scene, step):
    return scene.board["run"]["frames"][step]


def cells(scene, panel, step):
    rows, stored = (
        frame_at(scene, step)["panels"][panel]["rows"],
        scene.board["panels"][panel].get("stored"),
    )
    return [
        (stored[row["stored"]]["cells"] if "stored" in row else []) + row.get("cells", [])
        for row in rows
    ]


def test_each_step_says_what_its_rows_of_the_trace_add_up_to():
    scene = scene_of("forest", data="weather", n_estimators=8, row=6)
    lines = list(csv.DictReader(io.StringIO(export(scene, "trace.csv").decode("utf-8-sig"))))
    assert scene.board["run"]["steps"] == 8
    for step in range(8):
        own = [line for line in lines if line["tree"] == str(step + 1)]
        out = [line for line in own if line["times drawn"] == "0"]
        assert sum(int(line["times drawn"]) for line in own) == 14
        unseen = [line for line in lines[: 14 * (step + 1)] if line["times drawn"] == "0"]
        wrong = {}
        for row in {line["row"] for line in unseen}:
            votes = Counter(line["this tree"] for line in unseen if line["row"] == row)
            wrong[row] = ("no" if votes["no"] >= votes["yes"] else "yes") != own[int(row) - 1][
                "target"
            ]
        alone = sum(line["this tree"] != line["target"] for line in out) / len(out)
        said = [
            float(each) for each in re.findall(r"\d+(?:\.\d+)?", sentence(board_of(scene), step))
        ]
        expected = [step + 1, 14, len(out), 100 * alone, 100 * sum(wrong.values()) / len(wrong)]
        assert said == pytest.approx(expected, abs=0.51)
        drawn = [line["times drawn"].replace("0", "left out") for line in own]
        assert [row[2] for row in cells(scene, "bag", step)] == drawn
        assert cells(scene, "votes", step)[0][::2] == [str(step + 1), own[5]["this tree"]]


def test_an_opened_tree_scores_the_features_that_the_forest_listed():
    whole = scene_of("forest", data="wine", n_estimators=3)
    opened = scene_of("forest", data="wine", n_estimators=3, tree=3)
    assert frame_at(whole, 2)["action"]["changes"] == {"tree": 3}
    for number, _split, offered in cells(whole, "offered", 2):
        scored = [row[0] for row in cells(opened, "scores", int(number) - 1)]
        assert sorted(scored) == sorted(offered.split(", "))
        assert len(scored) == 3
        assert f"It is offered {offered}." in sentence(board_of(opened), int(number) - 1)
    assert "its 124 draws" in sentence(board_of(opened), 0)  # 70% of 178
    assert "lack the value" not in sentence(board_of(opened), 1)  # Wine has no gaps.


@pytest.mark.parametrize(
    ("text", "count"), [("sqrt", 3), ("all", 13), ("0.5", 6), ("1", 1), ("99", 13)]
)
def test_the_features_offered_are_written_as_in_python(text, count):
    assert (
        scene_of("forest", data="wine", n_estimators=1, max_features=text).settings.max_features
        == count
    )


def test_a_fitted_forest_is_shown():
    X, y = WINE.drop(columns="cultivar"), WINE["cultivar"]
    model = RandomForestClassifier(n_estimators=4, max_features=0.5, random_state=3).fit(X, y)
    assert show(model, X, y).steps == 4
    with pytest.raises(ValueError, match="very rows"):
        show(model, X[::-1], y[::-1])


def test_a_forest_past_the_budget_is_cut_short(monkeypatch):
    monkeypatch.setattr(forest, "WORK_BUDGET", 1)
    scene = scene_of("forest", data="iris", seed=77)
    assert scene.board["run"]["steps"] == 1
    assert "Stopped after tree 1 of 10" in scene.notices[-1].text
    assert "n_estimators=1," in export(scene, ".py")


def test_targets_too_large_to_add_up_are_refused():
    assert "larger unit" in refusal("forest", b"x,y\n1.5,1e307\n2.5,1.1e307\n3.5,1.2e307\n")


def test_counting_every_tree_for_the_out_of_bag_answer_is_a_slip():
    task = exercise("/forest?data=curve&row=2")
    answers = {question.key: question.answer for question in task.questions}
    key = [key for key in answers if key.endswith("out-of-bag")][-1]
    slipped = answers[key.replace("out-of-bag", "answer")]
    assert task.check({key: f"{slipped:.4f}"})[key].slip == "denominator"
