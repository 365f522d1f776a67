"""The chart of a player's games over time."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from analysis.library.leaks import GradedGame
from dashboard.charts.theme import COLOURS, NEUTRAL, finished

WINDOW = 10  # games


def errors_over_time(graded: Sequence[GradedGame]) -> go.Figure:
    """What errors cost and what luck gave, on one scale, with a running mean once there are games enough."""
    figure = go.Figure()
    numbers = list(range(1, len(graded) + 1))
    for name, values, colour, symbol, dash in (
        ("My errors", [-100 * each.given_up for each in graded], COLOURS["pass"], "triangle-down", "solid"),
        ("Luck", [100 * each.luck for each in graded], COLOURS["take"], "circle-open", "dot"),
    ):
        is_long = len(graded) > WINDOW
        marker = {
            "color": colour,
            "symbol": symbol,
            "size": 5 if len(graded) > 100 else 9,
            "opacity": 0.45 if is_long else 1,
        }
        figure.add_scatter(x=numbers, y=values, name=name, mode="markers", marker=marker, hovertemplate="%{y:+.0f}")
        line = pd.Series(values).rolling(WINDOW if is_long else 1).mean()
        figure.add_scatter(
            x=numbers, y=line, mode="lines", line={"color": colour, "dash": dash}, showlegend=False, hoverinfo="skip"
        )
    wins = {"title": "Wins in 100, gained or lost", "zerolinecolor": NEUTRAL, "rangemode": "tozero"}
    games = {"title": "Game", "dtick": max(len(graded) // 8, 1), "zeroline": False}
    return finished(figure, 240, legend=True, xaxis=games, yaxis=wins)
