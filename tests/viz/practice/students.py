"""Students who work in plain Python and make one slip. Nothing here comes from the checker."""

import math
from collections import Counter


def entropy(labels, base=2, size=None, places=12):
    shares = [round(n / (size or len(labels)), places) for n in Counter(labels).values()]
    return -sum(p * math.log(p, base) for p in shares if p)


def squares(labels):
    return sum((n / len(labels)) ** 2 for n in Counter(labels).values())


def gini(labels, size=None):
    return 1 - squares(labels) * (len(labels) / (size or len(labels))) ** 2


def at_node(rows, whole, feature, impurity):
    """For each kind of question, the right answer under None, and each slip's under its code."""
    y, values = [row[-1] for row in rows], [row[feature] for row in rows]
    parts = [[row[-1] for row in rows if row[feature] == value] for value in set(values)]
    other = gini if impurity is entropy else entropy

    def after(measure, size=0, places=12):
        size = size or len(rows)
        return sum(round(len(p) / size, places) * round(measure(p), places) for p in parts)

    own, gain = impurity(y), impurity(y) - after(impurity)
    node = [
        (None, own),
        ("other-criterion", other(y)),
        ("denominator", impurity(y, size=len(whole))),
    ]
    gains = [
        (None, gain),
        ("sign", -gain),
        ("unweighted", own - sum(map(impurity, parts)) / len(parts)),
        ("unweighted", own - sum(map(impurity, parts))),
        ("denominator", own - after(impurity, len(whole))),
        ("root-impurity", impurity([row[-1] for row in whole]) - after(impurity)),
        ("not-subtracted", after(impurity)),
        ("other-criterion", other(y) - after(other)),
        ("rounding", round(own, 2) - after(impurity, places=2)),
    ]
    if impurity is gini:
        return {"impurity": [*node, ("sum-of-squares", squares(y))], "gain": gains}
    node += [("log-base", entropy(y, math.e)), ("sign", -own), ("rounding", entropy(y, places=1))]
    gains += [("log-base", gain * math.log(2, base)) for base in (math.e, 10)]
    gains += [("split-information", entropy(values) - after(entropy))]
    information = entropy(values) or math.nan
    ratios = [
        (None, gain / information),
        ("split-information", gain),
        ("split-information", gain / own),
        ("not-subtracted", after(entropy) / information),
    ]
    return {"impurity": node, "gain": gains, "ratio": ratios}


def visits(rows, w, eta, binary):
    """Rosenblatt's rule, with the bias first. A row is (x₁, x₂, whether it is positive)."""
    low = 0 if binary else -1

    def z_of(w, x):
        return sum(a * b for a, b in zip(w, x, strict=True))

    def moved(w, x, step):
        return [a + step * b for a, b in zip(w, x, strict=True)]

    while True:
        opening = w
        for *inputs, is_positive in rows:
            x, y = [1, *inputs], 1 if is_positive else low
            z = round(z_of(w, x), 9)
            error, wrong = y - (1 if z >= 0 else low), y - (low if is_positive else 1)
            after = moved(w, x, eta * error)
            slips = [
                ("sign", moved(w, x, -eta * error)),
                ("bias", [w[0], *after[1:]]),
                ("step-size", moved(w, x, error)),
                ("step-size", moved(w, x, eta * error * (2 if binary else 0.5))),
            ]
            if z == 0:
                slips.append(("at-zero", moved(w, x, eta * (y - low))))
            elif not error:
                slips.append(("needless-update", moved(w, x, eta * wrong)))
            yield {
                "z": [(None, z), ("bias", z - w[0]), ("stale-weights", z_of(opening, x))],
                "weights": [(None, after), *slips],
            }
            w = after


def first_round(error, rows):
    """With Li Hang's ½, for a row that is wrong."""
    alpha = math.log((1 - error) / error) / 2
    return {
        "alpha": [(None, alpha), ("alpha", 2 * alpha), ("log-base", alpha / math.log(10))],
        "weight": [(None, 1 / rows / (2 * error)), ("alpha", math.exp(alpha) / rows)],
    }
