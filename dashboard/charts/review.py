"""The chart of a whole game."""

import plotly.graph_objects as go

from analysis.review.reviews import Review
from dashboard.charts.theme import DASHES, NEUTRAL, SEAT_COLOURS, finished, for_plotly


def chances_over_time(review: Review, move_number: int) -> go.Figure:
    """Each line joins the figures that the verdicts give for that player's own decisions."""
    figure = go.Figure()
    record = review.record
    shares = record.table.win_shares if review.progress == 1 else None
    for seat in review.graded_seats:
        own = [decision for decision in review.decisions if decision.seat == seat]
        points = [(each.number + 1, each.win, f"The {each.move.table.card}") for each in own]
        points += [(len(record.moves) + 1, shares[seat], "The end")] if shares else []
        figure.add_scatter(
            x=[move for move, _, _ in points],
            y=[chance for _, chance, _ in points],
            customdata=[label for _, _, label in points],
            name=for_plotly(record.names[seat]),
            mode="lines" if len(points) > 1 else "markers",
            line={"color": SEAT_COLOURS[seat], "dash": DASHES[seat], "width": 2.5},
            marker_color=SEAT_COLOURS[seat],
            hovertemplate="%{customdata}: %{y:.0%}",
        )
    figure.add_vline(move_number + 1, line={"color": NEUTRAL, "width": 1})
    chance = {"tickformat": ".0%", "range": [-0.02, 1.02], "title": "Chance of winning, with best play"}
    moves = {"title": "Move", "tickformat": "d", "range": [0, len(record.moves) + 2], "zeroline": False}
    return finished(figure, 300, legend=True, xaxis=moves, yaxis=chance)
