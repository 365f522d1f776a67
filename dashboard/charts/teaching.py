"""Charts of the Learn page."""

import pandas as pd
import plotly.graph_objects as go

from analysis.evaluation.tally import Z95
from dashboard.charts.theme import NEUTRAL, SEAT_COLOURS, finished

_MAIN = SEAT_COLOURS[1]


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
    """`rows` are one stack's, from early in the game to late. In points, a last bar is the chip at scoring."""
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
