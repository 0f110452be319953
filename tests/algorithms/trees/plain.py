"""Tree learning by plain loops over every candidate, for the fast searches to be held against.

It follows docs/reference/trees.md, and takes from `algorithms` only the records that name a split.
"""

import math
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import pandas as pd

from algorithms.trees import Multiway, Subset, Threshold, encode

TIE = 1e-9


class Row(NamedTuple):
    x: list  # None for a gap.
    y: float
    weight: float
    whole: float  # Its weight before any sharing out.


def random_table(seed, classes, *, gaps=False, weighted=False, categories=4):
    """Few rows, few values and a repeated column, so that ties abound. 0 classes means numbers."""
    random = np.random.default_rng(seed)
    n = random.integers(4, 25)
    columns = []
    for size in random.integers(2, categories + 1, 4):
        values = np.where(random.random(n) < 0.15 * gaps, np.nan, random.integers(size, size=n))
        columns.append(pd.Categorical(values, range(size)) if random.random() < 0.5 else values)
    columns.append(columns[random.integers(4)])
    y = random.integers(classes or 4, size=n)
    target = pd.Series(pd.Categorical(y, range(classes)) if classes else y)
    weights = random.integers(1, 4, n) / 10 if weighted else None
    return encode(pd.DataFrame(dict(enumerate(columns))), target, weights)


def rows_of(dataset):
    cells = zip(dataset.X.tolist(), dataset.y.tolist(), dataset.weights.tolist(), strict=True)
    return [Row([None if math.isnan(v) else v for v in x], y, w, w) for x, y, w in cells]


def in_fractions(rows):
    """Whole targets and weights in tenths, so that only logarithms and roots are rounded."""
    exact = (Fraction(row.weight).limit_denominator(10) for row in rows)
    return [Row(row.x, int(row.y), w, w) for row, w in zip(rows, exact, strict=True)]


def weight(rows):
    return sum(row.weight for row in rows)


def mean(rows):
    return sum(row.weight * row.y for row in rows) / weight(rows)


def shares(rows):
    counts = Counter()
    for row in rows:
        counts[row.y] += row.weight
    return Counter({y: count / counts.total() for y, count in counts.items()})


def bits(proportions):
    return -sum(p * math.log2(p) for p in proportions if p)


def entropy(rows):
    return bits(shares(rows).values())


def gini(rows):
    return 1 - sum(p * p for p in shares(rows).values())


def variance(rows):
    centre = mean(rows)
    return sum(row.weight * (row.y - centre) ** 2 for row in rows) / weight(rows)


def error(rows):
    return 1 - max(shares(rows).values())


def std(rows):
    return math.sqrt(variance(rows))


def first_best(options, score, width=TIE):
    scores = [score(option) for option in options]
    return next((o for o, s in zip(options, scores, strict=True) if s >= max(scores) - width), None)


def branch(split, row):
    value = row.x[split.feature]
    if value is None:
        return None
    if isinstance(split, Threshold):
        return int(value > split.threshold)
    if isinstance(split, Subset):
        return 0 if value in split.left else 1 if value in split.right else None
    return int(value)


def parts(split, rows):
    return [[row for row in rows if branch(split, row) == b] for b in range(split.n_branches)]


def gain(split, rows, impurity):
    branches = [part for part in parts(split, rows) if part]
    known = [row for part in branches for row in part]
    after = sum(weight(part) * impurity(part) for part in branches)
    return (weight(known) * impurity(known) - after) / weight(rows)


def gain_ratio(split, rows, impurity):
    missing = [row for row in rows if branch(split, row) is None]
    sizes = [weight(part) / weight(rows) for part in [*parts(split, rows), missing]]
    return gain(split, rows, impurity) / bits(sizes)


def values(rows, feature):
    return sorted({row.x[feature] for row in rows} - {None})


def every_threshold(rows, feature):
    return [Threshold(feature, (a + b) / 2) for a, b in pairwise(values(rows, feature))]


def subset(feature, present, inside):
    """The side that has the first category goes left."""
    left = tuple(int(v) for v in present if (v in inside) == (present[0] in inside))
    return Subset(feature, left, tuple(int(v) for v in present if v not in left))


def every_subset(rows, feature):
    """In reflected order, where each differs from the one before by one category."""
    present, sides = values(rows, feature), [set()]
    for value in present[:-1]:
        sides += [side | {value} for side in reversed(sides)]
    return [subset(feature, present, side) for side in sides[1:]]


def every_prefix(rows, feature, key):
    present = values(rows, feature)
    order = sorted(present, key=lambda v: round(key([r for r in rows if r.x[feature] == v]), 9))
    return [subset(feature, present, order[:size]) for size in range(1, len(order))]


def allowed(splits, rows, least):
    sizes = ([len(part) for part in parts(split, rows) if part] for split in splits)
    return [s for s, n in zip(splits, sizes, strict=True) if len(n) > 1 and min(n) >= least]


def best_split(splits, rows, impurity, least):
    valid = allowed(splits, rows, least)
    return first_best(valid, lambda split: gain(split, rows, impurity), TIE * impurity(rows))


