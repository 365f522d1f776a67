"""The Game page: one record, followed, played or reviewed."""

from functools import partial

import streamlit as st

from analysis.play.setup import write_saved
from analysis.players.styles import UNSET, as_rival, parse_style
from dashboard.state.visit import Visit
from dashboard.views.game import history, play, review, seats, setup
from dashboard.widgets.controls import action, download, page_places, panel, tabs
from dashboard.widgets.rivals import my_table_switch, show_readings
from dashboard.widgets.safe_text import alert, say
from dashboard.widgets.session import session
from dashboard.widgets.settings import choose_style, rival_titles
from engine.formats.score_sheet import why_no_sheet, write_sheet


def show() -> None:
    visit = session()
    playing = visit.playing
    if visit.new_game.way or not (playing.record or playing.room):
        setup.show(visit)
    elif playing.record:
        _game(visit)
    else:
        if playing.sitting:
            seats.show_lobby(visit, playing.sitting)
        else:
            alert(visit.room_fault or "")
        _new_game_button(visit)


def _new_game_button(visit: Visit) -> None:
    way = "friends" if visit.playing.room else "bots" if visit.playing.setup.is_solo else "follow"
    action("New game", partial(visit.open_form, way), type="tertiary", icon=":material/add:")


def _game(visit: Visit) -> None:
    playing = visit.playing
    shared = playing.shared
    is_secret = shared is not None and not playing.game.table.is_over  # since all the moves would give the stacks away
    with st.container(horizontal=True, horizontal_alignment="distribute", wrap=False, key="game-views"):
        views = {False: "Table" if playing.room else "Play" if playing.setup.bots else "Follow", True: "Review"}
        with st.container():
            if not is_secret:
                tabs("View", "game-view", views, playing.reviewing, visit.show_review)
        _new_game_button(visit)
    with st.container():
        setup.check_names(visit)
        if playing.reviewing and playing.sitting and playing.sitting.table.key != playing.key:
            alert("The next game has begun. Tap “Table” to join in.")
    answer, entry, tools, _, more = page_places()
    with more:
        lower = st.container()
        if shared:
            seats.show_panel(visit, shared)
        if not is_secret or playing.is_advised:
            _rivals(visit)
        if not (playing.setup.bots or playing.reviewing or playing.is_watching):
            history.show(visit)
        if not is_secret:
            _files(visit)
    if playing.reviewing:
        review.show(visit, answer, entry, lower)
    else:
        play.show(visit, answer, entry, tools)


def _rivals(visit: Visit) -> None:
    playing = visit.playing
    if not (opened := panel("How your rivals play", "game-rivals")):
        return

    def know(seat: int, style: str) -> None:
        playing.know(seat, as_rival(parse_style(style)))

    read = playing.readings[-1]
    seats = [seat for seat in range(len(read.readings)) if seat != playing.me or playing.reviewing]
    with opened:
        show_readings({seat: (playing.game.names[seat], read.readings[seat].style) for seat in seats}, read.model)
        if playing.reviewing or playing.setup.is_solo or not playing.is_advised:  # otherwise it is beside the verdict
            my_table_switch(visit)
        with st.container():
            for seat in [] if playing.setup.bots else seats:
                style = playing.setup.known[seat] if playing.setup.known else UNSET
                titles = {name: f"{playing.game.names[seat]}: {title}" for name, title in rival_titles(style).items()}
                label = f"What you knew of player {seat + 1} before this game"
                choose_style(label, f"known-{seat}", titles, style, partial(know, seat))


def _files(visit: Visit) -> None:
    playing = visit.playing
    with st.expander("Save this game"):
        say("The address of this page also holds the whole game.", "note")
        with st.container(horizontal=True):
            download("Saved game (JSON)", write_saved(playing.game, playing.setup), "game.json")
            if not (reason := why_no_sheet(playing.game)):
                download("Score sheet (CSV)", write_sheet(playing.game), "game.csv")
        if reason:
            say(f"{reason} The JSON holds any game.", "note")
