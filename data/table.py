"""The one thing this package hands out."""

from dataclasses import dataclass

import pandas as pd

from .messages import Message, Question


@dataclass(frozen=True)
class Reading:
    """The settings with which a file was read, guessed or given. None means “does not apply”.

    They are named as the keywords of `read_table`, but for:
        format: "text", "arff", "orange", "xlsx", "xls" or "ods".
        sheets: All the sheets of a workbook.
    """

    format: str
    encoding: str | None = None
    separator: str | None = None
    header: int | None = None
    decimal: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    header_rows: int | None = None
    first_row: int | None = None
    last_row: int | None = None
    examples: str | None = None
    unnamed: str | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """Rows to learn from, and how they came to be read that way.

    Attributes:
        frame: Columns of numbers, or of `category` text in the order declared or first met.
            Missing cells are NA, names are unique strings, and rows are numbered from 0.
        notes: Each guess that was made in reading it.
        target: The column to predict, unless the user chooses another.
        reading: The settings used, if it came from a file.
        questions: The guesses that could as well have gone the other way.
        not_features: The columns that the file declares are not to be learnt from.
    """

    frame: pd.DataFrame
    notes: tuple[Message, ...]
    target: str
    reading: Reading | None = None
    questions: tuple[Question, ...] = ()
    not_features: tuple[str, ...] = ()
