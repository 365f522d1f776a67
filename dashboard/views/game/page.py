"""The Game page: one record, followed, played or reviewed."""

from functools import partial

import streamlit as st

from dashboard.state.playing import Playing
from dashboard.views.game import history, play, review, setup
from dashboard.widgets.controls import action, download, tabs
from dashboard.widgets.safe_text import say
from dashboard.widgets.session import session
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
        if not (playing.bots or playing.reviewing):
            history.show(playing)
        _files(playing)
    if playing.reviewing:
        review.show(visit, answer, entry, lower)
    else:
        play.show(visit, answer, entry)


def _files(playing: Playing) -> None:
    with st.expander("Save this game"):
        say("The address of this page also holds the whole game.", "note")
        with st.container(horizontal=True):
            download("Saved game (JSON)", write_json(playing.game), "game.json")
            if not (reason := why_no_sheet(playing.game)):
                download("Score sheet (CSV)", write_sheet(playing.game), "game.csv")
        if reason:
            say(f"{reason} The JSON holds any game.", "note")
