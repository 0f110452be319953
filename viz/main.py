"""The script that Streamlit runs for every action: the navigation."""

from functools import partial

import streamlit as st

from viz.assets import PLAYER, stylesheet
from viz.language import _
from viz.screens import boosting, compare, data, linear, tree
from viz.screens.screen import Screen, choose_language

st.set_page_config(page_icon=PLAYER / "icon.svg", layout="wide", initial_sidebar_state=252)
choose_language()
st.html(f"<style>{stylesheet()}</style>")
st.logo(PLAYER / "logo.svg", icon_image=PLAYER / "icon.svg")

page = st.navigation(
    [
        st.Page(
            partial(Screen.run, "linear", linear.show),
            title=_("Perceptron"),
            default=True,
            url_path="perceptron",
        ),
        st.Page(partial(Screen.run, "tree", tree.show), title=_("Trees"), url_path="tree"),
        st.Page(
            partial(Screen.run, "compare", compare.show), title=_("Compare"), url_path="compare"
        ),
        st.Page(
            partial(Screen.run, "boosting", boosting.show), title=_("Boosting"), url_path="boosting"
        ),
        st.Page(partial(Screen.run, "data", data.show), title=_("Data"), url_path="data"),
    ],
    position="top",
)
st.set_page_config(page_title=f"{page.title} · Splitstep")
page.run()
