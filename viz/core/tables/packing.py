"""A small table as the text of a link's `table` parameter: JSON, zlib, then URL-safe Base64.

Links outlive releases, so what this reads today it must always read. docs/api.md has the format.
"""

import base64
import json
import math
import zlib
from typing import Any

import pandas as pd

from data.limits import MOST_COLUMNS, MOST_ROWS
from data.table import Table

from ..language import _
from .drawing import MOST_DRAWN_CLASSES, MOST_DRAWN_POINTS, Drawing, DrawnSource
from .source import Source, is_category
from .task import CannotRunError

LONGEST_LINK = 6_000  # Servers and mail programs begin to cut addresses at about 8,000.
MOST_BYTES = 500_000  # of JSON
LARGEST_COORDINATE = 1e12


def pack(source: Source, most: int = MOST_BYTES, longest: int = LONGEST_LINK) -> str | None:
    """The table as text, or None if no link could hold it."""
    frame = source.table.frame
    if frame.size * 2 > most:  # A cell takes at least a digit and a comma.
        return None
    content: dict[str, Any] = {
        "name": source.name,
        "target": source.table.target,
        "columns": [{"name": name, **_cells(column)} for name, column in frame.items()],
    }
    if source.table.not_features:
        content["not_features"] = source.table.not_features
    if isinstance(source, DrawnSource):
        content["view"] = [source.drawing.low, source.drawing.high]
    plain = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    data = plain.encode("utf-8", "replace")
    if len(data) > most:
        return None
    compressed = zlib.compress(data, 9 if len(data) < MOST_BYTES else 1)
    text = base64.urlsafe_b64encode(compressed).decode().rstrip("=")
    return text if len(text) <= longest else None


def unpack(
    text: str, drawn: bool = False, most: int = MOST_BYTES, longest: int = LONGEST_LINK
) -> Source:
    """The table, or the drawing. Raises CannotRunError if it is damaged or too large."""
    data = _decompressed(text, most, longest)
    try:
        content = json.loads(data.decode())
        frame = _frame(content["columns"])
        if drawn:
            return _drawing(frame, *content["view"]).source()
        name, target = _text(content["name"]), _text(content["target"])
        aside = tuple(map(_text, content.get("not_features", ())))
        _require(target in frame)
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise _damaged() from error
    return Source(name, Table(frame, (), target, not_features=aside))


def _damaged() -> CannotRunError:
    text = _(
        "The table in this link is damaged, and was left out. The link may have been cut "
        "off: ask for it again."
    )
    return CannotRunError(text)


def _oversized() -> CannotRunError:
    text = _("The table in this link is larger than a link may hold, and was left out.")
    return CannotRunError(text)


def _cells(column: pd.Series) -> dict[str, list[Any]]:
    if is_category(column):
        codes = [None if code < 0 else code for code in column.cat.codes.tolist()]
        return {"categories": column.cat.categories.tolist(), "codes": codes}
    return {"numbers": [None if pd.isna(cell) else cell for cell in column.tolist()]}


def _decompressed(text: str, most: int, longest: int) -> bytes:
    if len(text) > 2 * longest:
        raise _oversized()
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(base64.urlsafe_b64decode(text + "=="), most + 1)
    except (ValueError, zlib.error) as error:
        raise _damaged() from error
    if len(data) > most:
        raise _oversized()
    if not stream.eof:  # The checksum comes last.
        raise _damaged()
    return data


def _frame(columns: list[dict[str, Any]]) -> pd.DataFrame:
    _require(2 <= len(columns) <= MOST_COLUMNS)
    named = {_text(column["name"]): _column(column) for column in columns}
    [rows] = {len(column) for column in named.values()}
    _require(len(named) == len(columns) and rows <= MOST_ROWS)
    return pd.DataFrame(named)


def _column(column: dict[str, Any]) -> pd.Series:
    if "numbers" in column:
        cells = list(column["numbers"])
        _require(all(cell is None or _is_number(cell) for cell in cells))
        whole = all(type(cell) is int for cell in cells)
        return pd.Series(cells, dtype="int64" if whole else float)
    names = pd.Index([_text(name) for name in column["categories"]], dtype="str")
    codes = [-1 if code is None else code for code in column["codes"]]
    _require(all(type(code) is int and -1 <= code < len(names) for code in codes))
    return pd.Series(pd.Categorical.from_codes(codes, names))


def _drawing(frame: pd.DataFrame, low: list[float], high: list[float]) -> Drawing:
    x, y, target = frame.columns
    _require([is_category(frame[name]) for name in frame] == [False, False, True])
    classes = tuple(frame[target].cat.categories)
    _require(len(frame) <= MOST_DRAWN_POINTS and 0 < len(classes) <= MOST_DRAWN_CLASSES)
    _require(len(low) == len(high) == 2)
    for start, end in zip(low, high, strict=True):
        _require(-LARGEST_COORDINATE < start < end < LARGEST_COORDINATE)
    points = list(zip(frame[x], frame[y], frame[target].cat.codes, strict=True))
    drawing = Drawing((x, y, target), classes, (), tuple(low), tuple(high)).with_points(points)
    _require(len(drawing.points) == len(points))
    return drawing


def _is_number(cell: object) -> bool:
    return isinstance(cell, int | float) and not isinstance(cell, bool) and math.isfinite(cell)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value.encode().decode()  # JSON can spell half a character, which cannot be shown.


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
