"""The visit that belongs to this browser tab."""

import streamlit as st

from dashboard.state.visit import Visit


def session() -> Visit:
    """This tab's visit. Streamlit also takes each call as a chance to stop a run that newer input has overtaken."""
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    visit: Visit = st.session_state["visit"]
    return visit
