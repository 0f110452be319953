"""Tables in which a line stands for several rows. The line is simply repeated that often."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from data.limits import MOST_CELLS, MOST_ROWS

from ..language import _
from ..numbers import exact
from .source import is_category

NAMES_OF_COUNTS = {
    *("count", "counts", "freq", "frequency", "n_rows", "number of instances"),
    *("频数", "頻數", "频次", "计数", "人数", "样本数"),
}


def called_counts(frame: pd.DataFrame) -> str | None:
    """The first column that is plainly named as counts, and could be used so."""
    named = (name for name in frame.columns if name.strip().lower() in NAMES_OF_COUNTS)
    return next((name for name in named if not problem_with(frame, [name])), None)


def problem_with(frame: pd.DataFrame, counts: Sequence[str]) -> str:
    """Why these columns cannot be counts, and what to do about it."""
    for name in counts:
        column = frame[name]
        if is_category(column):
            text = _(
                "“{column}” holds text, so it cannot count rows. Put whole numbers in it on the "
                "Data page, or choose another column."
            )
            return text.format(column=name)
        values = column.to_numpy(float, na_value=np.nan)
        for line in np.flatnonzero(~(values >= 0) | (values != values.round()))[:1]:
            if np.isnan(values[line]):
                text = _("Row {row} has no “{column}”. Fill it in on the Data page; 0 will do.")
                return text.format(row=line + 1, column=name)
            text = _(
                "Row {row} has {value} under “{column}”, but a count is a whole number, 0 or more. "
                "Correct it on the Data page."
            )
            return text.format(row=line + 1, column=name, value=exact(values[line]))
    most = min(MOST_ROWS, MOST_CELLS // frame.shape[1])
    total = frame[list(counts)].to_numpy(float).clip(max=most + 1).sum()
    if total > most:
        text = _("The counts add up to more than {most} rows. Divide them all by the same number.")
        return text.format(most=f"{most:,}")
    return "" if total else _("Every count is 0. Give at least one line a count above 0.")


def counted_classes(frame: pd.DataFrame, counts: Sequence[str], target: str) -> pd.Series:
    """With a column for each class: the class of each row, indexed by its line."""
    table = frame[list(counts)].to_numpy(np.intp)
    lines, classes = (each.repeat(table.ravel()) for each in np.indices(table.shape).reshape(2, -1))
    return pd.Series(pd.Categorical.from_codes(classes, pd.Index(counts)), lines, name=target)
