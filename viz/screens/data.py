"""The Data page: see how a table was read, correct it, and choose what to learn from."""

import re
from functools import partial

import streamlit as st

from data.writing import to_csv

from ..language import _
from ..runs.task import Task
from . import report
from .data_columns import show_columns
from .data_editor import show_editor, undo_button
from .data_matrix import show_matrix
from .data_reading import ask_questions, offer_rescue, pick_reading
from .screen import Screen
from .table_picker import notes_on, pick_columns, pick_table, title_of, without_target_note


def show(screen: Screen) -> None:
    offer_rescue(screen)
    with st.sidebar:
        task = pick_columns(screen, pick_table(screen))
    ask_questions(screen)
    _heading(screen, task)
    if screen.visitor.upload:  # A table that came in a link has no file to read again.
        pick_reading(screen)
    left, right = st.columns([13, 8])
    with left:
        show_editor(screen, task.source)
    with right:
        show_columns(screen, task)
    show_matrix(screen, task)


def _heading(screen: Screen, task: Task) -> None:
    frame, title = task.source.table.frame, title_of(task.source)
    size = _("{rows} rows, {columns} columns.").format(
        rows=f"{len(frame):,}", columns=frame.shape[1]
    )
    with st.container(horizontal=True, wrap=False, key="data-heading"):
        report.section(title, [size, without_target_note(task), *notes_on(task.source)])
        undo_button(screen)
        st.download_button(
            _("Download CSV"),
            partial(to_csv, frame),
            file_name=re.sub(r"\W+", "-", re.sub(r"\.\w+$", "", title)).strip("-") + ".csv",
            mime="text/csv",
            icon=":material/download:",
            on_click="ignore",
        )
