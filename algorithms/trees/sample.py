"""The weighted rows that reach one node, and the gain from dividing them."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from ..encoding import Dataset, Floats, Ints
from .criteria import Criterion
from .ties import TOLERANCE


class Sample:
    """Some rows of a dataset, each with the weight that it carries at this node."""

    def __init__(self, dataset: Dataset, rows: Ints, weights: Floats, criterion: Criterion) -> None:
        self.dataset = dataset
        self.rows = rows
        self.weights = weights
        self.criterion = criterion
        self.y = dataset.y[rows]
        self.statistics = criterion.statistics(self.y, weights)
        self.summary = criterion.summary(self.statistics.sum(axis=1))

    @property
    def is_pure(self) -> bool:
        return bool((self.y == self.y[0]).all())

    def values(self, feature: int) -> Floats:
        return self.dataset.X[:, feature][self.rows]

    def tally(self, feature: int, per_row: Iterable[Floats]) -> Floats:
        """Add up each array of `per_row` by category, leaving out missing values."""
        size = self.dataset.categorical[feature]
        codes = np.fmin(self.values(feature), size).astype(np.intp)  # NaN goes to a spare bin.
        return np.array([np.bincount(codes, numbers, size + 1)[:size] for numbers in per_row])

    def by_category(self, feature: int) -> tuple[Floats, Floats]:
        """The statistics of each category, and its number of rows."""
        table = self.tally(feature, [*self.statistics, np.ones(len(self.rows))])
        return table[:-1], table[-1]

    def weighted_impurity(self, statistics: Floats) -> Floats:
        return self.criterion.weight(statistics) * self.criterion.impurity(statistics)

    def gain(self, known: Floats, after: Floats) -> Floats:
        """Gain = (N Imp(D) - Σ Nᵢ Imp(Dᵢ)) / W, where `after` is the sum over the branches.

        D holds the rows with a known value and W weighs all rows, so gaps lower a feature's gain.
        """
        gain = (self.weighted_impurity(known) - after) / (self.summary.weight or 1.0)
        return np.where(gain > TOLERANCE * self.summary.impurity, gain, 0.0)
