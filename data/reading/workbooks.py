"""One sheet of an Excel or OpenDocument workbook, as cells of text."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..grid import Grid, Row
from ..kinds.cells import PER_CENTS
from ..kinds.numerals import parse
from ..limits import MOST_BYTES, MOST_CELLS, TOO_LARGE_UNPACKED, TOO_MANY_CELLS
from ..messages import Message, Notes
from .archives import DAMAGED_WORKBOOK, check_archive
from .block import find_block
from .options import Options

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_SECONDS = 60
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(content: bytes, options: Options, notes: Notes) -> Grid:
    """The sheet that was asked for, or else the first visible one that holds a table."""
    sheet = load_sheet(content, options.sheet)
    name, sheets = sheet["sheet"], tuple(sheet["sheets"])
    if len(sheets) > 1:
        Message("Of {count} sheets, “{sheet}” is read.", count=len(sheets), sheet=name).note(notes)
    if not sheet["rows"]:
        raise Message(
            "The sheet “{sheet}” is empty. The workbook's sheets are: {sheets}.",
            sheet=name,
            sheets=", ".join(sheets),
        ).error()
    if sheet["merged"]:
        Message("A merged cell counts in each of its rows and columns.").note(notes)
    cells = (cell for row in sheet["rows"] for cell in row)
    if sheet["per_cents"] and any(isinstance(cell, float) and 0 < cell < 1 for cell in cells):
        PER_CENTS.note(notes)
    notes.used.update(format=sheet["format"], sheet=name, sheets=sheets)
    return find_block(sheet_rows(sheet, options), options, notes).grid(notes)


def load_sheet(content: bytes, wanted: str | None) -> dict[str, Any]:
    # An xls file is not looked into, so it may always show per cents.
    kind, per_cents = check_archive(content) if content.startswith(_ZIP) else ("xls", True)
    request = {"wanted": wanted, "cells": MOST_CELLS, "characters": MOST_BYTES}
    try:
        process = subprocess.run(
            [sys.executable, "-P", str(Path(__file__).with_name("sheet_process.py"))],
            input=json.dumps(request, default=str).encode("ascii") + b"\n" + content,
            capture_output=True,
            timeout=_MOST_SECONDS,
            check=True,
        )
    except (subprocess.SubprocessError, OSError) as error:
        raise DAMAGED_WORKBOOK.error() from error
    sheet: dict[str, Any] = json.loads(process.stdout)
    if sheet.get("refusal") == "absent":
        raise Message(
            "There is no sheet called “{sheet}”. Choose one of: {sheets}.",
            sheet=wanted,
            sheets=", ".join(sheet["sheets"]),
        ).error()
    if "refusal" in sheet:
        raise (TOO_MANY_CELLS if sheet["refusal"] == "cells" else TOO_LARGE_UNPACKED).error()
    return sheet | {"format": kind, "per_cents": per_cents}


def sheet_rows(sheet: dict[str, Any], options: Options) -> Iterator[Row]:
    rows = sheet["rows"]
    texts = {cell.strip() for row in rows for cell in row if isinstance(cell, str)}
    commas = options.decimal == "," or any(parse(t, True) and not parse(t, False) for t in texts)
    for line, row in enumerate(rows, start=sheet["top"] + 1):
        yield Row(line, [_text(cell, commas) for cell in row])


def _text(cell: str | float, among_decimal_commas: bool) -> str:
    if isinstance(cell, str):
        return cell.strip().replace("\r\n", "\n")
    if isinstance(cell, bool):
        return str(cell).upper()
    text = repr(cell).removesuffix(".0")
    # The number 1.234 must not be taken for a thousand because of how text cells are written.
    return text + "0" if among_decimal_commas and _LIKE_THOUSANDS.fullmatch(text) else text
