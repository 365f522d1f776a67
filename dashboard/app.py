"""The entry script: the link, the navigation and the page."""

import sys
from pathlib import Path

import streamlit as st

# `streamlit run` puts only this folder on the path, and a bare checkout is not installed.
if (root := str(Path(__file__).resolve().parent.parent)) not in sys.path:
    sys.path.append(root)

from dashboard.views.frame import show

st.set_page_config(
    page_title="No Thanks! analysis", page_icon=str(Path(__file__).with_name("static") / "icon.svg"), layout="wide"
)
show()
