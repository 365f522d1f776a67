"""A friend's page: their record, their habits, their rating, and how to play against them."""

from functools import partial
from html import escape

import streamlit as st

from analysis.advice.words.rivals import short_sentence
from analysis.advice.words.wording import counted, wins_in_100
from analysis.library.background import BACKGROUND
from analysis.library.friends import FEW_MOVES, Friend, full_reading, people_in, settled_reading
from analysis.library.grades import friends_scale, grading_recent, marks_of
from analysis.library.store import Store
from analysis.library.tips import tips_against
from analysis.library.words import rating_sentence, record_sentence
from analysis.play.dealing import new_game
from analysis.play.setup import Setup
from analysis.players.model import default_model
from analysis.players.styles import MIXED, UNSET, Style
from dashboard.state.draft import Draft
from dashboard.state.playing import Playing
from dashboard.state.visit import Visit
from dashboard.widgets.controls import action, live, main_and_side, text_box
from dashboard.widgets.gauge import gauge, show_grading
from dashboard.widgets.rivals import show_readings
from dashboard.widgets.safe_text import say, tag
from dashboard.widgets.taps import button, surface
from engine.names import MAX_NAME, checked_name, name_key, whose
from engine.record import Record
from engine.table import Table


def show(visit: Visit, store: Store, friend: Friend) -> None:
    model = default_model()
    with st.spinner("Reading their games"):
        reading = full_reading(store, friend, model)
    style = reading.style
    main, side = main_and_side()
    with main:
        say(record_sentence(friend), "lead")
    with side:
        rating, tips = st.container(), st.container()
        play = button("play", f"Play against a bot that plays like {escape(friend.name)}", kind="wide")
        surface("play-friend", f'<div class="row">{play}</div>', lambda *_: _play(visit, friend, style))
        others = [each.name for key, each in people_in(store.games(), store.own_name()).items() if key != friend.key]
        with st.expander("Rename, merge or forget"):
            _spelling(visit, store, friend, others)
            _forgetting(visit, store, friend)
    # These are slow the first time, so all else is on the screen before them.
    with main:
        show_readings({0: (friend.name, style)}, model, short_sentence(friend.name, style, model))
    with tips, st.spinner("Trying other plans against them"):
        _tips(visit, store, friend)
    with rating:
        _rating(store, friend)


def _rating(store: Store, friend: Friend) -> None:
    model = default_model()
    games = live(grading_recent(store, friend.finished, model), show_grading).graded
    if marks := marks_of(games):
        scale = friends_scale(games, model)
        rating = scale.rating(marks)
        words = tag("p", rating_sentence(friend.name, games, rating), "say")
        st.html(f"<h3>Rating</h3>{words}{gauge(rating, scale, friend.name)}")


def _tips(visit: Visit, store: Store, friend: Friend) -> None:
    reading = settled_reading(store, friend, default_model())
    tips = tips_against(store, friend, default_model())
    st.html(f"<h3>How to play against {escape(friend.name)}</h3>")
    if reading.moves < FEW_MOVES:
        say(f"Too few moves to tell: {reading.moves} in finished games, where it takes {FEW_MOVES}.")
        return
    if not tips:
        say(f"From {counted(reading.moves, 'move')}, no change to the usual advice clearly gains.")
        return

    def show_table(_: str, index: str) -> None:
        names = ("You", friend.name, f"{friend.name[: MAX_NAME - 7]}’s twin")
        visit.open(Draft.of(tips[int(index)].position, names, (UNSET, reading.style, reading.style)))

    rows = (
        button(f"open {index}", f"<span>{escape(tip.text)} That gains {wins_in_100(tip.gain, tip.margin)}.</span>›")
        for index, tip in enumerate(tips)
    )
    surface("tips", f'<div class="branches">{"".join(rows)}</div>', show_table)
    say("Each gain is for one such decision against two players like them. Tap one to see its table.", "note")


def _play(visit: Visit, friend: Friend, style: Style) -> None:
    names = ("You", f"{friend.name[: MAX_NAME - 6]}’s bot", "Bot B")
    setup = Setup(bots=(style, MIXED), tutor=True)
    visit.start(Playing(*new_game(Record(names, Table.new(len(names))), setup, default_model())))


def _spelling(visit: Visit, store: Store, friend: Friend, others: list[str]) -> None:
    state = visit.browsing

    def rename(name: str) -> None:
        store.rename(friend.name, name)
        state.friend = checked_name(name)
        state.merging = None
        BACKGROUND.wake(store)

    def typed(name: str) -> None:
        """Rename the friend as typed. A merge cannot be undone, so it is asked about first."""
        state.merging = next((other for other in others if name_key(other) == name_key(name)), None)
        if state.merging is None:
            rename(name)

    explained = "To merge them with another spelling, type that one."
    text_box("Their name", "friend-name", friend.name, typed, help=explained, max_chars=MAX_NAME)
    with st.container():
        if (other := state.merging) and other in others:
            say(f"Count all of {whose(friend.name)} games as {whose(other)}? This cannot be undone.")
            with st.container(horizontal=True):
                action("Merge them", partial(rename, other), type="primary")
                action("Cancel", partial(setattr, state, "merging", None), type="tertiary")


def _forgetting(visit: Visit, store: Store, friend: Friend) -> None:
    state = visit.browsing

    def tap(verb: str, name: str) -> None:
        if verb == "forget" and state.is_forgetting:
            store.forget(name)
            state.friend = None
            visit.drop_erased()
            visit.notice = f"{name} is forgotten."
            BACKGROUND.wake(store)
        state.is_forgetting = verb == "ask" and not state.is_forgetting

    html = button("ask", "Forget this person…")
    if state.is_forgetting:
        question = (
            f"Erase {whose(friend.name)} name, and all that was read of their habits? Their "
            f"{counted(len(friend.games), 'game')} will stay, with no name in their seat. That is final."
        )
        html = tag("p", question, "say warning into-view") + button("ask", "Keep them")
        html += button(f"forget {friend.name}", "Forget them")
    surface("forget", f'<div class="row">{html}</div>', tap)
