"""The pocket (Gallant, 1990): keep the weights that got the fewest training rows wrong so far.

A perceptron that cannot converge ends wherever its last mistake threw it. The pocket does not.
"""

from typing import NamedTuple

import numpy as np

from .. import progress
from ..encoding import Floats
from .neuron import net_input, output
from .trace import Trace

# Judging weights takes a pass over the rows. Beyond this many rows × updates, only the weights at
# the end of each epoch are judged.
MOST_CHECKS = 50_000_000
CHECKS_AT_ONCE = 1_000_000


class Pocketed(NamedTuple):
    visits: int  # how many visits to rows had been made when these weights went in
    weights: Floats
    wrong: int


def judges_every_update(trace: Trace) -> bool:
    return sum(trace.updates_per_epoch) * len(trace.y) <= MOST_CHECKS


def pocket(trace: Trace) -> list[Pocketed]:
    """Each time the pocket changed, beginning with the starting weights. The last is the best.

    >>> from algorithms.linear.perceptron import train
    >>> X, y = np.array([[1.0, 1], [1, 2], [1, 3]]), np.array([-1.0, 1, -1])  # No cut parts these.
    >>> [each.wrong for each in pocket(train(X, y, np.zeros(2)))]
    [2, 1]
    """
    n = len(trace.y)
    kept = [Pocketed(0, trace.weights[0], _wrong(trace, trace.weights[:1])[0])]
    judged = slice(None) if judges_every_update(trace) else slice(-1, None)
    for epoch in range(trace.epochs):
        progress.report(epoch / trace.epochs)
        updates = trace.updates(epoch)
        seen, weights = updates.seen[judged].tolist(), updates.after[judged]
        for visits, w, wrong in zip(seen, weights, _wrong(trace, weights), strict=True):
            if wrong < kept[-1].wrong:
                kept.append(Pocketed(epoch * n + visits, w.copy(), wrong))
    return kept


def _wrong(trace: Trace, weights: Floats) -> list[int]:
    """How many training rows each line of weights gets wrong."""
    blocks = np.array_split(weights, 1 + len(weights) * len(trace.y) // CHECKS_AT_ONCE)
    mistakes = (output(net_input(trace.X, block, trace.eta)) != trace.y for block in blocks)
    return [count for block in mistakes for count in block.sum(axis=1).tolist()]
