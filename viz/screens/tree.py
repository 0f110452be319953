"""The Trees page: one tree grows node by node."""

import streamlit as st

from algorithms.trees import Limits

from .. import settings
from ..boards.tree import tree_board
from ..language import _
from ..runs.task import Task
from ..runs.tree import NeedsCartError, TreeSettings, grow_tree
from . import widgets
from .screen import Screen, remembered
from .table_picker import describe_table, pick_columns, pick_split, pick_table

ALGORITHMS = {"id3": "ID3", "c45": "C4.5", "cart": "CART"}


def show(screen: Screen) -> None:
    link = screen.link
    with st.sidebar:
        task = pick_columns(screen, pick_table(screen))
        usual = "id3" if task.classes else "cart"
        algorithm = widgets.segments(
            link, settings.TREE_ALGORITHM, _("Algorithm"), ALGORITHMS, default=usual
        )
        if algorithm == "id3":
            _note_extensions(task)
        usual_depth = None if len(task.y) <= settings.HAND_SIZED else settings.LARGE_TABLE_DEPTH
        depth = widgets.limit(link, settings.DEPTH, _("Greatest depth"), usual_depth)
        with st.expander(_("More")):
            min_split = widgets.number(link, settings.MIN_SPLIT, _("Least rows to split"))
            min_leaf = widgets.number(link, settings.MIN_LEAF, _("Least rows per leaf"))
            task = pick_split(screen, task)
    chosen = TreeSettings(algorithm, Limits(depth, min_split, min_leaf))
    try:
        run = remembered((task, chosen), lambda: grow_tree(task, chosen))
    except NeedsCartError:
        st.button(
            _("Use CART"),
            type="primary",
            on_click=link.__setitem__,
            args=(settings.TREE_ALGORITHM, "cart"),
        )
        raise
    screen.play((task, chosen), lambda position: tree_board(run, position))
    describe_table(task.source)


def _note_extensions(task: Task) -> None:
    numbers = not task.X.select_dtypes("number").empty
    gaps = task.X.isna().any(axis=None)
    if numbers or gaps:
        widgets.aside(
            " ".join(
                [
                    _("Extensions to classic ID3:"),
                    _("numbers are cut at midpoints.") if numbers else "",
                    _("rows with gaps are shared out as in C4.5.") if gaps else "",
                ]
            )
        )
