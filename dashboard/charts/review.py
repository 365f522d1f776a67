"""The chart of a whole game."""

import plotly.graph_objects as go

from analysis.review.reviews import Review
from dashboard.charts.theme import DASHES, NEUTRAL, SEAT_COLOURS, finished, for_plotly


def chances_over_time(review: Review, card_number: int) -> go.Figure:
    figure = go.Figure()
    moments = review.timeline
    labels = [f"The {moment.card} is revealed" if moment.card else "The end" for moment in moments]
    for seat, name in enumerate(review.record.names):
        figure.add_scatter(
            x=[moment.number for moment in moments],
            y=[moment.chances[seat] for moment in moments],
            name=for_plotly(name),
            mode="lines" if len(moments) > 1 else "markers",
            line={"color": SEAT_COLOURS[seat], "dash": DASHES[seat], "width": 2.5},
            customdata=labels,
            hovertemplate="%{customdata}: %{y:.0%}",
        )
    figure.add_vline(card_number, line={"color": NEUTRAL, "width": 1})
    chance = {"tickformat": ".0%", "range": [-0.02, 1.02], "title": "Chance, between equal players"}
    return finished(
        figure, 300, legend=True, xaxis={"title": "Cards revealed", "dtick": 1 + len(moments) // 8}, yaxis=chance
    )
