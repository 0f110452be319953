"""From a file to a table: bytes → text → rows of cells → named columns → numbers and categories.

Every stage appends its guesses to `notes`, or raises `TableError`.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from .cells import to_frame
from .columns import default_target
from .decoding import decode
from .delimited import split_rows
from .formats import refuse_binary_formats, refuse_text_formats
from .layout import find_columns
from .limits import MOST_BYTES, MOST_MEGABYTES
from .messages import Message, TableError
from .numerals import writes_decimal_commas
from .table import Reading, Table

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]


def read_table(
    path_or_file: Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    missing: Sequence[str] | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read delimited text from a path, from bytes or from an open file.

    >>> table = read_table(b"pH;set\\n3,15;firm\\n3,9;runny\\n")
    >>> table.frame["pH"].tolist(), table.target
    ([3.15, 3.9], 'set')

    Raises:
        TableError: The file cannot be read as a table. Its message says why, and what to do.
    """
    notes: list[Message] = []
    content = _content(path_or_file)
    refuse_binary_formats(content)
    text = decode(content, notes)
    refuse_text_formats(text)
    rows, separator = split_rows(text, notes)
    columns = find_columns(rows, notes)
    frame = to_frame(columns, writes_decimal_commas(columns.values(), separator), notes)
    target = default_target(frame)
    if target != frame.columns[-1]:
        notes.append(Message("“{column}” is taken as the column to predict.", column=target))
    return Table(frame, tuple(notes), target, Reading("text", "UTF-8", separator, 1, "."))


def _content(source: Source) -> bytes:
    try:
        content = _read_to_limit(source)
    except UnicodeError as error:
        raise TableError(
            Message("The file was opened in the wrong encoding. Open it in binary mode instead.")
        ) from error
    except (OSError, ValueError) as error:
        raise TableError(
            Message(
                "The file cannot be opened: {reason}. Check its name, and close it in other "
                "programs.",
                reason=str(error).rstrip("."),
            )
        ) from error
    if len(content) > MOST_BYTES:
        raise TableError(
            Message(
                "The file is larger than {limit} MB. Keep fewer rows or columns.",
                limit=MOST_MEGABYTES,
            )
        )
    return content


def _read_to_limit(source: Source) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    if source.seekable():  # An upload is read again on every rerun of a page.
        source.seek(0)
    content = source.read(MOST_BYTES + 1)
    return content.encode("utf-8") if isinstance(content, str) else content
