"""What a board lets the player show before each step's answer."""

import json
import re

import pytest

from tests.boards import board_of, said, scene_of

LINKS = [
    ("tree", {"data": "weather"}),
    ("tree", {"data": "watermelon-2-missing", "algorithm": "c45"}),
    ("tree", {"data": "curve", "depth": 2, "pruning": "reduced-error"}),
    ("tree", {"data": "iris", "algorithm": "cart", "pruning": "cost-complexity"}),
    ("tree", {"data": "iris", "algorithm": "c45", "variant": "j48", "pruning": "error-based"}),
    ("compare", {"data": "weather"}),
    ("boosting", {"data": "li-hang-boosting", "alpha": "half"}),
    ("boosting", {"data": "curve", "rounds": 3}),
    ("forest", {"data": "weather", "n_estimators": 3}),
    ("forest", {"data": "weather", "tree": 2}),
    ("", {"data": "li-hang", "rule": "margin"}),
    ("", {"data": "moons", "algorithm": "adaline", "epochs": 2}),
    ("", {"data": "moons", "algorithm": "logistic", "epochs": 2, "l2": 0.1}),
]


def questions(page="tree", **query):
    board = board_of(scene_of(page, **query))
    return board, [frame["question"] for frame in board["run"].get("frames", ())]


@pytest.mark.parametrize(("page", "query"), LINKS)
def test_the_working_of_a_question_is_in_symbols_and_all_latex_is_ascii(page, query):
    board, asked = questions(page, **query)
    workings = [each.get("question") for each in board["panels"].values()]
    workings += [each["panels"].get("working") for each in asked if each]
    names = [
        line[0] for each in workings if isinstance(each, dict) for line in each.get("lines", ())
    ]
    formulas = [board["templates"][name] for name in names]
    roles = {p["role"] for each in formulas if isinstance(each, dict) for p in each["pieces"]}
    assert roles == {"symbols"}
    for each in board["templates"].values():
        if isinstance(each, dict):
            assert re.sub("[⟦⟧]", "", json.dumps(each["latex"], ensure_ascii=False)).isascii()


def test_greek_letters_have_their_names_in_latex():
    board, _ = questions("boosting", data="li-hang-boosting")
    heads = {each["latex"]["head"] for each in board["templates"].values() if "latex" in each}
    assert {r"{\alpha}", r"{\varepsilon}"} <= heads


def test_a_leaf_and_a_split_are_asked_about_alike():
    board, asked = questions(data="weather")
    assert {(*each["hide"], *each["panels"]) for each in asked} == {("curves", "tree", "rows")}
    assert [each["panels"]["tree"]["grown"] for each in asked] == list(range(-1, 7))
    assert said(board, asked[7]["counter"]) == "node 8, at depth 2"  # and not "of 8"
    rows = board["panels"]["scores"]["question"]["rows"]
    assert ["".join(row["cells"]) for row in rows] == [
        "outlook",
        "temperature",
        "humidity",
        "windy",
    ]


def test_a_pruning_question_names_its_validation_rows():
    rows = "4,5,8,9,11,12,13"
    board, asked = questions(data="watermelon-2", pruning="reduced-error", validation_rows=rows)
    text = said(board, *asked[-2]["panels"]["working"]["lines"])  # the root
    assert "4 (是), 5 (是), 8 (是), 9 (否), 11 (否), 12 (否), 13 (否)" in text
    assert "accuracy" not in text


@pytest.mark.parametrize(
    ("lesson", "stop"),
    [
        ("costs", 3),
        ("regression", 3),
        ("missing-values", 2),
        ("missing-values", 3),
        ("id-column", 2),
    ],
)
def test_a_stop_whose_own_step_tells_the_answer_hides_it(lesson, stop):
    assert scene_of("lessons", lesson=lesson, stop=stop).lesson["hide"]
