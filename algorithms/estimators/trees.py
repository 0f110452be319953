"""ID3, C4.5 and CART as scikit-learn estimators, for tables with text and missing values."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from ..encoding import Floats, encode, encode_rows
from ..trees import (
    C45_VARIANTS,
    CART,
    ID3,
    Limits,
    NumericTargetError,
    Rules,
    grow,
    predict,
    predict_values,
)
from .tables import Table, as_column, as_frame

__all__ = ["C45Classifier", "CARTClassifier", "CARTRegressor", "ID3Classifier"]


class _TreeEstimator(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self,
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        *,
        split_at_zero_gain: bool = False,
    ) -> None:
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.split_at_zero_gain = split_at_zero_gain

    def fit(self, X: Table, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Grow `tree_`."""
        frame = as_frame(X)
        validate_data(self, frame, y, skip_check_array=True)
        names = getattr(self, "feature_names_in_", [f"x{j}" for j in range(frame.shape[1])])
        dataset = encode(frame.set_axis(names, axis=1), self._target(y), sample_weight)
        limits = Limits(
            self.max_depth, self.min_samples_split, self.min_samples_leaf, self.split_at_zero_gain
        )
        self.tree_ = grow(dataset, self._rules(), limits)
        return self

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the whole decrease in impurity."""
        check_is_fitted(self)
        return self.tree_.feature_importances()

    def _rules(self) -> Rules:
        raise NotImplementedError

    def _target(self, y: ArrayLike) -> pd.Series:
        raise NotImplementedError

    def _encode(self, X: Table) -> Floats:
        check_is_fitted(self)
        frame, features = as_frame(X), self.tree_.features
        validate_data(self, frame, reset=False, skip_check_array=True)
        return encode_rows(frame.set_axis([each.name for each in features], axis=1), features)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "tree_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class _TreeClassifier(ClassifierMixin, _TreeEstimator):  # type: ignore[misc]
    def predict(self, X: Table) -> NDArray[Any]:
        """The most probable class. A tie goes to the class that appeared first in training."""
        rows = self._encode(X)
        labels: NDArray[Any] = self.classes_[self._sorted_positions()[predict(self.tree_, rows)]]
        return labels

    def predict_proba(self, X: Table) -> Floats:
        """One column for each of `classes_`."""
        rows = self._encode(X)
        return predict_values(self.tree_, rows)[:, self._sorted_positions().argsort()]

    def _sorted_positions(self) -> NDArray[np.intp]:
        """Where the tree's classes stand in `classes_`, which scikit-learn expects sorted."""
        return np.searchsorted(self.classes_, np.array(self.tree_.classes, self.classes_.dtype))

    def _target(self, y: Any) -> pd.Series:
        labels = as_column(y)
        is_categorical = isinstance(getattr(y, "dtype", None), pd.CategoricalDtype)
        if not is_categorical and type_of_target(labels, raise_unknown=True) == "continuous":
            raise NumericTargetError(
                f"{type(self).__name__} predicts classes, but the target is continuous. "
                "CARTRegressor predicts numbers."
            )
        self.classes_ = np.unique(labels)
        order = y.dtype.categories if is_categorical else pd.unique(labels)
        return pd.Series(pd.Categorical(labels, order).remove_unused_categories())


class ID3Classifier(_TreeClassifier):
    """Split on the largest information gain, with one branch for each category.

    >>> X = pd.DataFrame({"sky": ["sun", "sun", "rain", "rain"], "wind": [3, 9, 4, None]})
    >>> model = ID3Classifier().fit(X, ["go", "go", "stay", "stay"])
    >>> model.tree_.to_dict()["feature"], model.predict(X).tolist()
    ('sky', ['go', 'go', 'stay', 'stay'])
    """

    def _rules(self) -> Rules:
        return ID3()


class C45Classifier(_TreeClassifier):
    """Split on the largest gain ratio. `variant` is "textbook", "mean-gain" or "j48"."""

    def __init__(
        self,
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        *,
        variant: str = "textbook",
        split_at_zero_gain: bool = False,
    ) -> None:
        super().__init__(
            max_depth, min_samples_split, min_samples_leaf, split_at_zero_gain=split_at_zero_gain
        )
        self.variant = variant

    def _rules(self) -> Rules:
        if self.variant not in C45_VARIANTS:
            raise ValueError(f"variant must be one of {list(C45_VARIANTS)}; got {self.variant!r}.")
        return C45_VARIANTS[self.variant]


class CARTClassifier(_TreeClassifier):
    """Split in two on the largest decrease in `criterion`, which is "gini" or "entropy"."""

    def __init__(
        self,
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        *,
        criterion: str = "gini",
        split_at_zero_gain: bool = False,
    ) -> None:
        super().__init__(
            max_depth, min_samples_split, min_samples_leaf, split_at_zero_gain=split_at_zero_gain
        )
        self.criterion = criterion

    def _rules(self) -> Rules:
        return CART(self.criterion)


class CARTRegressor(RegressorMixin, _TreeEstimator):  # type: ignore[misc]
    """Split in two on the largest decrease in variance.

    >>> model = CARTRegressor(max_depth=1).fit([[1], [2], [3], [4]], [10, 12, 30, 34])
    >>> model.predict([[0], [9]]).tolist()
    [11.0, 32.0]
    """

    def predict(self, X: Table) -> Floats:
        """The mean target of each row's leaf."""
        rows = self._encode(X)
        return predict(self.tree_, rows)

    def _rules(self) -> Rules:
        return CART()

    def _target(self, y: ArrayLike) -> pd.Series:
        return pd.Series(as_column(y), dtype=float)
