"""A rating and its interval, on a line that the bots mark."""

from html import escape

import streamlit as st

from analysis.advice.words.wording import percent
from analysis.library.grades import Grading
from analysis.review.rating import Rating, Scale
from dashboard.widgets.controls import progress_bar


def gauge(rating: Rating, scale: Scale, name: str) -> str:
    """A rating and its interval on a line that the bots mark, with better to the right."""
    worst, best = min(rating.low, *scale.bots.values()), max(rating.high, *scale.bots.values())

    def place(win: float) -> float:
        return (win - worst) / (best - worst)

    bots = "".join(
        f'<small style="left:{place(win):.1%}"><span>{title} <br>{percent(win)}</span></small>'
        for title, win in scale.bots.items()
    )
    band = f'<i style="left:{place(rating.low):.1%};width:{place(rating.high) - place(rating.low):.1%}"></i>'
    own = f'<b style="left:{place(rating.win):.1%}"><span class="name">{escape(name)}</span></b>'
    return f'<div class="gauge" role="img" aria-label="A rating of {rating}">{band}{bots}{own}</div>'


def show_grading(grading: Grading, _suffix: str) -> None:
    """A bar while games are being graded for a rating."""
    spot = st.empty()  # which also clears the bar at the end
    if grading.waiting:
        done, games = len(grading.graded), len(grading.graded) + len(grading.waiting)
        spot.html(progress_bar(done / games, f"Grading game {done + 1} of {games}"))
