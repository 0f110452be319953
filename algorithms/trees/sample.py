"""The weighted rows that reach one node, and the gain from dividing them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..encoding import Dataset, Floats, Ints
from .criteria import Criterion

TOLERANCE = 1e-9
"""Two numbers are equal when they differ by less than this share of their scale."""

BLOCK_SIZE = 2**17
"""At most this many numbers are scanned at once: few enough for the processor's cache."""


class Columns(NamedTuple):
    """Numeric features, one to a line, each sorted with its missing values last."""

    features: list[int]
    values: Floats
    order: Ints  # Where each value's row stands in the sample.

    @classmethod
    def sort(cls, dataset: Dataset, rows: Ints) -> Columns:
        values = dataset.X.T[dataset.numeric].take(rows, axis=1)
        order = values.argsort()
        return cls(dataset.numeric, np.take_along_axis(values, order, axis=1), order)

    def keep(self, positions: Ints) -> Columns:
        """The columns of some of the rows. They are still in order, so only the root sorts."""
        renumbered = np.full(self.order.shape[1], -1)
        renumbered[positions] = np.arange(len(positions))
        order = renumbered.take(self.order)
        kept = np.flatnonzero(order >= 0).reshape(len(self.features), len(positions))
        return Columns(self.features, self.values.take(kept), order.take(kept))

    def only(self, feature: int) -> Columns:
        line = self.features.index(feature)
        return Columns([feature], self.values[line : line + 1], self.order[line : line + 1])

    def blocks(self, n_statistics: int) -> Iterator[Columns]:
        """All the features together, or a few at a time when the node is very large."""
        step = max(1, BLOCK_SIZE // (n_statistics * self.order.shape[1]))
        for start in range(0, len(self.features), step):
            lines = slice(start, start + step)
            yield Columns(self.features[lines], self.values[lines], self.order[lines])

    def in_order(self, per_row: Floats) -> Floats:
        """Lay one number per row beside each column, with 0 beside a missing value."""
        arranged = per_row.take(self.order, axis=-1)
        if np.isnan(self.values[:, -1]).any():
            arranged[..., np.isnan(self.values)] = 0
        return arranged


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
