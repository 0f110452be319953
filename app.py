"""The server: `streamlit run app.py`."""

import streamlit as st

from viz.assets import routes

app = st.App("viz/main.py", routes=routes())
