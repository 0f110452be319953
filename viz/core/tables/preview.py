"""The cells at both ends of a file as they stand, even if `read_table` refuses them."""

from contextlib import suppress
from itertools import zip_longest

import pandas as pd

from data import TableError
from data.decoding import decode
from data.grid import Row
from data.limits import MOST_BYTES
from data.messages import Notes
from data.reading.delimited import find_lines, split_line
from data.reading.formats import refuse_binary_formats
from data.reading.options import Options
from data.reading.workbooks import is_workbook, load_sheet, sheet_rows

ENDS = 100  # lines from each end
COLUMNS = 30
LETTERS = 80


def preview(content: bytes, options: Options) -> pd.DataFrame:
    """Text by line and column, both from 1. Raises TableError if the file has no lines."""
    rows = _rows(content, options) if len(content) <= MOST_BYTES else []
    cells = [[cell[:LETTERS] for cell in row.cells[:COLUMNS]] for row in rows]
    columns = enumerate(zip_longest(*cells, fillvalue=""), start=1)
    return pd.DataFrame({str(n): column for n, column in columns}, [row.line for row in rows])


def _rows(content: bytes, options: Options) -> list[Row]:
    if is_workbook(content):
        rows = list(sheet_rows(load_sheet(content, options.sheet), options))
        return rows[:ENDS] + rows[ENDS:][-ENDS:]
    refuse_binary_formats(content)
    text, separator, first = decode(content, options.encoding, Notes()), "\t", 1
    with suppress(TableError):
        text, separator, first = find_lines(text, options, Notes())
    lines = text.rstrip("\n").split("\n")
    places = [*range(len(lines))[:ENDS], *range(ENDS, len(lines))[-ENDS:]]
    return [Row(first + place, split_line(lines[place], separator)) for place in places]
