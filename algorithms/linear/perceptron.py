"""The perceptron: visit the rows in turn, and after each mistake move the weights toward it.

Books give the rule in two forms:

    rosenblatt    Δw = η (y − ŷ) x                  (Rosenblatt; Raschka)
    margin        Δw = η y x  whenever  y z ≤ 0     (Li Hang; scikit-learn)

After a mistake y − ŷ is 2y, so the first takes steps twice as long. They also differ on the
boundary itself: z = 0 is right for a positive row in the first, and always wrong in the second.

>>> X = np.array([[1.0, 3, 3], [1, 4, 3], [1, 1, 1]])  # Li Hang's example 2.1, with x₀ = 1
>>> trace = train(X, np.array([1.0, 1, -1]), np.zeros(3), rule=Rule.MARGIN)
>>> trace.weights[-1], len(list(trace))
(array([-3.,  1.,  1.]), 7)

That is this loop. `_one_epoch` does the same, but skips quickly over the rows that are right.

>>> w = np.zeros(3)
>>> for epoch in range(trace.epochs):
...     for x, y in zip(X, [1, 1, -1]):
...         if y * (w @ x) <= 0:
...             w = w + y * x
>>> w
array([-3.,  1.,  1.])
"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from .. import progress
from ..encoding import Floats, Ints
from .neuron import rounding_error
from .order import order_in
from .trace import Stop, Trace, Updates, running_weights

# Right answers change nothing, so this many rows are checked at once for the next mistake.
LOOK_AHEAD = 64


class Rule(StrEnum):
    ROSENBLATT = "rosenblatt"
    MARGIN = "margin"

    def step(self, eta: float) -> float:
        """After a mistake, Δw = step · y x."""
        return 2 * eta if self is Rule.ROSENBLATT else eta

    def least_margin(self, y: Floats, zero: Floats) -> Floats:
        """A row is a mistake when y z is at most this; |z| ≤ `zero` counts as z = 0."""
        return np.where(y > 0, -zero, zero) if self is Rule.ROSENBLATT else zero


@dataclass(frozen=True)
class PerceptronTrace(Trace):
    rule: Rule
    mistakes: tuple[NDArray[np.int32], ...]  # for each epoch, where in its order they were made

    @property
    def updates_per_epoch(self) -> list[int]:
        return [len(places) for places in self.mistakes]

    def updates(self, epoch: int) -> Updates:
        places = self.mistakes[epoch].astype(np.intp)
        rows = self.order(epoch)[places]
        delta = self.rule.step(self.eta) * (self.y[rows, None] * self.X[rows])
        return Updates(places + 1, delta, running_weights(self.weights[epoch], delta))


def train(
    X: Floats,
    y: Floats,
    w: Floats,
    *,
    rule: Rule = Rule.ROSENBLATT,
    eta: float = 1.0,
    max_epochs: int = 100,
    shuffle: Ints | None = None,
    tolerated: int = 0,
) -> PerceptronTrace:
    """Train from the weights w until an epoch makes no more than `tolerated` mistakes."""
    yx = y[:, None] * X
    least = rule.least_margin(y, rounding_error(X, eta))
    weights, mistakes, stop = [w], [], Stop.LIMIT
    for epoch in range(max_epochs):
        progress.report(epoch / max_epochs)
        order = slice(None) if shuffle is None else order_in(epoch, len(y), shuffle)
        w, wrong = _one_epoch(yx[order], least[order], w, rule.step(eta))
        weights.append(w)
        mistakes.append(np.array(wrong, dtype=np.int32))
        if len(wrong) <= tolerated:
            stop = Stop.TOLERATED if wrong else Stop.CONVERGED
            break
    return PerceptronTrace(X, y, eta, 1, shuffle, np.array(weights), stop, rule, tuple(mistakes))


def _one_epoch(yx: Floats, least: Floats, w: Floats, step: float) -> tuple[Floats, list[int]]:
    """Visit every row once. Return the new weights, and the places of the mistakes."""
    mistakes = []
    i, ahead = 0, LOOK_AHEAD
    while i < len(yx):
        wrong = yx[i : i + ahead].dot(w) <= least[i : i + ahead]
        first = int(wrong.argmax())
        if wrong[first]:
            w = w + step * yx[i + first]
            mistakes.append(i + first)
            i, ahead = i + first + 1, LOOK_AHEAD
        else:
            i, ahead = i + ahead, 2 * ahead
    return w, mistakes
