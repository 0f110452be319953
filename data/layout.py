"""Find the table among rows of cells: below any title, inside empty edges, under its names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .header import is_header, unique_names
from .limits import MOST_COLUMNS, MOST_ROWS
from .messages import Message, TableError

_OPENING_ROWS = 200  # from which a title and a header are judged
_MOST_TITLE_ROWS = 50
_ANY_SEPARATOR = re.compile(r"[\t;,，；|]")
_TOTAL = re.compile(r"(grand )?totals?:?|sum|合计|总计|合計|總計", re.IGNORECASE)


class Row(NamedTuple):
    """Trimmed cells, and the line of the file on which they begin."""

    line: int
    cells: list[str]


def find_columns(source: Iterable[Row], notes: list[Message]) -> dict[str, Sequence[str]]:
    """Each column's cells, by its name."""
    rows = _without_title(_filled_rows(source, notes), notes)
    width = _even_width(rows)
    header = [""] * width
    if has_header := is_header([row.cells for row in rows[:_OPENING_ROWS]]):
        header = rows[0].cells[:width]
        rows = _body(rows, header, notes)
    else:
        notes.append(Message("The first row looks like data, so the columns are numbered."))
    if len(rows) > MOST_ROWS:
        raise _too_many_rows()

    columns = zip(header, zip(*(row.cells for row in rows), strict=False), strict=False)
    kept = [(name, cells) for name, cells in columns if name or any(cells)]
    if empty := max(len(row.cells) for row in rows) - len(kept):
        notes.append(Message("Empty columns left out: {count}.", count=empty))
    if not 2 <= len(kept) <= MOST_COLUMNS:
        raise TableError(
            Message(
                "A table needs from 2 to {limit} columns, and this one has {count}. Keep a "
                "target and the features that you need.",
                limit=MOST_COLUMNS,
                count=len(kept),
            )
        )
    names = unique_names([name for name, _ in kept], notes if has_header else [])
    return {name: cells for name, (_, cells) in zip(names, kept, strict=True)}


def _filled_rows(source: Iterable[Row], notes: list[Message]) -> list[Row]:
    rows, blank = [], 0
    for row in source:
        if not any(row.cells):
            blank += 1
            continue
        rows.append(row)
        if len(rows) > MOST_ROWS + _OPENING_ROWS:
            raise _too_many_rows()
    if not rows:
        raise TableError(Message("The file is empty. Check that it was saved in full."))
    if blank:
        notes.append(Message("Blank rows skipped: {count}.", count=blank))
    return rows


def _without_title(rows: list[Row], notes: list[Message]) -> list[Row]:
    opening = rows[:_OPENING_ROWS]
    width = Counter(len(row.cells) for row in reversed(opening)).most_common(1)[0][0]
    start = 0
    while start < min(_MOST_TITLE_ROWS, len(opening) - 1) and _may_be_title(opening, start, width):
        start += 1
    # Above data, a row of full width is a header with names missing, or data with gaps.
    if start and not is_header([row.cells for row in opening[start:]]):
        start = next((i for i in range(start) if len(rows[i].cells) >= width), start)
    notes.extend(
        Message(
            "Line {line} is above the table and is skipped: “{text}”.",
            line=row.line,
            text=" ".join(filter(None, row.cells))[:60],
        )
        for row in rows[:start]
    )
    return rows[start:]


def _may_be_title(rows: list[Row], index: int, width: int) -> bool:
    """True of a comment, a lone cell, or a sparse row that a blank line parts from the table."""
    cells = rows[index].cells
    filled = [cell for cell in cells if cell]
    if filled[0].startswith(("# ", "##", "% ", "//")) and len(cells) != width:
        return True
    if len(filled) == 1:  # ... unless it is the header, typed with another separator
        return len(cells) > 1 or len(_ANY_SEPARATOR.split(filled[0])) != width
    for row, following in zip(rows[index:_MOST_TITLE_ROWS], rows[index + 1 :], strict=False):
        if sum(map(bool, row.cells)) >= max(width - 1, 3):
            break
        if following.line > row.line + 1:
            return sum(map(bool, following.cells)) > len(filled)
    return False


def _extent(cells: list[str]) -> int:
    """How many cells there are, up to the last that is filled."""
    extent = len(cells)
    while extent and not cells[extent - 1]:
        extent -= 1
    return extent


def _even_width(rows: list[Row]) -> int:
    """The width of the table. Every row must reach it; beyond it there are only empty cells."""
    first = rows[0]
    extents = [_extent(row.cells) for row in rows]
    width = min(max(extents), len(first.cells))
    for row, extent in zip(rows, extents, strict=True):
        if extent > width:
            raise _ragged(row, extent, first, width)
    for row in rows:
        if len(row.cells) < width:
            raise _ragged(row, len(row.cells), first, width)
    return width


def _body(rows: list[Row], header: list[str], notes: list[Message]) -> list[Row]:
    """The rows of data under a header, without repeats of it or a closing row of totals."""
    body = [row for row in rows[1:] if row.cells != rows[0].cells]
    if not body:
        raise TableError(
            Message("The file has column names but no rows of data. Add rows below the names.")
        )
    if repeats := len(rows) - 1 - len(body):
        notes.append(Message("Repeats of the column names skipped: {count}.", count=repeats))

    label = body[-1].cells[0]
    if _TOTAL.fullmatch(label) and len(body) > 2 and all(r.cells[0] != label for r in body[:-1]):
        notes.append(Message("Line {line} holds totals and is skipped.", line=body.pop().line))

    # Empty edge columns leave room for a stray separator to push a row sideways unnoticed.
    named = _extent(header)
    if named < len(header):
        beyond = [row for row in body if _extent(row.cells) > named]
        if len(beyond) < len(body) / 2 and beyond:
            raise _ragged(beyond[0], _extent(beyond[0].cells), rows[0], named)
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


def _too_many_rows() -> TableError:
    return TableError(
        Message("The table has more than {limit} rows. Keep a sample of them.", limit=MOST_ROWS)
    )
