"""Orange's .tab files: a line of names, a line of types, a line of roles, then the data.

The three lines may also be written as one, with the role and type before each name: cD#species.
"""

import re
from itertools import chain, islice

from ..grid import Grid, transposed
from ..limits import check_size
from ..messages import Message, Notes
from .block import even_width, filled_rows
from .delimited import Lines, split_rows
from .header import unique_names
from .options import Options

_NUMERIC = {"c", "continuous", "n", "numeric"}
_STRING = {"s", "string", "text"}
_TYPES = _NUMERIC | _STRING | {"d", "discrete", "categorical", "t", "time"}
_ROLES = {"c", "class", "m", "meta", "i", "ignore", "w", "weight"}
_MISSING = {"?", "~", ".", "nan", "NA"}
_LONGEST_OPENING = 200_000
_PREFIXED = re.compile(r"(?!#)(?P<role>[cmi]?)(?P<kind>[CDST]?)#(?=\S)")
_OPENING = re.compile(r"([^\n]*+)\n([^\n]*+)\n([^\n]*+)\n")


def is_orange(text: str) -> bool:
    return _has_three_lines(text) or _has_prefixes(text)


def _has_prefixes(text: str) -> bool:
    """C#exam may be a plain name, so it takes a class or two different prefixes."""
    line = text[:_LONGEST_OPENING].partition("\n")[0]
    found = [match for name in line.split(_separator(text)) if (match := _PREFIXED.match(name))]
    return len({match[0] for match in found}) > 1 or any(match["role"] == "c" for match in found)


def _has_three_lines(text: str) -> bool:
    if (opening := _OPENING.match(text, 0, _LONGEST_OPENING)) is None:
        return False
    types, flags = (line.split(_separator(text)) for line in opening.groups()[1:])
    types = [kind.strip() for kind in types]
    roles = set().union(*map(_roles, flags))
    unknown = any(len(_words(kind)) == 1 for kind in set(types) - _TYPES)
    if len(types) < 2 or unknown or not roles <= _ROLES:
        return False
    if roles & {"class", "meta", "ignore"}:  # A type may be left out, or be a list of values.
        return True
    # Rows of one-letter codes, such as c and d, are data unless a role is left blank.
    known = bool(_TYPES & set(types)) or text.startswith(tuple(_words(types[0])), opening.end())
    return all(types) and known and not all(map(str.strip, flags))


def read_orange(text: str, notes: Notes) -> Grid:
    """The cells, with the kinds and the class that the file declares."""
    source = split_rows(Lines(text, _separator(text)))
    opening = list(islice(source, 3 if _has_three_lines(text) else 1))
    rows = filled_rows(chain(opening[:1], source), Options(), notes)
    data = [row for row in rows if row.line > opening[-1].line]
    width = even_width([opening[0], *data])
    lines = [(row.cells + [""] * width)[:width] for row in opening]
    header, types, flags = lines if len(lines) > 1 else zip(*map(_parts, lines[0]), strict=True)
    check_size(len(data), width)
    names = unique_names(header, notes)
    roles = dict(zip(names, map(_roles, flags), strict=True))
    kinds = dict(zip(names, types, strict=True))
    cells = transposed(["" if c in _MISSING else c for c in row.cells[:width]] for row in data)
    columns = dict(zip(names, cells, strict=True))

    Message("This is an Orange file, so columns have the kinds that it declares.").note(notes)
    metas = []
    for name, role in roles.items():
        if role & {"i", "ignore", "w", "weight"}:
            del columns[name]
            Message("“{name}” is marked “ignore” or “weight”, so left out.", name=name).note(notes)
        elif role & {"m", "meta"} or kinds[name] in _STRING:
            metas.append(name)
            Message("“{column}” is “meta” or text, so it is no feature.", column=name).note(notes)
    check_size(len(data), len(columns))
    worded = {name: kind for name, kind in kinds.items() if kind and kind not in _NUMERIC}
    listed = {name: [] if kind in _TYPES else _words(kind) for name, kind in worded.items()}
    target = next((name for name in columns if roles[name] & {"c", "class"}), None)
    notes.used["format"] = "orange"
    return Grid(columns, listed, target, tuple(metas))


def _parts(cell: str) -> tuple[str, str, str]:
    """The name, type and role that a cell of a one-line header gives."""
    if match := _PREFIXED.match(cell):
        return cell[match.end() :], match["kind"].lower(), match["role"]
    return cell, "", ""


def _separator(text: str) -> str:
    return "\t" if "\t" in text[: text.find("\n")] else ","


def _roles(flags: str) -> set[str]:
    """The words of a cell in the third line, without annotations such as unit=cm."""
    return {word for word in _words(flags) if "=" not in word[1:]}


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) ", cell.strip()) if word]
