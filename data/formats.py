"""Tell, by content, the files that are not delimited text, and say what they are instead."""

import re

from .messages import Message, TableError

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_COMPRESSED = (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ")
_OPENING = 65_536  # characters in which a format must show itself

_MARKUP = re.compile(r"<(!doctype|!--|\?xml|(html|head|body|meta|table)\b)", re.IGNORECASE)
_JSON = re.compile(r'\{\s*"|\[\s*[\[{]')
_ARFF = re.compile(r"^[ \t]*@(relation|attribute)[ \t]", re.IGNORECASE | re.MULTILINE)
_ORANGE_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time"}
_ORANGE_ROLES = {"", "c", "class", "m", "meta", "i", "ignore", "w", "weight"}


def refuse_binary_formats(content: bytes) -> None:
    """Raise `TableError` for a workbook, an archive or a PDF."""
    if content.startswith((_ZIP, _OLD_OFFICE)):
        raise TableError(
            Message(
                "This is an Excel workbook, or another Office or zip file. Open it, save the "
                "table as CSV, and use that file."
            )
        )
    if content.startswith(_COMPRESSED):
        raise TableError(Message("This file is compressed. Unpack it and use the table inside."))
    if content.startswith(b"%PDF-"):
        raise TableError(
            Message("This is a PDF, not a table. Copy the table to a spreadsheet and save as CSV.")
        )


def refuse_text_formats(text: str) -> None:
    """Raise `TableError` for text that would split into cells, but into the wrong ones."""
    opening = text[:_OPENING].lstrip(" \n")
    if _MARKUP.match(opening):
        raise TableError(
            Message(
                "This is a web page (HTML or XML), not a table. Download the raw file itself, or "
                "open this one in a spreadsheet and save it as CSV."
            )
        )
    if _JSON.match(opening):
        raise TableError(Message("This is JSON, not a table. Save the data as CSV."))
    if _ARFF.search(opening):
        raise TableError(Message("This is a Weka ARFF file. Open it in Weka and save it as CSV."))
    if _is_orange(opening):
        raise TableError(
            Message(
                "This is an Orange file: its second and third lines give types and roles. Delete "
                "those two lines, or save it as CSV without type annotations."
            )
        )


def _is_orange(opening: str) -> bool:
    lines = opening.split("\n", 3)
    if len(lines) < 4:
        return False
    types, roles = (re.split(r"[\t,]", line) for line in lines[1:3])
    if "class" in roles:  # A type may also be given as a list of values.
        return set(roles) <= _ORANGE_ROLES and not _ORANGE_TYPES.isdisjoint(types)
    return set(types) <= _ORANGE_TYPES and set(roles) <= _ORANGE_ROLES and "" in roles
