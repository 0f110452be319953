"""Weka's ARFF, dense or sparse.

SciPy's reader knows neither sparse rows, strings nor text beyond ASCII, and names no lines.
"""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..grid import Grid, transposed
from ..limits import MOST_CELLS, MOST_COLUMNS, TOO_MANY_CELLS, check_size, wrong_width
from ..messages import Message, Notes
from .header import unique_names

_OPENING = re.compile(r"(?:\s++|[%#][^\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(.+)", re.IGNORECASE)
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|[{{}},'"]|[^\s{{}},%]++""")
_ESCAPE = re.compile(r"\\(u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|.)")
_ESCAPED = {"n": "\n", "r": "\n", "t": "\t"}
_NUMERIC = ("numeric", "real", "integer")
_PUNCTUATION = {"{", "}", "'", '"'}


class _Attribute(NamedTuple):
    name: str
    numeric: bool
    values: dict[str, None]  # those listed for a nominal one, in order


def is_arff(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_arff(text: str, notes: Notes) -> Grid:
    """The cells, with the kinds that the file declares."""
    stripped = enumerate(map(str.strip, io.StringIO(text)), start=1)
    lines = ((number, line) for number, line in stripped if line and line[0] != "%")
    attributes = _attributes(lines)
    rows: list[list[str]] = []
    weighted = False
    for number, line in lines:
        tokens = _tokens(line)
        if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
            weighted, tokens = True, tokens[: -4 if tokens[-4] == "," else -3]
        sparse = tokens[:1] == ["{"] and tokens[-1] == "}"
        cells = _sparse(tokens[1:-1], attributes) if sparse else _dense(tokens, len(attributes))
        if cells is None:
            raise Message(
                "Line {line} does not give one value for each of the {count} attributes. Put "
                "quotation marks around any value that contains a space or a comma.",
                line=number,
                count=len(attributes),
            ).error()
        for cell, attribute in zip(cells, attributes, strict=True):
            if cell and attribute.values and cell not in attribute.values:
                raise Message(
                    "Line {line} has “{value}”, which is not declared for “{column}”. Correct it, "
                    "or add it to the values on that @attribute line.",
                    line=number,
                    value=cell[:60],
                    column=attribute.name,
                ).error()
        rows.append(cells)
        check_size(len(rows), len(attributes))
        if sparse and len(rows) * len(attributes) > MOST_CELLS:
            raise TOO_MANY_CELLS.error()
    check_size(len(rows), len(attributes))

    Message("This is a Weka ARFF file, so columns have the kinds that it declares.").note(notes)
    if weighted:
        Message("The file gives weights to its rows. They are not used.").note(notes)
    names = unique_names([attribute.name for attribute in attributes], notes)
    listed = {n: list(a.values) for n, a in zip(names, attributes, strict=True) if not a.numeric}
    notes.used["format"] = "arff"
    return Grid(dict(zip(names, transposed(rows), strict=True)), listed)


def _attributes(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    """Read up to and including @data."""
    attributes: list[_Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if line.lower().startswith(("@relation", "#")):
            continue
        match = _ATTRIBUTE.fullmatch(line)
        kind = match[2].lower() if match else ""
        if match is None or not kind.startswith((*_NUMERIC, "{", "string", "date")):
            raise Message(
                "Line {line} of this ARFF file is not an attribute that is numeric, nominal, "
                "a string or a date. Correct it, or save the table as CSV in Weka.",
                line=number,
            ).error()
        listed = [match[2]]
        while kind[0] == "{" and "}" not in listed[-1]:  # A long list of values runs on.
            listed.append(next(lines, (0, "}"))[1])
        tokens = _tokens(" ".join(listed), MOST_CELLS) if kind[0] == "{" else []
        values = dict.fromkeys(_value(token) for token in tokens if token not in ("{", ",", "}"))
        attributes.append(_Attribute(_value(match[1]), kind.startswith(_NUMERIC), values))
        if len(attributes) > MOST_COLUMNS:
            raise wrong_width(len(attributes) + sum(x.lower().startswith("@att") for _, x in lines))
    return attributes


def _tokens(line: str, most: int = 4 * MOST_COLUMNS) -> list[str]:
    tokens = []
    for match in _TOKEN.finditer(line):
        if match[0][0] == "%":
            break
        tokens.append(match[0])
        if match[0] in ("'", '"') or len(tokens) > most:  # It cannot be a row.
            break
    return tokens


def _dense(tokens: list[str], width: int) -> list[str] | None:
    values = [token for token in tokens if token != ","]
    if len(values) != width or not _PUNCTUATION.isdisjoint(values):
        return None
    # Spaces part values too, but not where a blank between commas shows that one is absent.
    if tokens[0] == "," or ",\n," in "\n".join(tokens):
        return None
    return list(map(_value, values))


def _sparse(tokens: list[str], attributes: list[_Attribute]) -> list[str] | None:
    items = [token for token in tokens if token != ","]
    if len(items) % 2 or not _PUNCTUATION.isdisjoint(items):
        return None
    cells = [next(iter(each.values), "0" if each.numeric else "") for each in attributes]
    for index, token in zip(items[::2], items[1::2], strict=True):
        if not (index.isdecimal() and len(index) < 9 and int(index) < len(cells)):
            return None
        cells[int(index)] = _value(token)
    return cells


def _value(token: str) -> str:
    if token[0] in "'\"":
        return _ESCAPE.sub(_unescaped, token[1:-1]).strip()
    return "" if token == "?" else token


def _unescaped(match: re.Match[str]) -> str:
    escape = match[1]
    return chr(int(escape[1:], 16)) if len(escape) > 1 else _ESCAPED.get(escape, escape)