def surrogates(dataset, rows, chosen):
    """Each as (split, flipped, agreement), the best first."""
    left, right = parts(chosen, rows)
    voters, found = left + right, []

    def usual_side(feature):
        """The heavier side among the rows that have a value, or else the one of higher mean."""
        sizes = [weight(r for r in side if r.x[feature] is not None) for side in (left, right)]
        lead = sizes[0] - sizes[1]
        return int((lead if abs(lead) > TIE else mean(left) - mean(right)) <= 0)

    def agreement(option):
        split, flipped = option
        same = [r for r in voters if branch(split, r) == branch(chosen, r) ^ flipped]
        return weight(same) / weight(voters)

    for j in range(len(dataset.features)):
        if j in dataset.numeric:
            options = [
                option
                for option in product(every_threshold(rows, j), (False, True))
                if min(map(len, parts(option[0], voters))) >= 2 or agreement(option) > 1 - TIE
            ]
        else:
            options = [(split, False) for split in every_assignment(voters, j, usual_side(j))]
        best = first_best(options, agreement)
        baseline = max(weight(left), weight(right)) / weight(voters)
        if j != chosen.feature and best and agreement(best) > baseline + TIE:
            found.append((*best, agreement(best)))
    return sorted(found, key=lambda each: -round(each[2], 9))[:5]


def every_assignment(rows, feature, usual_side):
    """First those that send a category to the side that it should take on a tie."""
    present = values(rows, feature)
    for sides in product((0, 1), repeat=len(present)):
        usual, other = (
            tuple(int(v) for v, side in zip(present, sides, strict=True) if side == b)
            for b in (0, 1)
        )
        yield Subset(feature, other, usual) if usual_side else Subset(feature, usual, other)


def share_out(split, rows):
    branches = parts(split, rows)
    missing = [row for row in rows if branch(split, row) is None]
    known = weight(rows) - weight(missing)
    return [
        part + [r._replace(weight=r.weight * weight(part) / known) for r in missing if part]
        for part in branches
    ]


def send_whole(dataset, split, rows):
    branches = parts(split, rows)
    stand_ins = surrogates(dataset, rows, split) if sum(map(len, branches)) < len(rows) else []
    lead = weight(branches[0]) - weight(branches[1])
    for row in rows:
        if branch(split, row) is None:
            answers = [
                b ^ flipped for s, flipped, _ in stand_ins if (b := branch(s, row)) is not None
            ]
            if answers or abs(lead) > TIE:
                branches[answers[0] if answers else int(lead < 0)].append(row)
    return branches


def splits_of(dataset, rows, feature, algorithm):
    if feature in dataset.numeric:
        return every_threshold(rows, feature)
    if algorithm != "CART":
        return [Multiway(feature, dataset.categorical[feature])]
    if dataset.classes is None:
        return every_prefix(rows, feature, mean)
    if len(dataset.classes) == 2:
        return every_prefix(rows, feature, lambda part: shares(part)[0])
    return every_subset(rows, feature)


def learn(dataset, rows, algorithm, impurity, least=1, depth=math.inf, default=None):
    """The nodes depth first, each as (split, answer, weight)."""
    if not rows:
        return [(None, default, 0)]
    counts = shares(rows)
    answer = first_best(sorted(counts), counts.get) if dataset.classes else mean(rows)
    leaf = [(None, answer, weight(rows))]
    scraps = sum(row.weight / row.whole for row in rows) < 1 - TIE
    if len(counts) == 1 or depth == 0 or scraps:
        return leaf

    score = gain_ratio if algorithm == "C4.5" else gain
    offers = [
        best_split(splits_of(dataset, rows, j, algorithm), rows, impurity, least)
        for j in range(len(dataset.features))
    ]
    width = TIE * impurity(rows)
    offers = [split for split in offers if split and gain(split, rows, impurity) > width]
    split = first_best(offers, lambda split: score(split, rows, impurity), width)
    if split is None:
        return leaf

    nodes = [(split, answer, weight(rows))]
    for part in send_whole(dataset, split, rows) if algorithm == "CART" else share_out(split, rows):
        nodes += learn(dataset, part, algorithm, impurity, least, depth - 1, answer)
    return nodes


def offer(dataset, rows, impurity, branches, ratio, min_variation):
    """The split that a node would take, if any."""
    if len({row.y for row in rows}) < 2 or sum(row.weight / row.whole for row in rows) < 1:
        return None
    if min_variation and variance(rows) < (min_variation * mean(rows)) ** 2:
        return None
    offers, width = [], TIE * impurity(rows)
    for j in range(len(dataset.features)):
        splits = splits_of(dataset, rows, j, "CART" if branches == "binary" else "ID3")
        if impurity is std and branches == "binary" and j in dataset.categorical:
            splits = every_subset(rows, j)  # Its best subset need not be a prefix.
        split = best_split(splits, rows, impurity, 1)
        offers += [split] if split and gain(split, rows, impurity) > width else []
    score = gain_ratio if ratio else gain
    return first_best(offers, lambda split: score(split, rows, impurity), width)


def learn_mix(dataset, rows, impurity, branches, ratio, max_leaves, min_variation):
    """Always split the best leaf that fits. The nodes depth first, each as (split, weight)."""
    nodes, splits = {(): rows}, {}
    offers = {(): offer(dataset, rows, impurity, branches, ratio, min_variation)}

    def saving(path):
        return weight(nodes[path]) * gain(offers[path], nodes[path], impurity)

    while True:
        room = (max_leaves or math.inf) - (len(nodes) - len(splits))
        fitting = [
            path for path in sorted(offers) if offers[path] and offers[path].n_branches <= room + 1
        ]
        if (path := first_best(fitting, saving)) is None:
            return [(splits.get(path), weight(nodes[path])) for path in sorted(nodes)]
        split = splits[path] = offers.pop(path)
        here = nodes[path]
        parted = (
            send_whole(dataset, split, here) if branches == "binary" else share_out(split, here)
        )
        for number, part in enumerate(parted):
            nodes[*path, number] = part
            offers[*path, number] = offer(dataset, part, impurity, branches, ratio, min_variation)
