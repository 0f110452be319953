"""“Share and export”, under every page that plays."""

from typing import Any

import streamlit as st

from ...core import budget, report
from ...core.language import _
from ...core.link import position_in
from ...core.script import TABLE_FILE
from ...core.topic import Topic
from ...exports.files import from_board
from ...exports.sources import steps_of
from .. import widgets
from ..assets import component
from ..screen import current_visitor

# The end of each file's name, and its type. The browser makes the others.
ON_SERVER = {
    "html": (".html", "text/html"),
    "print": ("-solution.html", "text/html"),
    "markdown": ("-solution.md", "text/markdown"),
}


def show_exports(page: str, topic: Topic[Any, Any]) -> None:
    with st.container(key="share"):
        note = _("“Copy link”, at the top, gives a link to this very step.")
        st.html(report.section(_("Share and export"), [note]))
        row = component("exports", "export/buttons.js")
        buttons = {k: each for k, each in _buttons().items() if topic.has_run or k not in ON_SERVER}
        data = {"page": page, "buttons": buttons, "onServer": [*ON_SERVER], "words": _words()}
        row(key="exports", data=data | {"file": _wanted_file(topic)}, on_wanted_change=_note_wish)
        files = topic.files() if topic.has_run else {}
        files = {each: make for each, make in files.items() if each.has_button}
        with st.container(horizontal=True, gap="xsmall"):
            for each, make in files.items():
                name, icon = each.file_name.format(page=page), ":material/download:"
                st.download_button(
                    _(each.label), make, name, each.mime, icon=icon, on_click="ignore"
                )
            if topic.assignment and topic.has_run:
                _offer_homework(topic)
        if any(each.file_name == TABLE_FILE for each in files):
            text = _("The script reads the table from that CSV file: save both in one folder.")
            widgets.aside(text)


def _offer_homework(topic: Topic[Any, Any]) -> None:
    tray = st.popover(
        _("Homework"), icon=":material/assignment:", key="homework-tray", on_change="rerun"
    )
    if tray.open:
        from ..homework import show_homework  # The first picture need not wait for it.

        with tray:
            show_homework(topic)


def _note_wish() -> None:
    st.session_state["wanted"] = st.session_state.get("exports", {}).get("wanted")


def _wanted_file(topic: Topic[Any, Any]) -> dict[str, str] | None:
    """Only the player knows its step, so a click sends that, and the next page brings the file."""
    wish = st.session_state.pop("wanted", None)
    if not (isinstance(wish, dict) and wish.get("kind") in ON_SERVER and topic.has_run):
        return None
    ending, mime = ON_SERVER[wish["kind"]]
    key, fetched = current_visitor().fetched
    opened = {name: text for name, text in fetched.items() if name in ("errors", "feature")}
    with budget.for_board(topic.settings.task):
        position = position_in({name: str(value) for name, value in wish.items()})
        steps = steps_of(topic, position, opened if key == topic.board_key else {})
        text, note = from_board(ending, topic, steps, hiding=bool(wish.get("hiding")))
    return {"id": str(wish.get("id")), "text": text, "type": mime, "ending": ending, "note": note}


def _buttons() -> dict[str, list[str]]:
    """Each export's label and hint."""
    return {
        "html": [_("Offline player"), _("The run as one HTML file that needs no network")],
        "svg": [_("Picture (SVG)"), _("The picture at this step, sharp at any size")],
        "png": [_("Picture (PNG)"), _("The picture at this step, in high resolution")],
        "gif": [_("Animation (GIF)"), _("The run with each step’s sentence, for slides")],
        "print": [_("Solution to print"), _("Every step’s sentence, scores and working")],
        "markdown": [_("Solution (Markdown)"), _("The same, with the formulas in LaTeX")],
    }


def _words() -> dict[str, str]:
    return {
        "busy": _("Making the file…"),
        "saved": _("Saved {name}."),
        "failed": _("The file could not be made. Reload the page and try again."),
        "notReady": _("This step is still loading. Try again in a moment."),
        "folded": _("A large tree is drawn in parts. The DOT export has it in one piece."),
        "subtree": _("Part of a larger tree"),
        "sampled": _("It shows {shown} of the steps from “{first}” to “{last}”."),
    }
