"""The baseline: a bare Streamlit page with one Plotly chart, redrawn by a slider or a number."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

points = np.random.RandomState(0).normal(size=(2, int(st.query_params.get("points", "200"))))
slope = st.slider("Step", 0, 100) + st.number_input("Setting", value=0.0, format="%g")
figure = go.Figure(
    [
        go.Scatter(x=points[0], y=points[1], mode="markers"),
        go.Scatter(x=[-3, 3], y=[-slope / 50, slope / 50]),
    ],
    layout={"title": f"slope {slope}"},
)
st.plotly_chart(figure)
