"""Growing and pruning, which every single tree does in the same ways."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state

from ..encoding import Dataset, Ints
from ..trees import Limits, Rules, Tree, cost_complexity, grow, prune
from ..trees.pruning import NEEDS_VALIDATION
from .by_name import Costs, NamedChoices, Priors, by_position, cost_matrix, prior_list
from .tables import Table, as_column, as_frame
from .tree_base import TreeEstimator

PRUNINGS = (None, *NEEDS_VALIDATION, "error-based")
VALIDATION_SHARE = 1 / 3


class PrunedTree(TreeEstimator):
    """Grows a tree, then prunes it. An estimator that lacks a parameter gets the value here."""

    max_depth: int | None
    max_leaves: int | None
    min_samples_split: int
    min_samples_leaf: int
    split_at_zero_gain: bool
    min_gain: float
    choices: NamedChoices | None
    pruning: str | None
    cp: float | None
    cut_on_tie: bool
    validation_share: float = VALIDATION_SHARE
    random_state: int | None = 0
    min_variation: float = 0.0
    confidence: float = 0.25
    subtree_raising: bool = True
    costs: Costs | None = None
    priors: Priors | None = None

    def fit(
        self,
        X: Table,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        X_val: Table | None = None,
        y_val: ArrayLike | None = None,
    ) -> Self:
        """Grow and prune `tree_`. Validation rows that are not given are drawn from X."""
        if X_val is None and y_val is None:
            return super().fit(X, y, sample_weight)
        if X_val is None or y_val is None or self.pruning not in NEEDS_VALIDATION:
            raise ValueError(f"X_val and y_val go together, with pruning in {NEEDS_VALIDATION}.")
        grow_on, check_on = as_frame(X), as_frame(X_val)
        if list(grow_on.columns) != list(check_on.columns):
            raise ValueError("X_val must have the columns of X.")
        targets = [
            each if isinstance(each, pd.Series) else pd.Series(as_column(each))
            for each in (y, y_val)
        ]
        if sample_weight is not None:
            sample_weight = np.append(sample_weight, np.ones(len(check_on)))
        both = self._dataset(pd.concat([grow_on, check_on]), pd.concat(targets), sample_weight)
        apart = np.arange(len(both)) >= len(grow_on)
        self.tree_ = self._pruned(both.take(~apart), both.take(apart))
        return self

    def _learn(self, dataset: Dataset) -> Tree:
        if self.pruning not in PRUNINGS:
            raise ValueError(f"pruning must be one of {list(PRUNINGS)}; got {self.pruning!r}.")
        if self.pruning in NEEDS_VALIDATION:
            return self._pruned(*hold_out(dataset, self.validation_share, self.random_state))
        return self._pruned(dataset, dataset)

    def _pruned(self, growing: Dataset, validation: Dataset) -> Tree:
        names = ("cut_on_tie", "confidence", "subtree_raising")
        details = {name: getattr(self, name) for name in names}
        tree = prune(self._grow(growing), growing, validation, self.pruning, **details).tree
        return tree if self.cp is None else cost_complexity(tree, self.cp).tree

    def _grow(self, dataset: Dataset) -> Tree:
        sizes = self.max_depth, self.min_samples_split, self.min_samples_leaf
        gains = self.split_at_zero_gain, self.min_gain
        limits = Limits(*sizes, *gains, self.max_leaves, self.min_variation)
        choices, classes = by_position(self.choices, dataset.features), dataset.classes or ()
        costs, priors = cost_matrix(self.costs, classes), prior_list(self.priors, classes)
        return grow(dataset, self._rules(), limits, choices, costs=costs, priors=priors)

    def _rules(self) -> Rules:
        raise NotImplementedError


def hold_out(dataset: Dataset, share: float, seed: int | None = 0) -> tuple[Dataset, Dataset]:
    """Rows to grow on, and a random share to validate on. Given two rows, neither is empty."""
    rows = np.flatnonzero(dataset.weights)
    apart = held_out(rows, share, seed)
    return dataset.take(np.setdiff1d(rows, apart)), dataset.take(apart)


def held_out(rows: Ints, share: float, seed: int | None) -> Ints:
    if not 0 < share < 1:
        raise ValueError(f"The validation share must be between 0 and 1; got {share!r}.")
    size = min(max(round(share * len(rows)), 1), len(rows) - 1)
    return np.sort(check_random_state(seed).permutation(rows)[:size])
