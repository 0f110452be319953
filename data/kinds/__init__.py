"""Switch a column between numbers and categories."""

import numpy as np
import pandas as pd

from ..messages import Message
from .cells import is_gap_among_numbers
from .numerals import decimal_mark, either_way, is_number
from .plain import LARGEST_EXACT

_MOST_CODES = 12
_LARGEST_CODE = 100


def as_category(series: pd.Series) -> pd.Series:
    """The values as text, in order of first appearance.

    >>> as_category(pd.Series([2.0, 0.5, 2.0])).cat.categories.tolist()
    ['2', '0.5']
    """
    codes, values = pd.factorize(series)
    label_codes, labels = pd.factorize(pd.Index([_label(value) for value in values], dtype="str"))
    column = pd.Categorical.from_codes(np.append(label_codes, -1)[codes], pd.Index(labels))
    return pd.Series(column, index=series.index, name=series.name)


def as_number(series: pd.Series, decimal: str | None = None) -> pd.Series:
    """The values as numbers. Those that are not numbers become missing.

    `decimal` is the table's mark, which settles a column that can be read both ways.

    >>> as_number(pd.Series(["2", "3,5", "5more"], dtype="category")).tolist()
    [2.0, 3.5, nan]
    """
    if _is_numeric(series):
        return series.copy()
    codes, values = pd.factorize(series)
    cells = [str(value).strip() for value in values]
    mark, _ = decimal_mark([list(filter(is_number, cells))], if_in_doubt=decimal)
    numerals = [either_way(cell, mark == ",") for cell in cells]
    distinct = [float(numeral.plain) if numeral else np.nan for numeral in numerals]
    numbers = np.array([*distinct, np.nan])[codes]
    numbers[np.isinf(numbers)] = np.nan
    column = pd.Series(numbers, index=series.index, name=series.name)
    whole = (numbers % 1 == 0) & (np.abs(numbers) < LARGEST_EXACT)
    return column.astype(np.int64) if whole.all() else column


def could_be_category(series: pd.Series) -> bool:
    """Whether these numbers may be codes: a few small whole ones, such as 0, 1 and 2."""
    if not _is_numeric(series):
        return False
    values = series.dropna().unique()
    are_codes = (abs(value) <= _LARGEST_CODE and value % 1 == 0 for value in values)
    return 0 < len(values) <= _MOST_CODES and all(are_codes)


def could_be_number(series: pd.Series) -> bool:
    """Whether at least half of these categories' cells, gaps aside, are numbers."""
    if _is_numeric(series):
        return False
    counts = [(str(value).strip(), count) for value, count in series.value_counts().items()]
    numbers = sum(count for cell, count in counts if is_number(cell))
    return numbers >= max(sum(n for cell, n in counts if not is_gap_among_numbers(cell)) / 2, 1)


def calls_it_categories(note: Message, column: str) -> bool:
    """Whether this note from the reading stops being true once the column is numbers."""
    return note.values.get("column") == column and " as categories" in note.template


def _is_numeric(series: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(series) and not pd.api.types.is_bool_dtype(series)


def _label(value: object) -> str:
    if isinstance(value, float | np.floating):
        return str(value + 0.0).removesuffix(".0")  # Adding zero turns -0.0 into 0.0.
    return str(value)
