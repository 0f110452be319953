"""CART (Breiman, Friedman, Olshen and Stone, 1984): two branches, for classes or numbers."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..encoding import Dataset, Floats, Ints
from .candidates import Proposal
from .columns import Columns
from .criteria import Classes, Criterion, Numbers
from .impurity import entropy, gini
from .rules import Limits, Rules
from .sample import Sample
from .splits import Split
from .subsets import best_subset
from .surrogates import Surrogate, find_surrogates

IMPURITIES = {"gini": gini, "entropy": entropy}


@dataclass(frozen=True)
class CART(Rules):
    """The largest decrease in impurity wins: `criterion` for classes, variance for numbers.

    A row with a gap is never divided. It follows a surrogate: a split that mimics the chosen one.

    >>> import pandas as pd
    >>> from algorithms.trees import encode, grow
    >>> days = pd.DataFrame({"sky": ["sun", "rain", "haze", "snow"], "wind": [3, 9, 4, 20]})
    >>> root = grow(encode(days, pd.Series(["go", "stay", "go", "stay"])), CART()).root
    >>> root.split, root.gain
    (Subset(feature=0, left=(0, 2), right=(1, 3)), 0.5)
    >>> [(each.split, each.agreement) for each in root.surrogates]
    [(Threshold(feature=1, threshold=6.5), 1.0)]
    """

    criterion: str = "gini"

    name = "CART"
    shares_missing_rows = False
    grows_on_costs = True
    _surrogates_as_rpart: ClassVar[bool] = False  # It drops perfect ones. Set only to compare.

    def __post_init__(self) -> None:
        if self.criterion not in IMPURITIES:
            raise ValueError(f"criterion must be 'gini' or 'entropy'; got {self.criterion!r}.")

    def training_rows(self, dataset: Dataset) -> Ints:
        """Rows with every feature missing are left out, unless there are no others."""
        rows = super().training_rows(dataset)
        telling = ~np.isnan(dataset.X[rows]).all(axis=1)
        return rows[telling] if telling.any() else rows

    def measure(self, dataset: Dataset, rows: Ints, weights: Floats) -> Criterion:
        if dataset.classes is None:
            return Numbers.around(dataset.y[rows], weights)
        return Classes(len(dataset.classes), IMPURITIES[self.criterion])

    def propose_categories(self, sample: Sample, feature: int, limits: Limits) -> Proposal:
        return best_subset(sample, feature, limits.min_samples_leaf)

    def surrogates(self, sample: Sample, columns: Columns, split: Split) -> tuple[Surrogate, ...]:
        return find_surrogates(sample, columns, split, self._surrogates_as_rpart)
