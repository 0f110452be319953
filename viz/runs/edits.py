"""A table as the visitor changes it: columns switched between kinds, and cells typed over."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from data.kinds import as_category, as_number, calls_it_categories, could_be_number
from data.table import Table

from .task import Source, is_category


def with_kinds(source: Source, categories: Sequence[str], numbers: Sequence[str]) -> Source:
    """The table with these columns as categories, and those as numbers where they can be."""
    frame = source.table.frame.copy(deep=False)
    notes, reading = source.table.notes, source.table.reading
    for name in categories:
        if not is_category(frame[name]):
            frame[name] = as_category(frame[name])
    for name in numbers:
        if is_category(frame[name]) and could_be_number(frame[name]):
            frame[name] = as_number(frame[name], reading.decimal if reading else None)
            notes = tuple(note for note in notes if not calls_it_categories(note, name))
    key = f"{source.key}:{(tuple(categories), tuple(numbers))}"
    table = replace(source.table, frame=frame, notes=notes)
    return Source(key, source.name, table, quantities=tuple(numbers))


def editable(frame: pd.DataFrame) -> pd.DataFrame:
    """Cells that take any number or any text. Columns go by place, as some names are reserved."""
    return pd.DataFrame(
        {
            str(place): column.astype("str" if is_category(column) else float)
            for place, (_name, column) in enumerate(frame.items())
        }
    )


def edited(source: Source, name: str, first_row: int, changes: Mapping[str, Any]) -> Source:
    """The table after the changes made in an editor that showed it from `first_row` on.

    `changes` is what Streamlit's editor reports for the cells of `editable`.
    """
    frame = source.table.frame
    typed = {first_row + int(row): cells for row, cells in changes["edited_rows"].items()}
    typed |= dict(enumerate(changes["added_rows"], len(frame)))
    rows = pd.RangeIndex(len(frame) + len(changes["added_rows"]))
    deleted = [first_row + row for row in changes["deleted_rows"]]
    columns = {}
    for place, title in enumerate(frame.columns):
        cells = {row: new[str(place)] for row, new in typed.items() if str(place) in new}
        retype = _with_categories if is_category(frame[title]) else _with_numbers
        column = retype(frame[title].reindex(rows), cells).drop(deleted).reset_index(drop=True)
        columns[title] = _tidied(column)
    key = hashlib.sha256(repr((source.key, name, typed, deleted)).encode()).hexdigest()
    table = Table(pd.DataFrame(columns), (), source.table.target)
    return Source(key, name, table)


def _with_numbers(column: pd.Series, cells: Mapping[int, Any]) -> pd.Series:
    if not cells:
        return column
    numbers = pd.to_numeric(pd.Series(cells, dtype=object), errors="coerce").astype(float)
    column = column.astype(float)
    column[numbers.index] = numbers.where(np.isfinite(numbers))
    return column


def _with_categories(column: pd.Series, cells: Mapping[int, Any]) -> pd.Series:
    """New categories go last, so that no class changes colour."""
    texts = {row: "" if cell is None else str(cell).strip() for row, cell in cells.items()}
    known = column.cat.categories
    new = [text for text in dict.fromkeys(texts.values()) if text and text not in known]
    categories = known.append(pd.Index(new, dtype="str"))
    codes = np.array(column.cat.codes, np.intp)
    codes[list(texts)] = categories.get_indexer(pd.Index(list(texts.values()), dtype="str"))
    return pd.Series(pd.Categorical.from_codes(codes, categories))


def _tidied(column: pd.Series) -> pd.Series:
    if is_category(column):
        return column.cat.remove_unused_categories()
    whole = ((column % 1 == 0) & (column.abs() < 2**53)).all()
    return column.astype("int64") if whole else column
