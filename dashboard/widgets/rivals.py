"""Who the rivals are: the one switch for the whole table, and what has been read of each."""

from collections.abc import Mapping

import streamlit as st

from analysis.players.model import Model
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, Style
from analysis.text.rivals import habits_sentence
from dashboard.charts.rivals import price_curves
from dashboard.state.visit import Visit
from dashboard.widgets.controls import plot, tabs
from dashboard.widgets.safe_text import bullets, say

_TABLES = {NEWCOMER: "New to the game", MIXED: "Don’t know", EXPERIENCED: "Experienced"}


def my_table_switch(visit: Visit) -> None:
    explained = "The advice is for such rivals, on every page. A player’s own style, or their moves, count for more."
    tabs("My table", "my-table", _TABLES, visit.my_table, visit.set_my_table, named=True, help=explained)


def show_readings(rivals: Mapping[int, tuple[str, Style]], model: Model, *further: str) -> None:
    """`rivals` holds a name and a style for each seat to show."""
    st.html(bullets([*(habits_sentence(name, style, model) for name, style in rivals.values()), *further]))
    plot(price_curves(rivals, model), "readings", "The chips that each rival wants for a lone card, beside an expert")
    say("For a card that joins nobody’s run, early in a game. The shading is how much is still in doubt.", "note")
