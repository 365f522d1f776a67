"""The chart of how rivals price a card."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from analysis.players.model import Model
from analysis.players.price_curve import NEVER, PRICED_CARDS, price_curve
from analysis.players.styles import Style
from analysis.what_if.prices import Price
from dashboard.charts.theme import DASHES, NEUTRAL, SEAT_COLOURS, finished, for_plotly

_HOVER = "about %{y:.0f} chips for the %{x}"


def price_curves(rivals: Mapping[int, tuple[str, Style]], model: Model, prices: Sequence[Price]) -> go.Figure:
    """Each rival's price for a lone card, beside the advice's. `rivals` holds a name and a style by seat."""
    figure = go.Figure()
    for seat, (name, style) in rivals.items():
        found = price_curve(style, model)
        figure.add_scatter(
            x=[*PRICED_CARDS, *PRICED_CARDS[::-1]],
            y=[*found.low, *found.high[::-1]],
            mode="none",
            fill="toself",
            fillcolor=SEAT_COLOURS[seat],
            opacity=0.3 / len(rivals),
            showlegend=False,
            hoverinfo="skip",
        )
        line = {"color": SEAT_COLOURS[seat], "dash": DASHES[seat], "width": 3}
        figure.add_scatter(
            x=PRICED_CARDS, y=found.median, name=for_plotly(name), mode="lines", line=line, hovertemplate=_HOVER
        )
    pots, lows, highs = np.array([(each.pot, each.low, each.high) for each in prices], float).reshape(-1, 3).T
    figure.add_scatter(
        x=[each.advice.position.card for each in prices],
        y=pots,
        error_y={"array": highs - pots, "arrayminus": pots - lows, "thickness": 1, "width": 0},
        name="The advice",
        mode="lines+markers",
        line={"color": NEUTRAL, "width": 1.5},
        hovertemplate=_HOVER,
    )
    up = {"title": "Chips wanted", "rangemode": "tozero", "maxallowed": NEVER}
    return finished(figure, 220, legend=True, xaxis={"title": "Card", "tickvals": PRICED_CARDS}, yaxis=up)
