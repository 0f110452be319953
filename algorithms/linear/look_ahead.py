"""The perceptron's fast path. A row that is right changes nothing, so it need not be visited.

Many rows are checked at once, and only those that may be mistakes are handed to the plain loop,
which decides. Handing it every row gives the same run, more slowly.
"""

import math
from collections.abc import Iterator

from ..encoding import Floats
from .neuron import ROUNDING, rounding_error
from .order import order_in
from .trace import Plan

Visit = tuple[int, Floats, float, float]
"""A row's place in the epoch, its x and y, and the size up to which its z counts as 0."""

FEW = 12  # After a mistake the next is often near, so this many rows are checked one by one.
MANY = 256  # If they are all right, this many at once, and then more and more.


class LookAhead:
    def __init__(self, X: Floats, y: Floats, plan: Plan, dead_band: float = 0.0) -> None:
        self.rows = X, y, y[:, None] * X, rounding_error(X, plan.eta)
        self.plan, self.dead_band = plan, dead_band
        self.radius = math.hypot(*X[self.rows[-1].argmax()])  # The length of the longest row.

    def doubtful_rows(self, epoch: int, w: Floats) -> Iterator[Visit]:
        """An epoch's possible mistakes, by weights that may change in place after each of them."""
        n, eta, shuffle = len(self.rows[0]), self.plan.eta, self.plan.shuffle
        order = slice(None) if shuffle is None else order_in(epoch, n, shuffle)
        w = w.copy() if self.plan.order == "batch" else w
        X, y, yx, rounding = (each[order] for each in self.rows)
        # Above this, y z is positive for any row, in whatever order its terms are added up.
        surely_right = ROUNDING * self.radius * (2 * eta * self.radius + math.hypot(*w))
        surely_right += self.dead_band
        i = 0
        while i < n:
            for yz in yx[i : i + FEW].dot(w).tolist():
                if yz <= surely_right:
                    break
                i += 1
            else:
                i = _next_doubtful(yx, w, surely_right, i)
            if i < n:
                yield i, X[i], y.item(i), rounding.item(i)
                i += 1


def _next_doubtful(yx: Floats, w: Floats, surely_right: float, start: int) -> int:
    ahead = MANY
    while start < len(yx):
        doubtful = yx[start : start + ahead].dot(w) <= surely_right
        if doubtful[first := int(doubtful.argmax())]:
            return start + first
        start, ahead = start + ahead, ahead + MANY
    return len(yx)
