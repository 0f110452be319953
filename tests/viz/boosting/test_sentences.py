"""Each claim about a round, against plain sums over small tables that are full of ties.

A round's tree is taken as given. Its weights, votes and errors are worked out here.
"""

import math
import random
import re
from collections import Counter
from fractions import Fraction
from statistics import fmean

import pytest

from algorithms.trees import predict
from tests.boards import board_of, said, scene_of


def random_rounds(rng, answers, **query):
    """The words of the start; then each round's words, and its tree's answer for each row."""
    rows = [f"{rng.choice('uv')},{rng.randrange(3)}.5,{y}" for y in answers]
    content = "\n".join(["a,b,y", *rows]).encode()
    scene = scene_of("boosting", content, features="a,b", rounds=5, **query)
    board, texts = board_of(scene), []
    for frame in board["run"]["frames"]:
        lines = frame["panels"]["working"]["lines"]
        prose = [line for line in lines if isinstance(board["templates"][line[0]], str)]
        texts.append(said(board, *frame["sentence"], *prose))
    given = [predict(each.tree, scene.run.training.X).tolist() for each in scene.run.model.rounds]
    return texts[0], list(zip(texts[1:], given, strict=True))


def says(text, pattern, *values):
    found = re.search(pattern.replace("#", r"(-?\d+(?:\.\d+)?(?:e-\d+)?)"), text)
    assert found, (pattern, text)
    assert list(map(float, found.groups())) == pytest.approx(list(map(float, values))), text


def first_least(values):
    return next(place for place, value in enumerate(values) if value < min(values) + 1e-9)


def random_voting(rng):
    classes = range(rng.choice([2, 3]))
    y = [*classes, *rng.choices(classes, k=rng.randrange(2, 7))]
    query = {
        "algorithm": rng.choice(["samme", "m1"]),
        "alpha": rng.choice(["full", "half"]),
        "learner": rng.choice(["stump", "stump", "id3", "cart"]),
    }
    dear = rng.choice([[1], [1, 2, 3]])
    costs = [[rng.choice(dear) * (i != j) for j in classes] for i in classes]
    if len(dear) > 1:
        query["costs"] = ",".join(str(cost) for row in costs for cost in row)
    return y, costs, query


def test_every_claim_of_adaboost_is_true():
    met = Counter()
    for seed in range(50):
        y, costs, query = random_voting(rng := random.Random(seed))
        start, rounds = random_rounds(rng, ["pqr"[k] for k in y], **query)
        K, scale = (
            len(costs) if query["algorithm"] == "samme" else 2,
            1 + (query["alpha"] == "half"),
        )
        weights, votes = [Fraction(1, len(y))] * len(y), [[0] * len(costs) for _ in y]
        columns = list(zip(*costs, strict=True))
        says(start, "the same weight, #", weights[0])
        for number, (text, given) in enumerate(rounds, 1):
            wrong = [answer != truth for answer, truth in zip(given, y, strict=True)]
            error = sum(weight for weight, is_wrong in zip(weights, wrong, strict=True) if is_wrong)
            stops = not 0 < error < Fraction(K - 1, K)
            claims = {
                "makes no mistakes": error == 0,
                "M1 needs less than": stops and error > 0 and query["algorithm"] == "m1",
                "no better than guessing": stops and error > 0 and query["algorithm"] == "samme",
                "it is used alone": stops and number == 1,
                "heavier.": not stops,
            }
            assert {words: words in text for words in claims} == claims, (seed, text)
            met.update(words for words in claims if claims[words])
            if stops:
                assert number == len(rounds)
                if error:
                    says(text, r"ε = #, \D+?(?:M1\D+)?#", error, (K - 1) / K)
                break
            odds = (1 - error) / error * (K - 1)
            claim = "gets # rows? wrong, with # of the weight, so it votes with α = #"
            says(text, claim, sum(wrong), error, math.log(odds) / scale)
            raised = [w * odds if bad else w for w, bad in zip(weights, wrong, strict=True)]
            weights = [weight / sum(raised) for weight in raised]
            for row, answer in zip(votes, given, strict=True):
                row[answer] += math.log(odds)
            answers = [
                first_least(
                    [sum(map(math.prod, zip(row, column, strict=True))) for column in columns]
                )
                for row in votes
            ]
            says(text, "vote gets # of # wrong", sum(map(int.__ne__, answers, y)), len(y))
            if found := re.search(r"With costs, row (\d+) gets (\w)", text):
                assert "pqr"[answers[int(found[1]) - 1]] == found[2], (seed, text)
                met["costs"] += 1
    assert len(met) == 6


def test_every_claim_of_gradient_boosting_is_true():
    for seed in range(30):
        rng = random.Random(seed)
        y = [0.5, 1.5, *(rng.randrange(3) + 0.5 for _ in range(rng.randrange(2, 8)))]
        rate = rng.choice([0.1, 0.5, 1])
        start, rounds = random_rounds(rng, y, rate=rate, depth=rng.choice([1, 2]), numbers="y")
        says(start, "starts as the mean, #", fmean(y))
        left = [each - fmean(y) for each in y]
        for text, given in rounds:
            row = int(re.search(r"further from 0 than row (\d+)", text)[1]) - 1
            assert abs(left[row]) == pytest.approx(max(map(abs, left))), (seed, text)
            leaf = [r for r, h in zip(left, given, strict=True) if h == given[row]]
            says(text, "mean residual is h = #", fmean(leaf))
            after = [r - rate * h for r, h in zip(left, given, strict=True)]
            errors = [math.sqrt(fmean(r * r for r in each)) for each in (left, after)]
            says(text, "and # times its answer .* goes from # to #", rate, *errors)
            left = after
