"""The chart of a rating over time."""

from collections.abc import Sequence

import plotly.graph_objects as go

from analysis.review.rating import Scale
from analysis.teaching.progress import Period
from dashboard.charts.theme import COLOURS, NEUTRAL, finished

_MOST_TICKS = 5


def rating_over_time(periods: Sequence[Period], scale: Scale) -> go.Figure:
    """Each test and each five games, with its 95% interval."""
    figure = go.Figure()
    for name, of_games, colour, symbol in (
        ("Tests", False, COLOURS["take"], "circle"),
        ("Games, in fives", True, COLOURS["pass"], "square"),
    ):
        ratings = {
            at: scale.rating(period.marks) for at, period in enumerate(periods) if bool(period.games) is of_games
        }
        figure.add_scatter(
            x=list(ratings),
            y=[rating.win for rating in ratings.values()],
            error_y={
                "array": [rating.high - rating.win for rating in ratings.values()],
                "arrayminus": [rating.win - rating.low for rating in ratings.values()],
                "thickness": 1,
                "width": 0,
            },
            name=name,
            mode="markers",
            marker={"color": colour, "symbol": symbol, "size": 5 if len(periods) > 40 else 10},
            hovertemplate="%{y:.0%}",
        )
    for title, rating in scale.bots.items():
        line = {"color": NEUTRAL, "dash": "dot", "width": 1}
        figure.add_hline(rating, line=line, annotation_text=title, annotation_position="top right")
    ticks = range(0, len(periods), -(-len(periods) // _MOST_TICKS))
    days = [f"{periods[at].time.day} {periods[at].time:%b}" for at in ticks]
    time = {"tickvals": list(ticks), "ticktext": days, "range": [-0.5, 1.3 * len(periods) - 0.5], "zeroline": False}
    wins = {"title": "Games won", "tickformat": ".0%", "zeroline": False, "showgrid": False}
    return finished(figure, 260, legend=True, xaxis=time, yaxis=wins)
