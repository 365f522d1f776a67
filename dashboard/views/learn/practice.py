"""Practice positions."""

import secrets
from functools import partial

import streamlit as st

from analysis.players.model import default_model
from analysis.teaching.practice import LEVELS, THEMES, Problem, search
from analysis.teaching.quiz import SEAT_NAMES
from dashboard.state.draft import Draft
from dashboard.state.visit import Visit
from dashboard.views.learn.quiz_card import answer_html, question_html, slide, subject_html
from dashboard.widgets.controls import choose, live, progress_bar
from dashboard.widgets.rivals import my_table_switch
from dashboard.widgets.safe_text import say, tag
from dashboard.widgets.taps import button, surface
from engine.table import Table


def show(visit: Visit) -> None:
    state = visit.practising
    card = st.container()
    with st.container(horizontal=True):
        themes = {name: theme.title for name, theme in THEMES.items()}
        levels = {name: name.capitalize() for name in LEVELS}
        for label, name, titles, width in (("Theme", "theme", themes, 210), ("Difficulty", "level", levels, 130)):
            choose(label, name, titles, getattr(state, name), partial(state.choose, name), width=width)
    my_table_switch(visit)
    say(
        "These positions come from games against such rivals, and each answer holds against strong players too.", "note"
    )
    with card:
        with st.container():
            if state.problem is None:
                steps = search(state.theme, state.level, secrets.randbits(62), visit.my_table, default_model())
                state.problem = live(steps, lambda found, _: _searching(found))
                st.rerun()  # which puts the problem in the link
        if state.problem:
            surface("practice", _card(visit), partial(_tap, visit))


def _searching(found: Problem | None) -> None:
    slot = st.empty()  # which also clears the bar, once there is a problem
    if not found:
        slot.html(progress_bar(None, "Looking for a position with a clear answer"))


def _tap(visit: Visit, verb: str, detail: str) -> None:
    state = visit.practising
    if verb == "guess":
        state.answer(detail, visit.my_table)
    elif verb == "next":
        state.move_on()
    elif state.problem:
        visit.open(Draft.of(Table.of(state.problem.position), SEAT_NAMES))


def _card(visit: Visit) -> str:
    state = visit.practising
    assert state.problem
    ask = state.problem.ask
    position = state.problem.position
    asked = state.problem.quiz(visit.my_table)
    tally = f"{state.right} of {state.asked} right" if state.asked else "Your move"
    heading = tag("p", tally + (" · one that you missed earlier" if state.is_repeat else ""))
    if state.guess is None:
        return slide(heading, subject_html(position, ask), question_html(asked, ask), "")
    controls = button("open", "Open in Position") + button("next", "Next position", kind="end")
    return slide(heading, subject_html(position, ask), answer_html(asked, state.guess), controls)
