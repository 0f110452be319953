"""Typing a small table in from nothing. It is read like a pasted one, and can be changed."""

import streamlit as st

from ...core.language import _
from ...core.tables.settings import UPLOAD
from ...core.tables.upload import Upload
from .. import widgets
from ..screen import Screen, choose_language
from ..uploader import open_upload

TYPED = "typed"  # in the menu of tables
FILE_NAME = "typed.txt"
EXAMPLE = "x1 x2 y\n0 0 no\n0 1 no\n1 0 no\n1 1 yes\n"


def type_table(screen: Screen, text: str = EXAMPLE) -> None:
    """A table that keeps its columns keeps its settings, and replaces the one before."""
    choose_language()
    visitor, upload = screen.visitor, Upload(FILE_NAME, text.encode("utf-8", "replace"))
    was_typed = screen.link["data"] == UPLOAD and _text(visitor.upload) is not None
    earlier, link = visitor.own_tables.get(UPLOAD), dict(screen.link)
    id = visitor.shelf.open.get(UPLOAD, "")
    open_upload(screen, upload, {})
    if was_typed and earlier and visitor.upload is upload:
        if id != visitor.shelf.open.get(UPLOAD):
            visitor.shelf.drop(id)
        if earlier.columns == visitor.own_tables[UPLOAD].columns:
            screen.link |= {name: text for name, text in link.items() if name != "kept"}


def offer_typing(screen: Screen) -> None:
    """A text that could not be read stays in the box, to be mended."""
    visitor = screen.visitor
    if screen.link["data"] != UPLOAD or (text := _text(visitor.upload)) is None:
        return
    text = _text(visitor.refusal.upload if visitor.refusal else None) or text
    widgets.bound(
        st.text_area,
        _("Names first, then a line for each row"),
        TYPED,
        text,
        lambda new: type_table(screen, new),
        height=170,
        help=_("Put spaces or commas between the cells. The last column is the target."),
    )


def _text(upload: Upload | None) -> str | None:
    return upload.content.decode(errors="replace") if upload and upload.name == FILE_NAME else None
