"""The chart of a whole game."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from analysis.review.reviews import Decision, Review
from dashboard.charts.theme import DASHES, NEUTRAL, SEAT_COLOURS, finished, for_plotly

_MOST_TICKS = 8  # cards take uneven numbers of moves, so ticks are spaced by the moves


def chances_over_time(review: Review, move_number: int | None, marked: Sequence[Decision] = ()) -> go.Figure:
    """Everyone's chances between equal players, which add up to 100%. The `marked` decisions are numbered from 1."""
    figure = go.Figure()
    record = review.record
    cards = {move.table.cards_taken + 1: number for number, move in reversed(list(enumerate(record.moves, 1)))}
    places = [cards.get(moment.number, len(record.moves) + 1) for moment in review.timeline]
    labels = [f"The {moment.card}" if moment.card else "The end" for moment in review.timeline]
    chances = np.array([moment.chances for moment in review.timeline]).T
    for seat, own in enumerate(chances):
        figure.add_scatter(
            x=places,
            y=own.tolist(),
            customdata=labels,
            name=for_plotly(record.names[seat]),
            mode="lines" if len(places) > 1 else "markers",
            line={"color": SEAT_COLOURS[seat], "dash": DASHES[seat], "width": 2.5},
            marker_color=SEAT_COLOURS[seat],
            hovertemplate="%{customdata}: %{y:.0%}",
        )
    figure.add_scatter(
        x=[each.number + 1 for each in marked],
        y=[float(np.interp(each.number + 1, places, chances[each.seat])) for each in marked],
        text=[str(rank) for rank, _ in enumerate(marked, 1)],
        customdata=[[each.number] for each in marked],
        mode="markers+text",
        marker={
            "size": 22,
            "color": [SEAT_COLOURS[each.seat] for each in marked],
            "line": {"width": 1.5, "color": "#fff"},
        },
        textfont={"color": "#fff", "weight": 700},
        cliponaxis=False,
        showlegend=False,
        hoverinfo="none",
    )
    if move_number is not None:
        figure.add_vline(move_number + 1, line={"color": NEUTRAL, "width": 1})
    ticks = {1: 1}
    for card, number in sorted(cards.items()):
        if number - max(ticks.values()) > len(record.moves) / _MOST_TICKS:
            ticks[card] = number
    chance = {"tickformat": ".0%", "range": [-0.1, 1.1], "tickvals": [0, 0.5, 1], "title": "Chance, if all play alike"}
    moves = {"title": "Card", "tickvals": list(ticks.values()), "ticktext": list(ticks), "zeroline": False}
    moves |= {"range": [0, len(record.moves) + 2]}
    return finished(figure, 250, legend=True, xaxis=moves, yaxis=chance)
