"""The Game page: one record, followed, played or reviewed."""

from functools import partial

import streamlit as st

from analysis.players.population import MIXED
from dashboard.state.playing import Playing
from dashboard.state.visit import Visit
from dashboard.views.game import history, play, review, setup
from dashboard.widgets.controls import action, choose, download, tabs
from dashboard.widgets.rivals import my_table_switch, show_readings
from dashboard.widgets.safe_text import say
from dashboard.widgets.session import session
from dashboard.widgets.settings import rival_titles
from engine.formats.saved_game import write_json
from engine.formats.score_sheet import why_no_sheet, write_sheet


def show() -> None:
    visit = session()
    playing = visit.playing
    if playing.record is None or playing.choosing:
        setup.show(visit)
        return
    with st.container(horizontal=True, horizontal_alignment="distribute", wrap=False):
        views = {False: "Play" if playing.bots else "Follow", True: "Review"}
        tabs("View", "game-view", views, playing.reviewing, partial(setattr, playing, "reviewing"))
        action("New game", partial(setattr, playing, "choosing", True), type="tertiary", icon=":material/add:")
    with st.container(key="board"):
        answer = st.container(key="answer")
        entry = st.container(key="entry")
        more = st.container(key="more")
    with more:
        lower = st.container()
        _rivals(visit)
        if not (playing.bots or playing.reviewing):
            history.show(playing)
        _files(playing)
    if playing.reviewing:
        review.show(visit, answer, entry, lower)
    else:
        play.show(visit, answer, entry)


def _rivals(visit: Visit) -> None:
    playing = visit.playing
    if not (panel := st.expander("How your rivals play", key="game-rivals", on_change="rerun")).open:
        return
    read = playing.readings(visit.my_table)[-1]
    seats = [seat for seat in range(len(read.readings)) if seat != playing.me or playing.reviewing]
    with panel:
        show_readings({seat: (playing.game.names[seat], str(read.readings[seat])) for seat in seats}, read.model)
        my_table_switch(visit)
        with st.container():
            for seat in [] if playing.bots else seats:
                style = playing.known[seat] if playing.known else MIXED
                titles = {name: f"{playing.game.names[seat]}: {title}" for name, title in rival_titles(style).items()}
                label = f"What you knew of player {seat + 1} before this game"
                choose(
                    label,
                    f"known-{seat}",
                    titles,
                    style,
                    partial(playing.know, seat),
                )


def _files(playing: Playing) -> None:
    with st.expander("Save this game"):
        say("The address of this page also holds the whole game.", "note")
        with st.container(horizontal=True):
            download("Saved game (JSON)", write_json(playing.game), "game.json")
            if not (reason := why_no_sheet(playing.game)):
                download("Score sheet (CSV)", write_sheet(playing.game), "game.csv")
        if reason:
            say(f"{reason} The JSON holds any game.", "note")
