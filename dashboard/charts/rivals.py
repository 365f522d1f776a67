"""The chart of how rivals price a card."""

from collections.abc import Mapping

import plotly.graph_objects as go

from analysis.players.model import Model
from analysis.players.price_curve import NEVER, PRICED_CARDS, price_curve
from analysis.players.styles import EXPERT, Style
from dashboard.charts.theme import DASHES, NEUTRAL, SEAT_COLOURS, finished, for_plotly

_HOVER = "about %{y:.0f} chips for the %{x}"


def price_curves(rivals: Mapping[int, tuple[str, Style]], model: Model) -> go.Figure:
    """Each rival's price for a lone card, beside an expert's. `rivals` holds a name and a style by seat."""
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
    expert = {"line": {"color": NEUTRAL, "width": 1.5}, "marker_size": 6, "hovertemplate": _HOVER}
    experts = price_curve(EXPERT, model).median
    figure.add_scatter(x=PRICED_CARDS, y=experts, name="An expert", mode="lines+markers", **expert)
    pots = {"title": "Chips wanted", "rangemode": "tozero", "maxallowed": NEVER}
    return finished(figure, 220, legend=True, xaxis={"title": "Card", "tickvals": PRICED_CARDS}, yaxis=pots)
