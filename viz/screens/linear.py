"""The first page: a neuron learns a boundary."""

from dataclasses import replace

import streamlit as st

from .. import settings
from ..boards.linear import linear_board
from ..language import _
from ..runs.linear import LinearSettings, train
from ..runs.task import MOST_CLASSES, Task
from . import widgets
from .screen import Screen, remembered
from .table_picker import describe_table, known_names, pick_columns, pick_split, pick_table

# Of two classes the second is +1, so a class with one of these names is put last.
AFFIRMATIVE = {"1", "yes", "true", "positive", "accept", "是"}


def show(screen: Screen) -> None:
    link = screen.link
    with st.sidebar:
        task = _pick_classes(screen, pick_columns(screen, pick_table(screen)))
        left, right = st.columns(2, gap="xsmall")
        with left:
            eta = widgets.number(link, settings.ETA, _("Rate η"), format="%g", step=0.01)
        with right:
            epochs = widgets.number(link, settings.EPOCHS, _("Epoch limit"), step=10)
        with st.expander(_("More")):
            start = widgets.segments(
                link,
                settings.START,
                _("Starting weights"),
                {"zero": _("Zero"), "random": _("Random")},
            )
            shuffle = widgets.toggle(link, settings.SHUFFLE, _("Shuffle each epoch"))
            seed = widgets.number(link, settings.SEED, _("Seed"))
            task = pick_split(screen, task)
    chosen = LinearSettings(eta, epochs, start, shuffle, seed)
    run = remembered((task, chosen), lambda: train(task, chosen))
    axes = [1, 2][: len(run.inputs)]
    screen.play((task, chosen, axes), lambda position: linear_board(run, axes, position))
    describe_table(task.source)


def _pick_classes(screen: Screen, task: Task) -> Task:
    classes = task.all_classes
    if not classes or len(classes) > MOST_CLASSES:
        return task
    usual = (
        sorted(classes, key=lambda name: name.lower() in AFFIRMATIVE)
        if len(classes) == 2
        else classes
    )
    chosen = known_names(screen, settings.CLASSES, classes, usual)
    hint = _("Of two classes, the first is −1 and the second is +1.")
    widgets.several(screen.link, settings.CLASSES, _("Classes"), chosen, classes, help=hint)
    return replace(task, only_classes=chosen or tuple(usual))
