"""Send a node's training rows down its branches."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..encoding import Floats, Ints
from .splits import NO_BRANCH, Split
from .surrogates import Surrogate
from .ties import TOLERANCE


def share_out(
    X: Floats, rows: Ints, weights: Floats, split: Split
) -> Iterator[tuple[Ints, Floats]]:
    """For each branch, its rows' positions in `rows`, and their weights.

    A row with a missing value enters every branch, weighted by the branch's share of the rest.
    """
    branch = split.branch_of(X[rows, split.feature])
    missing = branch == NO_BRANCH
    sizes = np.bincount(branch[~missing], weights[~missing], split.n_branches)
    for number, share in enumerate(sizes / sizes.sum()):
        positions = np.flatnonzero((branch == number) | missing)
        shared = weights[positions] * np.where(missing[positions], share, 1.0)
        yield positions[shared > 0], shared[shared > 0]


def send_whole(
    X: Floats, rows: Ints, weights: Floats, split: Split, surrogates: Sequence[Surrogate]
) -> Iterator[tuple[Ints, Floats]]:
    """For each of two branches, its rows' positions in `rows`, and their weights.

    A row with a missing value follows the first surrogate that can answer, or else the larger side.
    """
    branch = split.branch_of(X[rows, split.feature])
    if (branch == NO_BRANCH).any():
        larger = larger_side(weights[branch == 0].sum(), weights[branch == 1].sum())
        for surrogate in surrogates:
            waiting = branch == NO_BRANCH
            branch[waiting] = surrogate.branch_of(X[rows[waiting], surrogate.split.feature])
        branch[branch == NO_BRANCH] = larger
    for number in (0, 1):
        positions = np.flatnonzero(branch == number)
        yield positions, weights[positions]


def larger_side(left: float, right: float) -> int:
    """The heavier branch. When neither is, the row stays at the node."""
    if abs(left - right) <= TOLERANCE * (left + right):
        return NO_BRANCH
    return int(right > left)
