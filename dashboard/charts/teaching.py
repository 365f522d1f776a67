"""Charts of the Learn page."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from analysis.evaluation.tally import Z95
from analysis.review.rating import Scale
from analysis.teaching.progress import Period
from dashboard.charts.theme import COLOURS, NEUTRAL, SEAT_COLOURS, finished

_MAIN = SEAT_COLOURS[1]
_MOST_TICKS = 5


def _line(figure: go.Figure, rows: pd.DataFrame, x: str, y: str, name: str, *, main: bool = True) -> None:
    errors = {"array": Z95 * rows[f"{y}_error"], "thickness": 1, "width": 0} if f"{y}_error" in rows else None
    line = {"color": _MAIN if main else NEUTRAL, "dash": "solid" if main else "dash", "width": 3}
    figure.add_scatter(x=rows[x], y=rows[y], name=name, mode="lines", line=line, error_y=errors)


def gap_chances(rows: pd.DataFrame) -> go.Figure:
    figure = go.Figure()
    _line(figure, rows, "cards_left", "appears", "It appears", main=False)
    _line(figure, rows, "cards_left", "filled", "I get it")
    chance = {"tickformat": ".0%", "rangemode": "tozero"}
    return finished(
        figure, 300, legend=True, xaxis={"title": "Cards still to come", "autorange": "reversed"}, yaxis=chance
    )


def chip_worth(rows: pd.DataFrame, *, in_points: bool) -> go.Figure:
    """The chart of a chip's worth at one stack, from early in the game to late. In points, it ends on the scoring."""
    scale, whole = (1, "points") if in_points else (100, "win")
    stages = [f"{left} cards<br>to come" for left in rows.cards_left]
    face = [1.0] * len(rows) if in_points else list(scale * rows.win_face)
    figure = go.Figure()
    figure.add_bar(
        x=stages + ["At<br>scoring"] * in_points,
        y=face + [1] * in_points,
        name="Face value",
        marker={"color": NEUTRAL, "pattern_shape": "/"},
        hovertemplate="%{y:.1f}",
    )
    figure.add_bar(
        x=stages,
        y=scale * rows[whole] - face,
        name="Power to refuse",
        marker_color=_MAIN,
        error_y={"array": scale * Z95 * rows[f"{whole}_error"], "color": NEUTRAL, "thickness": 1.5},
        hovertemplate="%{y:.1f}",
    )
    return finished(figure, 260, legend=True, barmode="relative", yaxis_title="Points" if in_points else "Wins in 100")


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
