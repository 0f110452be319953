"""What a visitor sees if the program itself fails. The traceback goes to the server's log."""

import streamlit as st


def apologise(_error: Exception) -> bool:
    from ..language import _  # It brings pandas with it, which `app.py` must not wait for.

    st.error(
        _(
            "Splitstep could not show this, through a fault of its own. Your table and settings "
            "are kept: undo the last change, or choose another table."
        )
    )
    return True
