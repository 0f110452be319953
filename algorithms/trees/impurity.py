"""How mixed a set of rows is: entropy, the Gini index, the error rate and variance.

Each is a function of statistics that add up over rows: the weight of each class, or the sums
of w, wy and wy². Statistics run along the first axis, so one call measures many sets at once.
"""

import numpy as np

from ..encoding import Floats


def nonzero(weight: Floats) -> Floats:
    """Put 1 in place of 0, so that 0 / 0 and 0 log 0 both come to 0."""
    return np.where(weight > 0, weight, 1.0)


def proportions(counts: Floats) -> Floats:
    """pₖ = nₖ / Σ n"""
    return counts / nonzero(counts.sum(axis=0))


def entropy(counts: Floats) -> Floats:
    """Ent = -Σ pₖ log₂ pₖ

    >>> print(entropy(np.array([9.0, 5.0])).round(3))
    0.94
    """
    p = proportions(counts)
    bits: Floats = 0.0 - (p * np.log2(nonzero(p))).sum(axis=0)  # A bare minus would give -0.0.
    return bits


def gini(counts: Floats) -> Floats:
    """Gini = 1 - Σ pₖ²

    >>> print(gini(np.array([3.0, 1.0])))
    0.375
    """
    index: Floats = 1 - (proportions(counts) ** 2).sum(axis=0)
    return index


def error(counts: Floats) -> Floats:
    """Error = 1 - max pₖ: the share of the rows that are not of the commonest class.

    >>> print(error(np.array([3.0, 1.0])))
    0.25
    """
    rate: Floats = 1 - proportions(counts).max(axis=0)
    return rate


def variance(sums: Floats) -> Floats:
    """Var = mean(y²) - mean(y)², from the sums of w, wy and wy².

    >>> print(variance(np.array([2.0, 1 + 5, 1 + 25])))
    4.0
    """
    mean, mean_square = sums[1:] / nonzero(sums[0])
    spread: Floats = np.maximum(mean_square - mean**2, 0.0)
    return spread


CRITERIA = {"gini": gini, "entropy": entropy, "error": error}
"""The impurities of classes, by the name that an estimator or a link gives as `criterion`."""

SPREADS = ("variance", "std")
"""Those of a quantity. The standard deviation is the variance's root, so both divide by N."""
