"""Tables made for working by hand."""

from itertools import groupby

import numpy as np
import pandas as pd
import pytest

from viz.exercise import exercise


@pytest.mark.parametrize(
    "query",
    [
        "algorithm=id3",
        "algorithm=c45&log=10",
        "data=weather&book=han-kamber",
        "data=weather-numeric&algorithm=c45",
        "data=iris&algorithm=cart",
        "data=diabetes-progression",
        "book=tan&lang=zh",
        "algorithm=custom&criterion=error",
    ],
)
def test_a_tree_has_two_splits_that_win_clearly(query):
    for seed in range(3):
        task = exercise(f"/tree?{query}", seed=seed)
        assert 8 <= len(task.table.frame) <= 16
        nodes = [[*own] for _, own in groupby(task.questions, lambda q: q.key.split("/")[0])]
        assert len(nodes) == 2
        for *asked, split in nodes:
            kind = asked[-1].key.split("/")[1]
            scores = {q.key.split("/")[2]: q.answer for q in asked if f"/{kind}/" in q.key}
            best = scores.pop(split.answer)
            assert all(abs(best - other) >= 0.01 for other in scores.values())


@pytest.mark.parametrize(
    "query",
    ["", "book=li-hang&order=restart", "book=fausett", "book=duda", "book=mit", "book=negnevitsky"],
)
def test_a_perceptron_makes_three_to_eight_updates_and_never_meets_zero(query):
    for seed in range(3):
        task = exercise(f"/?{query}", seed=seed)
        z, weights = ([q.answer for q in task.questions if q.key.endswith(k)] for k in ("z", "s"))
        assert 0 not in z
        assert 11 <= len(z) <= 16
        assert 3 <= len(list(task._topic.run.traces[0])) <= 8
        assert weights[-1] == weights[-2]


@pytest.mark.parametrize(
    "link",
    [
        "/?algorithm=dual",
        "/?algorithm=adaline&batch=1",
        "/?algorithm=logistic&l2=0.5",
        "/?multiclass=joint",
        "/?at_zero=negative",
        "/boosting",
        "/boosting?data=curve&book=li-hang",
        "/tree",
    ],
)
def test_a_seed_gives_one_problem_which_its_link_opens_again(link):
    task, same, other = (exercise(link, seed=seed) for seed in (1, 1, 2))
    assert task.link == same.link != other.link
    again = exercise(task.link)
    assert [(q.key, q.answer) for q in again.questions] == [
        (q.key, q.answer) for q in task.questions
    ]
    assert (task.table.frame.select_dtypes("number") % 1 == 0).all(axis=None)
    assert not again._topic.settings.notices


def test_where_z_0_is_the_point_it_comes_up():
    assert exercise("/?at_zero=negative", seed=0).questions[0].answer == 0


def test_the_lecturer_gives_the_names_and_the_values():
    given = {"天气": ["晴", "雨", "阴"], "fee": [10, 20, 30], "go": ["去", "不去", np.nan]}
    frame = exercise("/tree", table=pd.DataFrame(given), seed=5).table.frame
    assert list(frame) == list(given)
    assert all(set(frame[name]) <= set(values) for name, values in given.items())


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("/tree?min_leaf=7", "Loosen the limits"),
        ("/tree?data=weather&features=windy", "two features"),
        ("/?data=weather", "“outlook” has words"),
        ("/?epochs=1", "Allow more epochs"),
        ("/compare", "no problems"),
        ("/tree?data=curve&algorithm=id3", "CART can predict it"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(link, reason):
    with pytest.raises(ValueError, match=reason):
        exercise(link, seed=0)
