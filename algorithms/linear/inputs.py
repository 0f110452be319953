"""From a table to the numbers that a neuron can weigh.

Everything here is fitted on the training rows alone, then applied to any row.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .neuron import Floats


@dataclass(frozen=True)
class Input:
    """One input of the neuron: a column of numbers, or 1 and 0 for one category of a column."""

    column: str
    category: str | None = None


@dataclass(frozen=True)
class Standardiser:
    """(x − mean) / standard deviation. A constant input becomes 0."""

    size: Floats  # each input is first divided by its largest value, so that x² cannot overflow
    mean: Floats
    deviation: Floats

    @classmethod
    def fit(cls, X: Floats) -> "Standardiser":
        size = np.abs(X).max(axis=0)
        size[size == 0] = 1
        deviation = (X / size).std(axis=0)
        return cls(size, (X / size).mean(axis=0), np.where(deviation > 0, deviation, 1 / size))

    def apply(self, X: Floats) -> Floats:
        return (X / self.size - self.mean) / self.deviation

    def undo(self, X: Floats) -> Floats:
        return (X * self.deviation + self.mean) * self.size


def inputs_of(table: pd.DataFrame) -> list[Input]:
    """One input per numeric column, and one per category of the others (one-hot encoding)."""
    inputs: list[Input] = []
    for name, column in table.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            inputs += [Input(str(name), category) for category in column.cat.categories]
        else:
            inputs.append(Input(str(name)))
    return inputs


def fill_gaps(table: pd.DataFrame, training: pd.DataFrame) -> pd.DataFrame:
    """Put the training rows' mean, or their commonest category, in every empty cell."""
    gappy = table.columns[table.isna().any()]
    return table.fillna({name: _typical(training[name]) for name in gappy})


def to_numbers(table: pd.DataFrame, inputs: list[Input]) -> Floats:
    """The value of every input for every row.

    >>> table = pd.DataFrame({"age": [30, 40], "job": pd.Categorical(["no", "yes"])})
    >>> to_numbers(table, inputs_of(table))
    array([[30.,  1.,  0.],
           [40.,  0.,  1.]])
    """
    columns = [
        table[i.column] if i.category is None else table[i.column] == i.category for i in inputs
    ]
    return np.column_stack([column.to_numpy(dtype=float) for column in columns])


def _typical(column: "pd.Series[float]") -> object:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.value_counts(sort=False).idxmax()
    return (column / column.count()).sum()  # divided first: huge values cannot overflow
