"""The script that Streamlit runs for every action: the navigation."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from viz.core.language import _
from viz.core.link import FIRST_PAGE
from viz.exports.assets import PLAYER
from viz.shell import data_page, lessons_page, topic_page, widgets
from viz.shell.screen import Screen, choose_language
from viz.topics import TOPICS, topic_of


def show_page(show: Callable[[Screen], None], screen: Screen) -> None:
    with st.container(key="language"):
        widgets.show(screen.settings.declared["lang"], screen.settings)
    show(screen)


st.set_page_config(page_icon=PLAYER / "icon.svg", layout="wide", initial_sidebar_state=252)
choose_language()
st.logo(PLAYER / "logo.svg", icon_image=PLAYER / "icon.svg")

screens = {name: (_(topic_of(name).title), topic_page.show) for name in TOPICS}
screens |= {"data": (_("Data"), data_page.show), "lessons": (_("Lessons"), lessons_page.show)}
pages = {
    name: st.Page(
        partial(Screen.run, name, partial(show_page, show)),
        title=title,
        url_path=name,
        default=name == FIRST_PAGE,
    )
    for name, (title, show) in screens.items()
}
st.session_state["pages"] = pages
page = st.navigation(list(pages.values()), position="top")
st.set_page_config(page_title=f"{page.title} · Splitstep")
page.run()
