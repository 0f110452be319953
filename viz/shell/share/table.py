"""A visitor's own table in the link: taken from an incoming one, and written in on request."""

import streamlit as st

from ...core.cache import remembered
from ...core.language import _
from ...core.tables.packing import LONGEST_LINK, pack, unpack
from ...core.tables.settings import DRAWN, OWN, UPLOAD
from ...core.tables.task import CannotRunError
from .. import widgets
from ..screen import Screen
from ..visitor import FROM_LINK

ADDRESS_ROOM = 200  # for the server's name, the step, the language and the version
LENT = {"lesson", "practice"}  # The table of such a link takes no place in "my tables".


def receive_table(screen: Screen) -> None:
    """Make the table in an incoming link the visitor's own.

    The browser's Back button brings old links back. Those must not undo newer work.
    """
    link, visitor = screen.link, screen.visitor
    if "table" not in link:
        return
    name, text = link["data"], link.pop("table")
    if hash((name, text)) in visitor.carried and name in visitor.own_tables:
        if visitor.in_link == name:
            link["table"] = text
        return
    if name not in OWN:
        screen.notify(_("The table in this link was left out, as the link names another."))
        return
    try:
        source = unpack(text, drawn=name == DRAWN)
    except CannotRunError as error:
        screen.notify(str(error))
    else:
        if name == UPLOAD:
            visitor.upload, visitor.overrides = None, {}
        if name != DRAWN:
            visitor.before_edits = {}
        visitor.keep(name, source, id=FROM_LINK + source.key[:10])
        if LENT & link.keys():
            visitor.shelf.held.pop(visitor.shelf.open.pop(name))
        _carry(screen, text)


def has_own_table(screen: Screen) -> bool:
    return screen.link.get("data") in screen.visitor.own_tables


def packed_table(screen: Screen) -> str | None:
    """The present table as a link writes it, if it is the visitor's own and the link has room."""
    if not has_own_table(screen):
        return None
    source = screen.visitor.own_tables[screen.link["data"]]
    text = remembered(("packed", source), lambda: pack(source) or "")
    rest = screen.query(with_table=False)
    return text if 0 < len(text) <= LONGEST_LINK - ADDRESS_ROOM - len(rest) else None


def carry_table(screen: Screen, wanted: bool = True) -> None:
    """Write the table into the link as it is now, or take it out."""
    if wanted and (text := packed_table(screen)):
        _carry(screen, text)
    else:
        screen.link.pop("table", None)


def _carry(screen: Screen, text: str) -> None:
    name = screen.visitor.in_link = screen.link["data"]
    screen.visitor.carried.add(hash((name, text)))
    screen.link["table"] = text


def offer_table(screen: Screen) -> None:
    """The switch for it. While it is on, the link follows every change to the table."""
    if "table" in screen.link:
        carry_table(screen)
        if "table" not in screen.link:
            screen.notify(_("The table was taken out of the link.") + " " + too_large())
        elif not LENT & screen.link.keys():
            text = _("This page’s link holds the table: anyone who has the link can read the data.")
            screen.notify(text, "info")
    if "table" not in screen.link:
        screen.visitor.in_link = None
    if packed_table(screen):
        widgets.bound(
            st.checkbox,
            _("Put this table in the link"),
            "table",
            "table" in screen.link,
            lambda wanted: carry_table(screen, wanted),
        )


def too_large() -> str:
    return _(
        "It is too large for a link. To share a run with its data, download the HTML file under "
        "“Share and export”."
    )
