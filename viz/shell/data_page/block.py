"""A file's cells as they stand, in which the visitor points at the names and the rows of data."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from data import TableError
from data.table import Reading

from ...core.language import N_, _, translated
from ...core.link import Link
from ...core.settings import Limit
from ...core.tables.reading import BLOCK, READING, ReadingSettings, pointed_at
from ...core.tables.upload import Upload
from .. import widgets

Change = Callable[[Mapping[str, Any]], None]  # of settings by name; None goes back to guessing

HEIGHT, FITTING = 297, 10  # pixels, lines
NAMES, DATA, LEFT_OUT = N_("Names"), N_("Data"), N_("Left out")
LOOKS = {NAMES: "background-color: rgba(138, 114, 255, 0.22)", LEFT_OUT: "color: #8a8f98"}


def point_at_block(
    upload: Upload, link: Link, reading: Reading | None, key: str, change: Change
) -> None:
    """Without a `reading` the file was refused, and only what the link says of it is known."""
    try:
        cells = upload.preview(link)
    except TableError as error:
        widgets.aside(translated(error.message) if reading else "")
        return
    if cells.empty:
        return
    given = {name: READING[name].found_in(link) for name in BLOCK}
    block = {name: getattr(reading, name, None) if v is None else v for name, v in given.items()}
    grid, controls = st.columns([13, 8])
    with grid:
        parts = [_part(line, block, reading) for line in cells.index]
        about = pd.DataFrame(
            {_("Line"): cells.index, _("Read as"): [p and _(p) for p in parts]}, cells.index
        )
        looks = [LOOKS.get(part, "") for part in parts]
        selection = st.dataframe(
            about.join(cells).style.apply(lambda column: looks),
            column_config={name: st.column_config.Column(pinned=True) for name in about.columns},
            height=HEIGHT if len(cells) > FITTING else "content",
            row_height=26,
            hide_index=True,
            key=f"{key}-cells-{upload.digest}-{given}",  # so that a selection is used only once
            on_select="rerun",
            selection_mode="multi-row",
        )
    lines = sorted(int(cells.index[row]) for row in selection["selection"]["rows"])
    with controls:
        widgets.aside(_("Tick lines at the left edge, then say what they are."))
        labels = {"names": _("Names"), "first_row": _("First row"), "last_row": _("Last row")}
        with st.container(horizontal=True, gap="xsmall"):
            for part, label in labels.items():
                changes = pointed_at(part, lines, block) if lines else {}
                st.button(
                    label, key=f"{key}-{part}", disabled=not lines, on_click=change, args=(changes,)
                )
        _boxes(given, block, key, change)


def _boxes(given: Mapping[str, Any], block: Mapping[str, Any], key: str, change: Change) -> None:
    def box(setting: Limit[int], label: str) -> None:
        name = setting.name
        widgets.bound(
            widgets.clearable_number,
            label,
            f"{key}-{name}",
            given[name],
            lambda new: change({name: new}),
            placeholder=str(block[name] or _("Guess")),
            min_value=1,
            max_value=setting.bounds[1],
            step=1,
        )

    with st.container(horizontal=True, gap="xsmall", wrap=False):
        box(ReadingSettings.header_rows, _("Rows of names"))
        box(ReadingSettings.first_row, _("First row"))
        box(ReadingSettings.last_row, _("Last row"))
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.bound(
            st.toggle,
            _("Examples are columns"),
            f"{key}-examples",
            block["examples"] == "columns",
            lambda turned: change({"examples": "columns" if turned else "rows"}),
        )
        st.button(
            _("Guess again"),
            key=f"{key}-guess",
            type="tertiary",
            disabled=all(value is None for value in given.values()),
            on_click=change,
            args=(dict.fromkeys(BLOCK),),
        )


def _part(line: int, block: Mapping[str, Any], reading: Reading | None) -> str:
    header, first, last = block["header"], block["first_row"], block["last_row"]
    if header and header <= line < header + (block["header_rows"] or 1):
        return NAMES
    if (first and line < first) or (last and line > last) or (header and line < header):
        return LEFT_OUT
    return DATA if reading else ""
