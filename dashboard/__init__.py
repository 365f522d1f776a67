"""The Streamlit dashboard. It shows things: the rules and the statistics live below it."""
