"""Who the rivals are: the switch for the whole table, a card's price among them, and what has been read of each."""

from collections.abc import Mapping

import streamlit as st

from analysis.advice.cache import is_answered
from analysis.advice.question import Question
from analysis.advice.words.rivals import habits_sentence, rivals_phrase
from analysis.evaluation.workers import Priority, working
from analysis.players.model import Model
from analysis.players.price_curve import PRICED_CARDS
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, PRIORS, Style
from analysis.what_if.prices import opening_question, price_of, prices_by_table
from dashboard.charts.rivals import price_curves
from dashboard.state.visit import Visit
from dashboard.widgets.controls import late_slot, plot
from dashboard.widgets.safe_text import bullets, say, tag
from dashboard.widgets.session import session
from dashboard.widgets.taps import button, surface
from engine.rules import MIN_PLAYERS

TABLES = {NEWCOMER: "Newcomers", MIXED: "Mixed", EXPERIENCED: "Strong"}


def my_table_switch(visit: Visit) -> None:
    """Show the choice of “Your rivals”, which holds on every page."""
    pills = (
        button(f"table {prior}", title, kind="pill", on=prior == visit.my_table) for prior, title in TABLES.items()
    )
    row = f"<small>Your rivals</small>{''.join(pills)}"
    html = f'<div class="row my-table" role="group" aria-label="Your rivals">{row}</div>'
    surface("my-table", html, lambda _, name: visit.choose_my_table(PRIORS[name]))


def price_row(question: Question) -> None:
    """The offered card's price at each kind of table, side by side."""
    if question.position.mover.chips:
        with st.spinner("Pricing it at other tables"):
            prices = prices_by_table(question)
        position = question.position
        card = f"{'the' if position.cards_taken or position.pot else 'an opening'} {position.card}"
        cells = (f"<span>{tag('small', TABLES[kind])}{tag('b', str(price))}</span>" for kind, price in prices.items())
        title = tag("small", f"The advice’s price for {card}, if your rivals are:")
        st.html(f'<div class="table">{title}<div class="by-table">{"".join(cells)}</div></div>')


def show_readings(rivals: Mapping[int, tuple[str, Style]], model: Model, *further: str) -> None:
    """Show each rival's habits in words and as a chart. `rivals` holds a name and a style for each seat to show."""
    st.html(bullets([*(habits_sentence(name, style, model) for name, style in rivals.values()), *further]))
    table = session().my_table
    questions = [opening_question(card, MIN_PLAYERS, table, model) for card in PRICED_CARDS]
    spot = late_slot()
    is_known = all(is_answered(question.settling) for question in questions)
    alt = "The chips that each rival wants for a card that joins no run, beside the advice’s price"
    if not is_known:
        with spot():
            plot(price_curves(rivals, model, []), "readings-first", alt)
    with working(Priority.DETAIL):
        prices = list(map(price_of, questions))
    with spot():
        plot(price_curves(rivals, model, prices), "readings", alt)
    note = f"For a game’s first card, at a table of three. The advice is against {rivals_phrase([table])}."
    say(f"{note} The shading is how much is still in doubt.", "note")
