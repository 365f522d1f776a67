"""The colours and layout that all charts share. Each colour stands out on both backgrounds."""

from html import escape
from typing import Any

import plotly.graph_objects as go

from analysis.evaluation.tally import Objective

COLOURS = {"take": "#2479bd", "pass": "#c2660a"}
SYMBOLS = {"take": "triangle-up", "pass": "triangle-down"}
NEUTRAL = "#85827c"
FAINT = "rgba(133, 130, 124, 0.22)"
SEAT_COLOURS = ("#c8484b", "#23897a", "#8b66c9", "#8f7f16", "#c2559a", "#5b8c2a", "#6f7f96")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot", "2px,6px")


LAYOUT = {"margin": {"l": 0, "r": 8, "t": 30, "b": 0}, "dragmode": False, "font": {"size": 14}, "showlegend": False}
# Fixed, so that a finger on a chart scrolls the page.
AXIS = {
    "fixedrange": True,
    "automargin": True,
    "tickfont": {"size": 13},
    "title": {"font": {"size": 13}, "standoff": 6},
}
_LEGEND = {
    "orientation": "h",
    "x": 0,
    "y": 1,
    "yanchor": "bottom",
    "traceorder": "normal",
    "font": {"size": 14},
    "itemclick": False,
    "itemdoubleclick": False,
}


def finished(figure: go.Figure, height: int, *, legend: bool = False, **layout: Any) -> go.Figure:
    """The figure with the shared layout."""
    figure.update_layout(LAYOUT | {"height": height, "showlegend": legend, "legend": _LEGEND})
    return figure.update_xaxes(AXIS).update_yaxes(AXIS).update_layout(**layout)


def gain_scale(measure: Objective) -> tuple[float, str]:
    """What turns an edge into a gain from taking, and that gain's unit."""
    return (100, "wins in 100") if measure is Objective.WIN else (-1, "points")


def for_plotly(text: str) -> str:
    """Text that Plotly shows as it is, though it reads tags and %{…}."""
    return escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")
