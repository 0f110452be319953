"""Accepting whatever scikit-learn calls X and y, while text stays text."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import assert_all_finite
from sklearn.utils.validation import check_array, column_or_1d, validate_data

from ..encoding import Feature, Floats, encode_rows

Table = pd.DataFrame | ArrayLike


def as_frame(X: Table) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame) and not X.empty:
        return X
    dtype = object if isinstance(X, list | tuple) else None  # Else text would turn numbers to text.
    return pd.DataFrame(check_array(X, dtype=dtype, ensure_all_finite=False), copy=False)


def as_rows(fitted: BaseEstimator, X: Table, features: Sequence[Feature]) -> Floats:
    """New rows, checked against the columns that an estimator was fitted on, and encoded."""
    frame = as_frame(X)
    validate_data(fitted, frame, reset=False, skip_check_array=True)
    return encode_rows(frame.set_axis([each.name for each in features], axis=1), features)


def as_column(y: ArrayLike) -> NDArray[Any]:
    column: NDArray[Any] = column_or_1d(y, warn=True)
    if pd.isna(column).any():
        raise ValueError("Input y contains NaN. Leave out the rows whose target is missing.")
    assert_all_finite(column, input_name="y")
    return column
