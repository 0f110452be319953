"""From columns of text to columns of numbers or categories, with gaps marked as missing."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .messages import Message
from .numerals import Numeral, is_number, parse

Numbers = NDArray[np.float64] | NDArray[np.int64]

_MISSING = {"", "?", "？"}
_MISSING_NUMBER = re.compile(  # These are gaps only among numbers: NA is also North America.
    r"n/?a|n\.a\.|<na>|nan|null|[-–—.]|--|#(n/a|div/0!|value!|num!|ref!|name\?|null!)"
    r"|[-+−]?(inf|infinity|∞)",
    re.IGNORECASE,
)
_PLAIN = re.compile(r"[-+.0-9eE]*")
_NOT_WHOLE = re.compile(r"[.eE]")
_LARGEST_EXACT = 2**53
_EXAMPLES = 5


def is_gap_among_numbers(cell: str) -> bool:
    """Whether the cell would count as missing in a column of numbers."""
    return cell in _MISSING or bool(_MISSING_NUMBER.fullmatch(cell))


def to_frame(
    columns: Mapping[str, Sequence[str]], decimal_comma: bool, notes: list[Message]
) -> pd.DataFrame:
    """A column is numeric when all that is in it is numbers. Otherwise it is categories."""
    frame: dict[str, Numbers | pd.Categorical] = {}
    for name, cells in columns.items():
        numbers = None if decimal_comma else _plain_numbers(cells)
        if numbers is None:
            numbers = _written_numbers(name, cells, decimal_comma, notes)
        frame[name] = _categories(name, cells, notes) if numbers is None else numbers
    return pd.DataFrame(frame)


def _plain_numbers(cells: Sequence[str]) -> Numbers | None:
    """The quick way, for the usual column about which there is nothing to note."""
    joined = "".join(cells)
    if _PLAIN.fullmatch(joined):
        with suppress(ValueError):
            values = np.array([float(cell) if cell else np.nan for cell in cells])
            if joined and not (np.abs(values) >= _LARGEST_EXACT).any():
                return _narrowed(values, joined)
    return None


def _narrowed(values: NDArray[np.float64], digits: str) -> Numbers:
    if _NOT_WHOLE.search(digits) or np.isnan(values).any():
        return values
    return values.astype(np.int64)


def _written_numbers(
    name: str, cells: Sequence[str], decimal_comma: bool, notes: list[Message]
) -> Numbers | None:
    distinct = dict.fromkeys(cells)
    filled = [cell for cell in distinct if not is_gap_among_numbers(cell)]
    if not filled and distinct.keys() - _MISSING:
        return None
    numerals = _numerals(filled, decimal_comma)
    if numerals is None:
        numerals = _numerals(filled, not decimal_comma)
    if numerals is None or len({numeral.unit for numeral in numerals.values()} - {""}) > 1:
        _note_words(name, cells, filled, notes)
        return None

    values = {cell: float(numeral.plain) for cell, numeral in numerals.items()}
    values = {cell: value for cell, value in values.items() if math.isfinite(value)}
    digits = "".join(numerals[cell].plain for cell in values)
    if not _NOT_WHOLE.search(digits) and any(abs(v) >= _LARGEST_EXACT for v in values.values()):
        notes.append(
            Message("“{column}” has too many digits to count with, so it is text.", column=name)
        )
        return None

    _note_spelling(name, numerals, notes)
    if gaps := [cell for cell in distinct if cell and cell not in values]:
        notes.append(_gaps_note(name, gaps))
    if not values:
        notes.append(Message("“{column}” has no values.", column=name))
    return _narrowed(np.array([values.get(cell, np.nan) for cell in cells]), digits)


def _numerals(cells: list[str], decimal_comma: bool) -> dict[str, Numeral] | None:
    """Every cell's number, if all of them can be read with the one decimal mark."""
    numerals = {}
    for cell in cells:
        if (numeral := parse(cell, decimal_comma)) is None:
            return None
        numerals[cell] = numeral
    return numerals


def _note_spelling(name: str, numerals: dict[str, Numeral], notes: list[Message]) -> None:
    """Show by example how commas, groups of digits and units were understood."""
    examples: dict[tuple[bool, str], tuple[str, str]] = {}
    for cell, numeral in numerals.items():
        if numeral.grouped or numeral.unit or "," in cell:
            examples.setdefault((numeral.grouped, numeral.unit), (cell, numeral.plain))
    notes.extend(
        Message("In “{column}”, {text} is read as {number}.", column=name, text=cell, number=plain)
        for cell, plain in examples.values()
    )


def _note_words(name: str, cells: Sequence[str], filled: list[str], notes: list[Message]) -> None:
    """Say what keeps a column that is mostly numbers from being numeric."""
    words = {cell for cell in filled if not is_number(cell)}
    if not words:
        notes.append(
            Message(
                "“{column}” mixes decimal marks or units, so it is read as categories. Write its "
                "numbers all one way.",
                column=name,
            )
        )
        return
    rows = [row for row, cell in enumerate(cells) if cell in words]
    if len(words) < len(filled) and len(rows) < len(cells) / 2:
        notes.append(
            Message(
                "“{column}” is read as categories, because it has words among its numbers: "
                "{words} (rows: {rows}). If those are gaps, leave the cells blank.",
                column=name,
                words=_some(list(dict.fromkeys(cells[row] for row in rows))),
                rows=_some([str(row + 1) for row in rows]),
            )
        )


def _categories(name: str, cells: Sequence[str], notes: list[Message]) -> pd.Categorical:
    distinct = dict.fromkeys(cells)
    first_spelling: dict[str, str] = {}
    labels = {
        cell: first_spelling.setdefault(_spelling_key(cell), cell)
        for cell in distinct
        if cell not in _MISSING
    }
    if gaps := [cell for cell in distinct if cell and cell in _MISSING]:
        notes.append(_gaps_note(name, gaps))
    if merged := [f"{cell} → {label}" for cell, label in labels.items() if cell != label]:
        notes.append(
            Message(
                "In “{column}”, spellings that differ only in capitals or spaces are one "
                "category: {spellings}.",
                column=name,
                spellings=_some(merged),
            )
        )
    if doubtful := [label for label in first_spelling.values() if is_gap_among_numbers(label)]:
        notes.append(
            Message(
                "In “{column}”, these are kept as categories: {values}. If they are gaps, leave "
                "the cells blank.",
                column=name,
                values=_some(doubtful),
            )
        )
    categories = pd.Index(list(first_spelling.values()), dtype="str")
    return pd.Categorical([labels.get(cell) for cell in cells], categories=categories)


def _spelling_key(cell: str) -> str:
    """The same for Yes, yes and YES. In codes such as A and a, or AA and Aa, capitals count."""
    spaced = " ".join(cell.split())
    is_word = len(spaced) > 2 or spaced.lower() == "no"
    usual_capitals = spaced in {spaced.upper(), spaced.title(), spaced.capitalize()}
    return spaced.lower() if is_word and usual_capitals else spaced


def _gaps_note(name: str, gaps: list[str]) -> Message:
    return Message("In “{column}”, these count as missing: {gaps}", column=name, gaps=_some(gaps))


def _some(items: list[str]) -> str:
    shown = [item[:40] for item in items[:_EXAMPLES]]
    return ", ".join(shown if len(items) <= _EXAMPLES else [*shown, "…"])
