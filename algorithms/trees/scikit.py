"""CART as scikit-learn has it, and the choices that make it repeat one of its fitted trees."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..encoding import Dataset, Floats, Ints
from ..ties import TOLERANCE
from .cart import CART
from .decisions import LEAF, Choice, Proposal
from .rules import Limits, Rules
from .sample import Path, Sample
from .search.cuts import scan
from .search.surrogates import Surrogate
from .splits import NO_BRANCH, Split, midpoint

FLOAT32_DIGITS = 7


@dataclass(frozen=True)
class ScikitCART(CART):
    """It has no surrogates. The rows with a gap all go to the side where they gain most."""

    splits_at: frozenset[Path] = frozenset()

    def is_pure(self, sample: Sample) -> bool:
        """Rounding error in its sums of weights can make scikit-learn split rows of one class."""
        return super().is_pure(sample) and sample.path not in self.splits_at

    def training_rows(self, dataset: Dataset) -> Ints:
        return Rules.training_rows(self, dataset)

    def propose(self, sample: Sample, limits: Limits) -> list[Proposal]:
        proposals, least = super().propose(sample, limits), limits.min_samples_leaf
        for feature in sample.dataset.numeric:
            if (column := sample.columns().only(feature)).has_gaps:
                [right], [left] = (
                    self.thresholds.propose_among(sample, scan(sample, column, side), least)
                    for side in (1, 0)
                )
                lead = left.gain - right.gain > TOLERANCE * sample.summary.impurity
                proposals[feature] = left if lead or not right.split else right
        return proposals

    def surrogates(self, sample: Sample, split: Split) -> tuple[Surrogate, ...]:
        return ()


def choices_of(fitted: Any, X: Floats) -> dict[Path, Choice]:
    """Every node of a fitted `tree_` as a choice, depth first.

    scikit-learn rounds each value to 32 bits before it compares. So the rows are sent down as it
    sends them, and each threshold is one that parts their unrounded values in the same way.
    """
    choices: dict[Path, Choice] = {}
    waiting: list[tuple[Path, int, Ints]] = [((), 0, np.arange(len(X)))]
    while waiting:
        path, node, rows = waiting.pop()
        if fitted.children_left[node] < 0:
            choices[path] = LEAF
            continue
        feature, threshold = int(fitted.feature[node]), float(fitted.threshold[node])
        values = X[rows, feature]
        missing, rounded = np.isnan(values), values.astype(np.float32).astype(float)
        gaps = int(not fitted.missing_go_to_left[node]) if missing.any() else NO_BRANCH
        low = float(values[rounded <= threshold].max(initial=-np.inf))
        high = float(values[rounded > threshold].min(initial=np.inf))
        choices[path] = Choice(feature, _between(low, high, threshold), gaps)
        goes_left = np.where(missing, gaps == 0, rounded <= threshold)
        waiting.append(((*path, 1), fitted.children_right[node], rows[~goes_left]))
        waiting.append(((*path, 0), fitted.children_left[node], rows[goes_left]))
    return choices


def _between(low: float, high: float, threshold: float) -> float:
    """The midpoint if that is what was meant, or else a threshold that was drawn at random.

    >>> _between(1.9, 3.0, 2.449999988079071), _between(1.9, 3.0, 2.123456789)
    (2.45, 2.123457)
    """
    middle, drawn = midpoint(low, high), float(f"{threshold:.{FLOAT32_DIGITS}g}")
    is_middle = abs(middle - threshold) <= 10**-FLOAT32_DIGITS * max(abs(low), abs(high))
    return drawn if not is_middle and low <= drawn < high else middle
