"""A list's cells as they were typed, for files that are not learnt from, such as a roster."""

import re

from ..decoding import decode
from ..grid import Row
from ..messages import Notes
from ..writing import unguarded
from . import Source, content_of
from .block import filled_rows
from .delimited import Lines, split_line, split_rows
from .formats import refuse_binary_formats, refuse_text_formats
from .options import Options
from .workbooks import is_workbook, load_sheet, sheet_rows

_SEPARATORS = "\t;,，"


def read_rows(source: Source) -> list[Row]:
    """The rows that are not blank, all of one width. Nothing is taken for a number or a caption.

    >>> [row.cells for row in read_rows(b"id;x\\n007;0,5\\n\\n8\\n")]
    [['id', 'x'], ['007', '0,5'], ['8', '']]
    """
    content, options, notes = content_of(source), Options(), Notes()
    if is_workbook(content):
        every = sheet_rows(load_sheet(content, None), options)
    else:
        refuse_binary_formats(content)
        refuse_text_formats(text := decode(content, None, notes))
        split = re.search(f"(?m)^.*[{_SEPARATORS}].*", text)  # Later lines may have lists in cells.
        separator = max(_SEPARATORS, key=lambda s: len(split_line(split[0], s)) if split else 0)
        every = split_rows(Lines(re.sub(r"(?i)\Asep=.", "", text), separator))
    rows = filled_rows(every, options, notes)
    width = max(row.extent for row in rows)
    return [Row(row.line, [*map(unguarded, row.cells), *[""] * width][:width]) for row in rows]
