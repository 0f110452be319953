"""A thousand cases from `students.py`. `pytest -s` prints the three figures."""

import random
from functools import cache

import numpy as np

from tests.viz.practice import students
from viz.exercise import exercise

APART = 0.003  # Answers typed to three places cannot be told apart when nearer than this.


def tree_cases(seed):
    link, impurity = [
        ("algorithm=id3", students.entropy),
        ("algorithm=c45", students.entropy),
        ("algorithm=custom&criterion=gini", students.gini),
    ][seed % 3]
    task = exercise(f"/tree?{link}", seed=seed)
    frame, asked = task.table.frame, {each.key: each for each in task.questions}
    whole, first = frame.to_numpy().tolist(), asked["r/split"].answer
    for key in asked:
        place, kind, *feature = key.split("/")
        value = place != "r" and frame[first].cat.categories[int(place[2:])]
        rows = frame[frame[first] == value].to_numpy().tolist() if value else whole
        if kind != "split":
            column = frame.columns.get_loc(feature[0]) if feature else 0
            yield task, key, students.at_node(rows, whole, column, impurity)[kind]


def neuron_cases(seed):
    eta, binary = [1, 0.5, 0.1][seed % 3], seed % 2
    link = f"/?eta={eta}&outputs={'binary' if binary else 'signed'}"
    task = exercise(link + "&at_zero=positive" * (seed % 4 == 0), seed=seed)
    rows = [(a, b, y == "+") for a, b, y in task.table.frame.to_numpy().tolist()]
    start = [float(w) for w in task._topic.settings.link.get("weights", "0,0,0").split(",")]
    for count, visit in zip(range(1, 7), students.visits(rows, start, eta, binary), strict=False):
        yield from ((task, f"{count}/{kind}", answers) for kind, answers in visit.items())


def boosting_cases(seed):
    task = exercise("/boosting?book=li-hang", seed=seed)
    error, _alpha, *weights = task.questions[:4]
    answers = students.first_round(error.answer, len(task.table.frame))
    yield task, "1/alpha", answers["alpha"]
    yield task, max(weights, key=lambda each: each.answer).key, answers["weight"]


def typed(value, places=3):
    return ", ".join(f"{each:.{places}f}" for each in np.atleast_1d(value))


def is_apart(one, other):
    return np.abs(np.subtract(one, other)).max() > APART


@cache
def cases():
    makers = [(tree_cases, 18), (neuron_cases, 12), (boosting_cases, 6)]
    questions = [each for make, count in makers for seed in range(count) for each in make(seed)]
    slipped = [
        (task, key, answers[0][1], code, value)
        for task, key, answers in questions
        for code, value in answers[1:]
        if all(is_apart(value, other) for name, other in answers if name != code)
    ]
    return random.Random(0).sample(slipped, 1000), questions


def test_slips_that_can_be_told_apart_are_named():
    named = [task.check({key: typed(v)})[key].slip == code for task, key, _, code, v in cases()[0]]
    print(f"slips named: {np.mean(named):.1%} of {len(named)}")
    assert np.mean(named) >= 0.95


def test_no_right_answer_is_refused():
    for task, key, [(_none, right), *_slips] in cases()[1]:
        for places in (2, 3, 6):
            assert task.check({key: typed(right, places)})[key].right, (task.link, key, places)


def test_random_numbers_are_seldom_given_a_slip():
    dice, named = np.random.default_rng(0), []
    for task, key, right, *_slip in cases()[0]:
        is_share = key.startswith("r") or "/weight/" in key
        guess = dice.random() if is_share else right + dice.uniform(-2, 2, np.shape(right))
        if is_apart(guess, right):
            named.append(task.check({key: typed(guess)})[key].slip is not None)
    print(f"random numbers given a slip: {np.mean(named):.1%} of {len(named)}")
    assert np.mean(named) < 0.05
