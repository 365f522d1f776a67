"""Results in, Plotly figures out. Nothing here touches Streamlit."""
