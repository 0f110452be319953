"""The server: `streamlit run app.py`."""

import streamlit as st
from starlette.formparsers import MultiPartParser

from data.limits import MOST_BYTES
from viz.assets import routes
from viz.screens.failure import apologise

# The server would otherwise hold any upload of over 1 MB in a temporary file.
MultiPartParser.spool_max_size = 2 * MOST_BYTES

app = st.App("viz/main.py", routes=routes(), on_script_error=apologise)
