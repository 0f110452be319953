"""Find the table among rows of cells: inside any empty edges, and under its names."""

from collections.abc import Iterable, Sequence

from .captions import only_data, without_title
from .header import ROWS_JUDGED, is_header, unique_names
from .limits import MOST_COLUMNS, MOST_ROWS
from .messages import Message, TableError
from .numerals import is_number
from .rows import Row


def find_columns(source: Iterable[Row], notes: list[Message]) -> dict[str, Sequence[str]]:
    """Each column's cells, by its name."""
    rows = without_title(_filled_rows(source, notes), notes)
    width = _even_width(rows)
    header = [""] * width
    if has_header := is_header([row.cells for row in rows[:ROWS_JUDGED]]):
        header = rows[0].cells[:width]
        names_line, rows = rows[0].line, _body(rows[0], rows[1:], notes)
        if any(map(is_number, header)) or not any(map(is_number, rows[0].cells)):
            notes.append(Message("Line {line} is taken as the column names.", line=names_line))
    else:
        notes.append(Message("The first row looks like data, so the columns are numbered."))
    if len(rows) > MOST_ROWS:
        raise _too_many_rows()

    columns = zip(header, zip(*(row.cells for row in rows), strict=False), strict=False)
    kept = [(name, cells) for name, cells in columns if name or any(cells)]
    if empty := max(len(row.cells) for row in rows) - len(kept):
        notes.append(Message("Empty columns left out: {count}.", count=empty))
    if not 2 <= len(kept) <= MOST_COLUMNS:
        raise _wrong_width(len(kept))
    names = unique_names([name for name, _ in kept], notes if has_header else [])
    return {name: cells for name, (_, cells) in zip(names, kept, strict=True)}


def _filled_rows(source: Iterable[Row], notes: list[Message]) -> list[Row]:
    """The rows that are not blank. A table far beyond the limits is refused without reading on."""
    rows, blank = [], 0
    for row in source:
        if not any(row.cells):
            blank += 1
            continue
        rows.append(row)
        if len(rows) > MOST_ROWS + ROWS_JUDGED:
            raise _too_many_rows()
        if len(row.cells) > MOST_COLUMNS and len(row.filled) > MOST_COLUMNS:
            raise _wrong_width(len(row.filled))
    if not rows:
        raise TableError(Message("The file is empty. Check that it was saved in full."))
    if blank:
        notes.append(Message("Blank rows skipped: {count}.", count=blank))
    return rows


def _even_width(rows: list[Row]) -> int:
    """The width of the table. Every row must reach it; beyond it there are only empty cells."""
    first = rows[0]
    extents = [row.extent for row in rows]
    width = min(max(extents), len(first.cells))
    for row, extent in zip(rows, extents, strict=True):
        if extent > width:
            raise _ragged(row, extent, first, width)
        if len(row.cells) < width:
            raise _ragged(row, len(row.cells), first, width)
    return width


def _body(header: Row, rows: list[Row], notes: list[Message]) -> list[Row]:
    body = only_data(header, rows, notes)
    if not body:
        raise TableError(
            Message("The file has column names but no rows of data. Add rows below the names.")
        )
    # Empty edge columns leave room for a stray separator to push a row sideways unnoticed.
    named = header.extent
    pushed = [row for row in body if any(row.cells[named:])]
    if 0 < len(pushed) < len(body) / 2:
        raise _ragged(pushed[0], pushed[0].extent, header, named)
    return body


def _ragged(row: Row, found: int, first: Row, expected: int) -> TableError:
    return TableError(
        Message(
            "Line {line} has a different number of values ({found}) from line {first} "
            "({expected}). Look for a missing or extra separator, and put quotation marks around "
            "any value that contains one.",
            line=row.line,
            found=found,
            first=first.line,
            expected=expected,
        )
    )


def _wrong_width(count: int) -> TableError:
    return TableError(
        Message(
            "A table needs from 2 to {limit} columns, and this one has {count}. Keep a target "
            "and the features that you need.",
            limit=MOST_COLUMNS,
            count=count,
        )
    )


def _too_many_rows() -> TableError:
    return TableError(
        Message("The table has more than {limit} rows. Keep a sample of them.", limit=MOST_ROWS)
    )
