"""The page of any topic: the sidebar, the player, the report and the exports."""

import streamlit as st

from ..core.link import change
from ..core.tables.task import CannotRunError
from ..core.tinkering.boards import is_swept
from ..core.tinkering.settings import TinkerSettings
from ..topics import topic_of
from . import widgets
from .assets import component
from .screen import Screen
from .share.exports import show_exports
from .sidebar.drawing import offer_drawing, take_drawn_points
from .sidebar.settings import show_settings
from .sidebar.table_picker import pick_columns, pick_table
from .tinkering import offer_tinkering


def show(screen: Screen) -> None:
    take_drawn_points(screen)
    _answer_player(screen)
    topic = topic_of(screen.page)(screen.settings)
    with st.sidebar:
        pick_table(screen)
        pick_columns(screen)
        show_settings(screen.settings.resolve())
        if topic.draws:
            offer_drawing(screen)
    if isinstance(screen.settings, TinkerSettings):
        with screen.above:
            offer_tinkering(screen.settings)
    if screen.has_link:
        screen.settings.report_idle()
    screen.play(topic)
    if topic.has_run and not is_swept(topic):
        for part in topic.report(topic.run):
            if isinstance(part, str):
                st.html(part)
            else:
                component("chart", "chart.js")(key="chart", data=part)
        widgets.aside(screen.settings.source.description)
    show_exports(screen.page, topic)


def _answer_player(screen: Screen) -> None:
    """Its message is about the settings as they were, so those of the screen are not yet read."""
    if event := screen.visitor.take_event("set") or screen.visitor.take_event("choose"):
        before = type(screen.settings)(dict(screen.link), screen.visitor.own_tables)
        try:
            change(screen.link, topic_of(screen.page)(before).answer(event))
        except CannotRunError as refusal:
            screen.notify(str(refusal))
