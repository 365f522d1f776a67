"""The dashboard's charts, for a notebook or a script. Nothing here needs Streamlit."""

import pandas as pd
import plotly.graph_objects as go

from analysis.advice.advising import Advice
from dashboard.charts import what_if
from dashboard.charts.advice import main_chart
from engine import InputError, Position

__all__ = ["figure"]

_TITLES = {"pot": "Chips on the card", "chips": "My chips", "rival": "A rival's chips", "card": "The offered card"}


def figure(result: Advice | pd.DataFrame) -> go.Figure:
    """The chart of what `advise`, `sweep`, `price_list`, `decision_map`, `removed_nine` or `compare` returned."""
    chart = main_chart(result) if isinstance(result, Advice) else _study_chart(result)
    # The template stands in for Streamlit's theme.
    return go.Figure(chart.data, chart.layout.to_plotly_json() | {"template": "plotly_white"})


def _study_chart(frame: pd.DataFrame) -> go.Figure:
    facts = frame.attrs if isinstance(frame, pd.DataFrame) else {}
    if "view" not in facts:
        raise InputError("There are charts of advise, sweep, price_list, decision_map, removed_nine and compare only.")
    if frame.empty:
        raise InputError("There are no rows to draw.")
    position = Position.parse(facts["position"])
    match facts["view"]:
        case "sweep":
            vary = facts["vary"]
            here = {"pot": position.pot, "chips": position.mover.stack, "card": position.card}[vary]
            return what_if.break_even(frame.assign(pot=frame[vary]), here).update_xaxes(title=_TITLES[vary])
        case "prices":
            return what_if.price_list(frame, position.card)
        case "map":
            return what_if.decision_map(frame, facts["axes"], [_TITLES[axis] for axis in facts["axes"]], facts["here"])
        case "removed":
            return what_if.removed_nine(frame)
    return what_if.side_by_side(frame)
