"""The neurons as a student works them: row by row, in exact fractions, with the bias first."""

from fractions import Fraction


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def exact(numbers):
    return [Fraction(str(number)) for number in numbers]


def step_of(y, z, rule="rosenblatt", outputs="signed", at_zero=None, dead_band=0):
    """What multiplies η x. `y` is True for a positive row, and an answer of None is neither."""
    at_zero = at_zero or ("positive" if rule == "rosenblatt" else "wrong")
    if dead_band and abs(z) <= Fraction(str(dead_band)):
        answer = None
    else:
        answer = z > 0 if z else {"positive": True, "negative": False, "wrong": None}[at_zero]
    if rule == "margin":
        return 0 if answer == y else 1 if y else -1
    written = {True: 1, False: -1 if outputs == "signed" else 0, None: 0}
    return written[y] - written[answer]


def train(rows, steps_for, start, eta0=1, max_iter=100, bias="learned", order="cycle"):
    """`start` has a line for each neuron that learns together. Gives the weights after each
    update, and those held after each visit."""
    weights, eta, updates, held = [exact(line) for line in start], Fraction(str(eta0)), [], []
    for _epoch in range(max_iter):
        judges, mistakes = weights, 0
        for i, row in enumerate(rows):
            x = [1, *exact(row)]
            steps = steps_for(i, [dot(w, x) for w in (judges if order == "batch" else weights)])
            x[0] = int(bias == "learned")
            weights = [
                [wj + eta * step * xj for wj, xj in zip(w, x, strict=True)]
                for w, step in zip(weights, steps, strict=True)
            ]
            mistakes += any(steps)
            is_last = i == len(rows) - 1
            held.append(judges if order == "batch" and not is_last else weights)
            if (mistakes and is_last) if order == "batch" else any(steps):
                updates.append(weights)
            if mistakes and order == "restart":
                break
        if not mistakes:
            break
    return updates, held


def joint_steps(classes):
    def steps_for(i, z):
        winner = z.index(max(z))
        return [(k == classes[i]) - (k == winner) for k in range(len(z))]

    return steps_for


def dual(rows, y, kernel, eta, epochs, learns_bias):
    alpha, b = [0] * len(y), 0
    for _epoch in range(epochs):
        for i, x in enumerate(rows):
            z = b + sum(a * t * kernel(r, x) for a, t, r in zip(alpha, y, rows, strict=True))
            if y[i] * z <= 0:
                alpha[i] += eta
                b += eta * y[i] * learns_bias
    return alpha, b


def adaline(rows, y, start, eta, epochs, size, gradient, learns_bias):
    w, rows = exact(start), [[1, *row] for row in rows]
    for _epoch in range(epochs):
        for first in range(0, len(y), size):
            batch = list(zip(rows, y, strict=True))[first : first + size]
            total = [sum((t - dot(w, x)) * x[j] for x, t in batch) for j in range(len(w))]
            total[0] *= learns_bias
            rate = eta / len(batch) if gradient == "mean" else eta
            w = [wj + rate * slope for wj, slope in zip(w, total, strict=True)]
    return w
