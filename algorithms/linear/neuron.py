"""The neuron: a weighted sum and a threshold.

The threshold θ is treated as one more weight, w₀ = −θ, on an input x₀ that is always 1.
"""

import numpy as np

from ..encoding import Floats

# On paper 0.1 + 0.2 − 0.3 is 0; in binary it is not, and its sign would decide an update. So z
# counts as 0 when it is under this share of η‖x‖², the amount by which one update moves it.
ROUNDING = 1e-10

# Products and sums of inputs up to this size stay finite.
LARGEST_INPUT = 1e30


class InputsTooLargeError(ValueError):
    """The inputs would overflow the weighted sum."""


def with_bias(X: Floats) -> Floats:
    """Put x₀ = 1 in front of every row.

    >>> with_bias(np.array([[3.0, 4.0]]))
    array([[1., 3., 4.]])
    """
    if X.size and max(X.max(), -X.min()) > LARGEST_INPUT:
        raise InputsTooLargeError(f"Inputs beyond {LARGEST_INPUT:g} overflow: standardise them.")
    return np.column_stack([np.ones(len(X)), X])


def rounding_error(X: Floats, eta: float | Floats) -> Floats:
    """For each row, the size up to which z counts as 0."""
    squared_length: Floats = np.einsum("ij,ij->i", X, X)
    return ROUNDING * eta * squared_length


def without_rounding(z: Floats, rounding: Floats) -> Floats:
    """z as it is on paper.

    >>> X = np.ones((1, 3))
    >>> without_rounding(X @ [0.1, 0.2, -0.3], rounding_error(X, eta=0.1))
    array([0.])
    """
    return np.where(np.abs(z) <= rounding, 0.0, z)


def small_random_weights(shape: tuple[int, ...], seed: int | None) -> Floats:
    """Starting weights between −0.5 and 0.5, in hundredths so that they can be used by hand."""
    return np.random.RandomState(seed).randint(-50, 51, size=shape) / 100
