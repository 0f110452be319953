"""The largest table that is accepted."""

from .messages import Message, TableError

MOST_MEGABYTES = 50
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_ROWS = 200_000
MOST_COLUMNS = 500
MOST_BLANK_ROWS = 2**21  # Twice the height of an Excel sheet.
MOST_CELLS = 10_000_000  # Only where a few bytes can stand for many cells: sheets, sparse ARFF.


def check_size(rows: int, columns: int) -> None:
    """Raise `TableError` unless a table may have this shape."""
    if rows == 0:
        raise no_rows()
    if rows > MOST_ROWS:
        raise too_many_rows()
    if not 2 <= columns <= MOST_COLUMNS:
        raise wrong_width(columns)


def no_rows() -> TableError:
    return TableError(
        Message("The file has column names but no rows of data. Add rows below the names.")
    )


def too_many_rows() -> TableError:
    return TableError(
        Message("The table has more than {limit} rows. Keep a sample of them.", limit=MOST_ROWS)
    )


def wrong_width(count: int) -> TableError:
    return TableError(
        Message(
            "A table needs from 2 to {limit} columns, and this one has {count}. Keep a target "
            "and the features that you need.",
            limit=MOST_COLUMNS,
            count=count,
        )
    )


def too_many_cells() -> TableError:
    return TableError(
        Message(
            "The table spreads over more than {limit} cells. Keep fewer rows or columns, and "
            "delete any stray cells far outside it.",
            limit=MOST_CELLS,
        )
    )


def too_large_unpacked() -> TableError:
    return TableError(
        Message(
            "Unpacked, the workbook is larger than {limit} MB. Save the sheet that you need as "
            "CSV, or keep fewer rows.",
            limit=MOST_MEGABYTES,
        )
    )
