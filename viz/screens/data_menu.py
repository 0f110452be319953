"""A menu whose labels change with the table."""

from typing import Any

import streamlit as st


def relabelled_menu(label: str, key: str, default: str, options: list[str], **more: Any) -> None:
    """For `widgets.bound`. The browser keeps a choice's old label unless it is chosen anew."""
    st.session_state[key] = default
    st.selectbox(label, options, index=options.index(default), key=key, **more)
