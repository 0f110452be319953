"""Judging a model on rows that it did not learn from."""

import math

import numpy as np
from numpy.typing import NDArray


def train_test_split(n: int, share: float, seed: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The training and the test rows among n, as scikit-learn's function of this name gives them.

    With nothing held out, the rows stay in their own order.

    >>> train, test = train_test_split(150, 0.3, seed=42)
    >>> len(train), test[:3].tolist()
    (105, [73, 18, 118])
    """
    if share == 0:
        return np.arange(n), np.arange(0)
    held_out = min(math.ceil(share * n), n - 1)
    order = np.random.RandomState(seed).permutation(n).astype(np.intp)
    return order[held_out:], order[:held_out]
