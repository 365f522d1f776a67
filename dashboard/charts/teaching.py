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


def _stack_axis(rows: pd.DataFrame) -> dict[str, object]:
    return {"title": "Chips you already hold", "type": "category", "categoryarray": list(rows["stack"])}


def chip_worth(rows: pd.DataFrame, *, in_points: bool) -> go.Figure:
    scale, whole = (1, "points") if in_points else (100, "win")
    total = scale * rows[whole]
    face = pd.Series(1.0, rows.index) if in_points else scale * rows.win_face
    figure = go.Figure(
        go.Bar(
            x=rows["stack"],
            y=face,
            name="Face value",
            marker={"color": NEUTRAL, "pattern_shape": "/"},
            hovertemplate="%{y:.1f}",
        )
    )
    errors = {"array": scale * Z95 * rows[f"{whole}_error"], "color": NEUTRAL, "thickness": 1.5}
    figure.add_bar(
        x=rows["stack"],
        y=total - face,
        name="Power to refuse",
        marker_color=_MAIN,
        error_y=errors,
        hovertemplate="%{y:.1f}",
    )
    unit = "Points" if in_points else "Wins in 100"
    return finished(
        figure,
        320,
        legend=True,
        barmode="relative",
        xaxis=_stack_axis(rows),
        yaxis_title=unit,
        legend_traceorder="normal",
    )


def forced_risk(rows: pd.DataFrame) -> go.Figure:
    figure = go.Figure()
    _line(figure, rows, "stack", "stuck", "Risk of having to take a card at a loss")
    return finished(figure, 320, legend=True, xaxis=_stack_axis(rows), yaxis={"tickformat": ".0%", "range": [0, 1]})
