"""The one thing this package hands out."""

from dataclasses import dataclass

import pandas as pd

from .messages import Message


@dataclass(frozen=True, eq=False)
class Table:
    """Rows to learn from, and how they came to be read that way.

    Attributes:
        frame: Columns of numbers, or of `category` text in order of first appearance. Missing
            cells are NA, names are unique strings, and rows are numbered from 0.
        notes: Each guess that was made in reading it.
        target: The column to predict, unless the user chooses another.
    """

    frame: pd.DataFrame
    notes: tuple[Message, ...]
    target: str
