"""Who the rivals are: the one switch for the whole table, and what has been read of each."""

from collections.abc import Mapping

import streamlit as st

from analysis.players.model import Model
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, PRIORS, Style
from analysis.text.rivals import habits_sentence
from dashboard.charts.rivals import price_curves
from dashboard.state.visit import Visit
from dashboard.widgets.controls import plot
from dashboard.widgets.safe_text import bullets, say
from dashboard.widgets.taps import button, surface

TABLES = {NEWCOMER: "Newcomers", MIXED: "Mixed", EXPERIENCED: "Strong"}


def my_table_switch(visit: Visit) -> None:
    """The one choice for every page."""
    pills = (
        button(f"table {prior}", title, kind="pill", on=prior == visit.my_table) for prior, title in TABLES.items()
    )
    row = f"<small>Your rivals</small>{''.join(pills)}"
    html = f'<div class="row my-table" role="group" aria-label="Your rivals">{row}</div>'
    surface("my-table", html, lambda _, name: visit.choose_my_table(PRIORS[name]))


def show_readings(rivals: Mapping[int, tuple[str, Style]], model: Model, *further: str) -> None:
    """`rivals` holds a name and a style for each seat to show."""
    st.html(bullets([*(habits_sentence(name, style, model) for name, style in rivals.values()), *further]))
    plot(price_curves(rivals, model), "readings", "The chips that each rival wants for a lone card, beside an expert")
    say("For a card that joins nobody’s run, early in a game. The shading is how much is still in doubt.", "note")
