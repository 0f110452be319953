"""Accepting whatever scikit-learn calls X and y, while text stays text."""

from typing import Any

import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import assert_all_finite
from sklearn.utils.validation import check_array, column_or_1d

Table = pd.DataFrame | ArrayLike


def as_frame(X: Table) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame) and not X.empty:
        return X
    dtype = object if isinstance(X, list | tuple) else None  # Else text would turn numbers to text.
    return pd.DataFrame(check_array(X, dtype=dtype, ensure_all_finite=False), copy=False)


def as_column(y: ArrayLike) -> NDArray[Any]:
    column: NDArray[Any] = column_or_1d(y, warn=True)
    if pd.isna(column).any():
        raise ValueError("Input y contains NaN. Leave out the rows whose target is missing.")
    assert_all_finite(column, input_name="y")
    return column
