"""Read back what `writing.to_csv` wrote. Nothing about it has to be guessed."""

import codecs
import re

import pyarrow as pa
import pyarrow.compute as pc

from ..grid import Cells, Grid
from ..limits import MOST_COLUMNS, check_size
from ..messages import Notes
from ..writing import unguarded
from .bulk import arrow_columns, matches
from .header import unique_names
from .options import Options

_USED: dict[str, object] = {"encoding": "UTF-8", "separator": ",", "decimal": "."}
_USED |= {"header": 1, "header_rows": 1, "first_row": 2, "examples": "rows"}
_TEXT = r'"(?:[^"]|"")*"'
_NUMBER = r"(?:-?[0-9][-+.0-9e]*)?"
_QUOTED = rb'"(?:[^"]++|"")*+"'
_CELL = rb"%b|[-+.0-9e]*+" % _QUOTED
_OPENING = re.compile(
    rb"%b((?:%b,){1,%d}+%b)\n((?:(?:%b),){1,%d}+(?:%b))\r\n"
    % (codecs.BOM_UTF8, _QUOTED, MOST_COLUMNS, _QUOTED, _CELL, MOST_COLUMNS, _CELL)
)


def read_exported(content: bytes, options: Options, notes: Notes) -> Grid | None:
    """The cells; or None if another program wrote the file, or the options contradict it."""
    opening = _OPENING.match(content)
    used = _USED | {"missing": options.missing}
    if opening is None or any(v not in (None, used.get(name)) for name, v in vars(options).items()):
        return None
    quoted = [cell == b'"' for cell in re.sub(_QUOTED, b'"', opening[2]).split(b",")]
    rows = content[opening.start(2) :]
    row = ",".join(_TEXT if is_text else _NUMBER for is_text in quoted)
    if not matches(rows, rf"(?:{row}\r\n)+"):
        return None
    try:
        header = arrow_columns(opening[1] + b"\n", ",", len(quoted))
        columns = arrow_columns(rows, ",", len(quoted))
    except pa.ArrowInvalid:
        return None
    check_size(len(columns[0]), len(columns))
    names = [unguarded(cells[0].as_py()) for cells in header]
    if not all(names) or len(set(names)) < len(names):
        names = unique_names(names, notes)
    notes.used |= _USED
    texts = {name: () for name, is_text in zip(names, quoted, strict=True) if is_text}
    return Grid(dict(zip(names, map(_unguarded, columns), strict=True)), texts)


def _unguarded(cells: Cells) -> Cells:
    encoded = pc.dictionary_encode(cells)
    return pa.array(map(unguarded, encoded.dictionary.to_pylist())).take(encoded.indices)
