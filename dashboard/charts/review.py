"""The charts of a whole game."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from analysis.review.reviews import Decision, Review
from dashboard.charts.theme import DASHES, FAINT, NEUTRAL, SEAT_COLOURS, finished, for_plotly
from engine.record import Record

_MOST_TICKS = 8  # cards take uneven numbers of moves, so ticks are spaced by the moves


def _first_moves(record: Record) -> dict[int, int]:
    """By each card's number, the number of the first move on it. Both count from 1."""
    return {move.table.cards_taken + 1: number for number, move in reversed(list(enumerate(record.moves, 1)))}


def _over_the_game(figure: go.Figure, record: Record, title: str, **options: Any) -> go.Figure:
    ticks = {1: 1}
    for card, number in sorted(_first_moves(record).items()):
        if number - max(ticks.values()) > len(record.moves) / _MOST_TICKS:
            ticks[card] = number
    chance = {"tickformat": ".0%", "range": [-0.1, 1.1], "tickvals": [0, 0.5, 1], "title": title}
    moves = {"title": "Card", "tickvals": list(ticks.values()), "ticktext": list(ticks), "zeroline": False}
    return finished(figure, 250, xaxis=moves | {"range": [0, len(record.moves) + 2]}, yaxis=chance, **options)


def own_chance(review: Review, seat: int, move_number: int | None, marked: Sequence[Decision] = ()) -> go.Figure:
    """One player's chance with the best play, before and after each of their moves, so that a loss is a drop.

    The `marked` decisions are numbered from 1.
    """
    points = [
        (each.number + 1, each.graded.win - lost, each.graded.advice.value(each.graded.advice.best).win.margin)
        for each in review.decisions_of(seat)
        for lost in dict.fromkeys((0, each.graded.loss))
    ]
    if review.progress == 1 and (result := review.result(seat)) is not None:
        points.append((len(review.record.moves) + 1, result, 0))
    places, chances, margins = np.array(points).reshape(-1, 3).T
    figure = go.Figure()
    band = {"x": places, "mode": "lines", "line_width": 0, "hoverinfo": "skip"}
    figure.add_scatter(y=(chances - margins).clip(0), **band)
    figure.add_scatter(y=(chances + margins).clip(max=1), fill="tonexty", fillcolor=FAINT, **band)
    figure.add_scatter(
        x=places,
        y=chances,
        customdata=[[int(place) - 1] for place in places],
        mode="lines" if len(places) > 1 else "markers",
        line={"color": SEAT_COLOURS[seat], "width": 2.5},
        marker_color=SEAT_COLOURS[seat],
        hovertemplate="%{y:.0%}<extra></extra>",
    )
    figure.add_scatter(
        x=[each.number + 1 for each in marked],
        y=[each.graded.win + 0.08 for each in marked],  # above the drop, which it would hide
        text=[str(rank) for rank, _ in enumerate(marked, 1)],
        customdata=[[each.number] for each in marked],
        mode="markers+text",
        marker={"size": 22, "color": SEAT_COLOURS[seat], "line": {"width": 1.5, "color": "#fff"}},
        textfont={"color": "#fff", "weight": 700},
        cliponaxis=False,
        hoverinfo="none",
    )
    if move_number is not None:
        figure.add_vline(move_number + 1, line={"color": NEUTRAL, "width": 1}, layer="below")
    return _over_the_game(figure, review.record, "Chance, with best play")


def chances_over_time(review: Review) -> go.Figure:
    """Everyone's chances between equal players, which add up to 100%."""
    figure = go.Figure()
    record = review.record
    cards = _first_moves(record)
    places = [cards.get(moment.number, len(record.moves) + 1) for moment in review.timeline]
    labels = [f"The {moment.card}" if moment.card else "The end" for moment in review.timeline]
    for seat, own in enumerate(np.array([moment.chances for moment in review.timeline]).T):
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
    return _over_the_game(figure, record, "Chance, if all play alike", legend=True)
